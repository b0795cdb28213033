"""Plinko's pages agree with figures that are worked out apart from them."""

import re
from collections import Counter
from itertools import product
from math import prod

import numpy as np
import pytest
from scipy import stats

from gamesim_gui import api
from gamesim_gui.api import Plinko
from gamesim_gui.games.plinko.pegs import chance_of_passing, prize_from_here
from gamesim_gui.report.page import Pace
from tests.support import (
    figures,
    wilson_coverage,
)

FROM_E = [66, 232, 496, 792, 924, 792, 496, 232, 66]


def test_the_quincunx_has_its_curves_and_statistics():
    result = api.simulate(Plinko(walls=False, rows=16), 10_000, seed=1)
    assert [curve.name for curve in result.page("bins").chart.curves] == ["Exact binomial", "Normal"]
    assert result.headline.exact == "In theory: mean np = 8.00, SD √(np(1 − p)) = 2.00."


def test_doubling_rounds_are_fresh_disks_and_not_running_totals():
    sheet = api.simulate(Plinko(), 75, seed=1).page("doubling")
    assert figures(sheet, "Disks") == [5, 5, 10, 10, 20, 20, 40, 40]
    before, after = (api.simulate(Plinko(), disks, seed=1).tally for disks in (35, 75))
    fresh = [after[f"I>{bin_}"] - before[f"I>{bin_}"] for bin_ in range(1, 10)]
    assert figures(sheet, "I")[-2:] == [
        fresh[4],
        np.dot(fresh, [100, 500, 1000, 0, 10000, 0, 1000, 500, 100]),
    ]


def test_a_contestants_totals_match_every_way_that_three_disks_can_fall():
    expected = Counter()
    for bins in product(range(9), repeat=3):
        expected[sum(Plinko().bin_prizes[bin_] for bin_ in bins)] += prod(
            FROM_E[bin_] / 4096 for bin_ in bins
        )
    sheet = api.simulate(Plinko(), 0).page("contestant", disks=3, slot="e")
    assert dict(zip(figures(sheet, "Total"), figures(sheet, "Exact"), strict=True)) == pytest.approx(expected)
    assert f"nothing is {expected[0]:.3%}" in sheet.note


def test_the_overlays():
    assert chance_of_passing(Plinko(), 4)[2, 6:11].tolist() == [0.25, 0, 0.5, 0, 0.25]
    assert prize_from_here(Plinko())[0, 0:10:2] == pytest.approx(
        [780.37, 1009.08, 1605.86, 2265.92, 2557.91], abs=0.005
    )


def test_the_headline_names_a_best_slot_only_when_it_is_clear():
    assert "could be as good" in api.simulate(Plinko(), 20, seed=1).headline.answer
    assert api.simulate(Plinko(), 100_000, seed=1).headline.answer.startswith("Drop from E")


def test_the_doubling_note_agrees_with_its_table():
    sheet = api.simulate(Plinko(), 74, seed=1).page("doubling")
    assert f"E {sum(figures(sheet, 'E')[::2]) / 35:.0%}," in sheet.note
    tied = api.simulate(Plinko(slots=3, rows=2, right=1, prizes=[0, 0, 7]), 5, seed=1).page("doubling")
    assert "B and C tied for the most" in tied.note


def test_the_misses_to_expect():
    result = api.simulate(Plinko(), 40, seed=1)
    rates = [result.rate(f"{slot} big money") for slot in "ABCDEFGHI"]
    expected = sum(1 - wilson_coverage(40, rate.exact) for rate in rates)
    intervals = [stats.binomtest(rate.hits, 40).proportion_ci(method="wilson") for rate in rates]
    missed = sum(not low <= rate.exact <= high for rate, (low, high) in zip(rates, intervals, strict=True))
    misses = result.page("big-money").note.partition("from E. ")[2]
    assert re.findall(r"\d+(?:\.\d)?", misses) == [str(missed), "9", f"{expected:.1f}"]


def test_the_interval_of_average_winnings():
    result = api.simulate(Plinko(), 100_000, seed=1)
    won = np.repeat(Plinko().bin_prizes, [result.tally[f"E>{bin_}"] for bin_ in range(1, 10)])
    (bars,) = result.page("slots").chart.series
    assert (bars.low[4], bars.high[4]) == pytest.approx(
        stats.norm.interval(0.95, won.mean(), stats.sem(won)), abs=0.2
    )


@pytest.mark.parametrize("slot", "AC")
def test_everything_follows_the_slot_that_was_played(slot):
    assert re.search(f"from (slot )?{slot}", api.simulate(Plinko(slots=5), 0, slot=slot).headline.answer)
    result = api.simulate(Plinko(), slot=slot, seed=1)
    assert re.search(f"from (slot )?{slot}", result.page("bins").chart.title)
    assert re.search(f"from (slot )?{slot}", result.page("convergence").chart.title)
    assert re.search(f"from (slot )?{slot}", result.page("contestant").chart.title)


def test_the_last_rounds_winner_is_that_of_the_last_row():
    for seed in range(5):
        sheet = api.simulate(Plinko(), 75, seed=seed).page("doubling")
        assert f"{max('ABCDEFGHI', key=lambda slot: figures(sheet, slot)[-1])} paid the most" in sheet.note


def test_multipliers_give_a_return_in_per_cent():
    rules = api.Plinko(walls=False, rows=8, prizes="5.6x, 2.1x, 1.1x, 1x, 0.5x, 1x, 1.1x, 2.1x, 5.6x")
    result = api.simulate(rules, 1000, seed=1)
    assert f"{(2 * (5.6 + 8 * 2.1 + 28 * 1.1 + 56) + 35) / 256:.3%}" in result.headline.exact
    pages = [result.page(name) for name in ("slots", "doubling", "contestant", "big-money")]
    cells = [column.text(0) for page in pages for column in page.table.columns]
    assert "$" not in " ".join([*result.headline, *cells, *(page.note + page.chart.title for page in pages)])
    with pytest.raises(ValueError, match="every prize"):
        api.Plinko(slots=3, prizes="1x, 2, 3x")


def test_one_disk_has_no_whiskers():
    assert np.isnan(api.simulate(api.Plinko(), 1).page("bins").chart.series[0].high).all()


@pytest.mark.parametrize("preset", ["quincunx", "casino"])
def test_a_board_without_slots_names_none(preset):
    result = api.simulate(api.Plinko(preset=preset), 300, seed=1)
    said = list(result.headline)
    for page in (page for page in result._run.game.pages if page.applies and page.pace is Pace.QUICK):
        content = result.page(page.name, runs=5)
        said += [content.note, content.caption]
        if chart := content.chart:
            said += [
                chart.title,
                chart.x_title,
                chart.y_title,
                *(line.name for line in getattr(chart, "lines", [])),
            ]
    assert [
        text for text in said if re.search(r"slot|from A\b|\bA (hit|has|paid)", text, re.IGNORECASE)
    ] == []


def test_the_casino_preset_returns_what_the_binomial_says():
    returned = stats.binom.pmf(range(9), 8, 0.5) @ [13, 3, 1.3, 0.7, 0.4, 0.7, 1.3, 3, 13]
    assert f"{returned:.3%} of the stake" in api.simulate(api.Plinko(preset="casino"), 0).headline.exact


def test_the_quincunx_marks_the_mean_and_sd_that_it_says():
    result = api.simulate(Plinko(walls=False, rows=9, right=0.35), 3, seed=1)
    rights = result.outcomes()["right"]
    page = result.page("bins")
    assert page.chart.spread == pytest.approx((rights.mean(), rights.std(ddof=1)))
    assert f"SD {rights.std(ddof=1):.2f}" in result.headline.answer
    assert "np = 3.15" in result.headline.exact
