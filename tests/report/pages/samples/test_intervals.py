"""The Samples page says how often intervals catch the truth."""

import numpy as np
import pytest
from scipy import stats

from gamesim_gui import api
from gamesim_gui.api import MontyHall
from tests.support import figures, wilson_coverage


@pytest.mark.parametrize(
    ("settings", "rate", "chance", "trials"),
    [
        (MontyHall(doors=100), "stay", 0.01, 17),
        (MontyHall(), "stay", 1 / 3, 1),
        (MontyHall(), "switch", 2 / 3, 100),
    ],
)
def test_the_page_states_the_exact_coverage(settings, rate, chance, trials):
    note = api.repeat(settings, rate, 50, trials, seed=1).note
    assert f"In theory, {wilson_coverage(trials, chance):.1%} of Wilson's intervals do" in note
    shares = np.arange(trials + 1) / trials
    holds = np.abs(shares - chance) <= stats.norm.isf(0.025) * np.sqrt(shares * (1 - shares) / trials)
    assert f"and {stats.binom.pmf(range(trials + 1), trials, chance) @ holds:.1%} of z intervals." in note


def test_a_sample_that_is_tied_does_not_find_the_best():
    sheet = api.repeat(MontyHall(), "switch", 200, 2, seed=1)
    assert f"matched in {sum(hits < 2 for hits in figures(sheet, 'Count'))} of 200" in sheet.note


def intervals(settings, **choices):
    return api.simulate(settings, 0, seed=1).page("repeat", **{"repeat-view": "intervals"}, **choices)


@pytest.mark.parametrize("typed", ["90", "90%", "0.9"])
def test_a_mean_has_the_textbooks_t_interval_at_the_chosen_level(typed):
    board = api.Plinko(walls=False)
    page = intervals(board, size=25, runs=4, level=typed)
    samples = api.simulate(board, 100, seed=1).outcomes()["right"].reshape(4, 25)
    textbook = stats.t.interval(0.9, 24, samples.mean(axis=1), stats.sem(samples, axis=1))
    assert np.array([figures(page, "90% low"), figures(page, "90% high")]) == pytest.approx(
        np.array(textbook)
    )


def test_a_share_has_wilsons_interval_at_the_chosen_level():
    page = intervals(MontyHall(), size=30, runs=2, level=99)
    wilson = stats.binomtest(figures(page, "Count")[0], 30).proportion_ci(0.99, "wilson")
    assert (figures(page, "99% low")[0], figures(page, "99% high")[0]) == pytest.approx(tuple(wilson))


def test_a_share_may_have_the_textbooks_z_interval(gamesim):
    page = intervals(MontyHall(), size=10, runs=40, level=90, method="z")
    shares = np.array(figures(page, "Count")) / 10
    reach = stats.norm.isf(0.05) * np.sqrt(shares * (1 - shares) / 10)
    assert figures(page, "90% low") == pytest.approx(shares - reach)
    assert figures(page, "90% high") == pytest.approx(shares + reach)
    assert page.note.startswith(f"{(np.abs(shares - 2 / 3) <= reach).sum()} of 40 intervals")
    assert "of z intervals do" in gamesim("monty-hall", "--repeat", 5, "--show", "method=z").stdout


def test_a_level_that_cannot_be_is_refused():
    with pytest.raises(api.InputError, match="'100' is not a level"):
        intervals(MontyHall(), runs=2, level=100)


@pytest.mark.parametrize(
    ("settings", "rate", "least", "most"),
    [(api.Plinko(walls=False), "mean right", 0.935, 0.965), (api.Plinko(), "A mean prize", 0.5, 0.65)],
)
def test_the_coverage_is_reported_as_it_is_found_and_the_latest_hundred_are_drawn(
    settings, rate, least, most
):
    page = intervals(settings, rate=rate, size=25, runs=2000)
    exact = api.exact_odds(settings)[rate]
    caught = (np.array(figures(page, "95% low")) <= exact) & (exact <= np.array(figures(page, "95% high")))
    assert least < caught.mean() < most
    assert page.note.startswith(f"{caught.sum():,} of 2,000 intervals")
    assert ("clearly fewer than the 95%" in page.note) == (most < 0.9)
    held, missed, _ = page.chart.lines
    assert (len(held.x) + len(missed.x), list(missed.x)) == (100, list(np.flatnonzero(~caught[-100:]) + 1901))


def test_the_table_says_which_intervals_missed():
    rows = api.repeat(api.Plinko(), "E mean prize", trials=40, runs=300, seed=1).table.to_dict()
    missed = [not low <= 2557.91 <= high for low, high in zip(rows["95% low"], rows["95% high"], strict=True)]
    assert [bool(word) for word in rows["Missed"]] == missed
    assert any(missed)
