"""Correct programs fail one time in a hundred at most, and a pass is honest about what it could miss.

The samples here are drawn by numpy from the textbook's odds, or from an independent solver's.
"""

import json
import math

import numpy as np
import pytest
from scipy.stats import binom

from gamesim_gui import api
from gamesim_gui.analysis.fit import Fit, Observed, fit_means, sum_surprise, worst_fit
from gamesim_gui.engine.replay import narrate
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.grading.testing import fit_above_average
from tests.support import DATA

EXACT = json.loads((DATA / "exact.json").read_text())
JACKPOT = np.array([1000, 130, 26, 9, 4, 2, 0, 0, 0, 0, 0, 2, 4, 9, 26, 130, 1000.0])
SIXTEEN_MOVES = binom.pmf(range(17), 16, 0.5)


@pytest.mark.parametrize(
    ("stay", "switch", "verdict"),
    [(33, 66, "fits"), (33, 67, "fits"), (34, 66, "does not fit"), (33, 65, "does not fit")],
)
def test_a_share_may_be_rounded_or_cut_short(stay, switch, verdict):
    assert api.fit(api.MontyHall(), f"Stay: {stay}%\nSwitch: {switch}%", trials=10**8).verdict == verdict


def test_six_sizes_of_run_share_one_level():
    sizes = [100, 1000, 10**4, 10**5, 10**6, 10**7]
    off = int(binom.isf(0.002, sizes[2], 2 / 3))  # by itself, p = 0.004
    wins = [off if size == sizes[2] else round(size * 2 / 3) for size in sizes]
    lines = [
        f"Games: {size}\nSwitch: {won}\nStay: {size - won}\n" for size, won in zip(sizes, wins, strict=True)
    ]
    assert api.fit(api.MontyHall(), lines[2]).verdict == "does not fit"
    assert api.fit(api.MontyHall(), "\n".join(lines)).verdict == "fits"
    assert (
        api.fit(
            api.MontyHall(), "\n".join(lines).replace("6666667", "6660000").replace("3333333", "3340000")
        ).verdict
        == "does not fit"
    )


def exact_sums(values, chances, trials):
    one = np.bincount(values.astype(int), chances)
    length = 2**20
    return np.fft.irfft(np.fft.rfft(one, length) ** trials, length).clip(0)


@pytest.mark.parametrize("trials", [50, 1001, 5000, 40_000])
def test_a_rare_jackpot_fails_correct_totals_no_more_than_the_level(trials):
    chances = exact_sums(JACKPOT, SIXTEEN_MOVES, trials)
    tails = np.minimum(chances.cumsum(), chances[::-1].cumsum()[::-1])
    passing = np.flatnonzero(2 * tails >= 0.01)
    for total in (passing[0], passing[-1]):
        assert sum_surprise(JACKPOT, SIXTEEN_MOVES, trials, total) >= 0.01
    for total in np.flatnonzero(2 * tails >= 0.002)[[0, -1]]:
        assert sum_surprise(JACKPOT, SIXTEEN_MOVES, trials, total) < 0.01


def test_a_mean_over_many_trials_has_the_normal_curves_p_value():
    chances, prizes = (
        np.array([66, 232, 496, 792, 924, 792, 496, 232, 66]) / 4096,
        np.array([100, 500, 1000, 0, 10000, 0, 1000, 500, 100]),
    )
    mean = chances @ prizes
    score = (2558.10 - mean) * 5e4 / (chances @ (prizes - mean) ** 2) ** 0.5
    found = api.fit(api.Plinko(), "2,500,000,000 chips\nAverage prize: $2,558.1000", slot="E")
    assert found.p_value == pytest.approx(math.erfc(score / 2**0.5), rel=0.07)


def test_the_worst_of_several_means_is_corrected_for_their_number():
    game = game_of(api.Plinko())
    means, odds = game.measures.summaries[:9], game.exact()
    sums = [1000 * float(odds[slot] @ mean.values) for slot, mean in enumerate(means)]
    sums[4] += 380_000
    alone = fit_means(means[4:5], sums[4:5], [1000], odds)
    together = fit_means(means, sums, [1000] * 9, odds)
    assert (alone.verdict, together.verdict) == ("does not fit", "fits")
    assert together.p_value == pytest.approx(9 * alone.p_value)


def test_the_worst_of_several_kinds_of_figure_is_corrected_for_their_number():
    fits = [Fit("does not fit", 0.004, "a, p = 0.004", None), *[Fit("fits", 0.5, "b, p = 0.50", None)] * 2]
    assert (worst_fit(fits).verdict, worst_fit(fits).p_value) == ("fits", pytest.approx(0.012))


@pytest.mark.parametrize(("games", "verdict"), [(2, "legal"), (3, "wrong")])
def test_identical_games_are_a_fault_only_past_one_in_100_000(games, verdict):
    """A game of 12 points is repeated by luck once in 4,096 times."""
    game = game_of(api.JaiAlai())
    traces = ("".join(narrate(game, 1, 0, range(number, number + 1))) for number in range(1, 99))
    twelve_points = next(trace for trace in traces if trace.count("PLAYS") == 12)
    assert api.check_trace(twelve_points * games).verdict == verdict


@pytest.mark.parametrize("games", [400, 1000, 20_000])
def test_correct_listings_fail_about_one_time_in_a_hundred(games):
    names = game_of(api.JaiAlai()).measures.listed.names
    chances = np.array([EXACT["jai-alai"].get(name, 0) for name in names])
    p_values = []
    for counts in np.random.default_rng(1).multinomial(games, chances / chances.sum(), 1500):
        listed = counts * (counts * len(names) > games)
        p_values.append(
            fit_above_average(Observed(names, listed, np.full(len(names), games), chances)).p_value
        )
    assert np.mean(np.array(p_values) < 0.01) < 0.016
    assert 0.4 < np.mean(np.array(p_values) < 0.5) < 0.55


def test_a_listings_p_value_needs_no_random_numbers(monkeypatch):
    monkeypatch.delattr(np.random, "default_rng")
    listing = game_of(api.JaiAlai()).measures.listed.names
    sample = Observed(listing, np.array([5, 0] * 168), np.full(336, 1234), np.full(336, 1 / 336))
    assert 0 < fit_above_average(sample).p_value <= 1


@pytest.mark.parametrize(("mistake", "double_from"), [("starts late", 9), ("never double", 0)])
@pytest.mark.parametrize("games", [20_000, 10**6])
def test_with_whole_per_cents_a_mistake_is_listed_as_missable_or_is_caught(mistake, double_from, games):
    def printed(chances):
        return "\n".join(f"Team {team}: {share:.0%}" for team, share in enumerate(chances, 1))

    right, wrong = (
        [api.exact_odds(rules)[f"win {team}"] for team in range(1, 9)]
        for rules in (api.JaiAlai(), api.JaiAlai(double_from=double_from))
    )
    is_listed = mistake in api.fit(api.JaiAlai(), printed(right), trials=games).words
    samples = np.random.default_rng(1).multinomial(games, wrong, 50) / games
    caught = np.mean(
        [api.fit(api.JaiAlai(), printed(each), trials=games).verdict != "fits" for each in samples]
    )
    assert is_listed or caught >= 0.8


def test_a_rounded_share_is_not_failed_for_its_rounding():
    assert api.fit(api.MontyHall(), "stay 33%\nswitch 67%", trials=10**8).verdict == "fits"
    assert api.fit(api.MontyHall(), "stay 34%\nswitch 66%", trials=10**8).verdict == "does not fit"
