from collections import Counter
from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from gamesim_gui import api
from gamesim_gui.api import Plinko
from gamesim_gui.engine.presets import presets
from gamesim_gui.games.plinko.pegs import chance_of_passing, prize_from_here
from tests.support import figures, game_of, plinko_settings, seeds

FROM_E = [66, 232, 496, 792, 924, 792, 496, 232, 66]


@pytest.mark.parametrize(
    ("preset", "worth"),
    [
        ("today", [780.37, 1009.08, 1605.86, 2265.92, 2557.91]),
        ("big-money-week", [7550.29, 12396.48, 25173.83, 39478.52, 45852.05]),
    ],
)
def test_published_figures(preset, worth):
    sheet = api.simulate(Plinko(**presets("plinko")[preset].values), 0).page("slots")
    assert figures(sheet, "Exact average")[:5] == pytest.approx(worth, abs=0.005)
    assert figures(sheet, "Exact big money")[:5] == pytest.approx(
        [0.032227, 0.056641, 0.121094, 0.193359, 0.225586], abs=5e-7
    )


@given(plinko_settings(right=st.just(0.5)))
def test_even_odds_are_mirror_symmetric(settings):
    odds = game_of(settings).exact()
    assert odds == pytest.approx(odds[::-1, ::-1])


@given(plinko_settings())
def test_each_slots_odds_sum_to_one(settings):
    assert game_of(settings).exact().sum(axis=1) == pytest.approx(1)


@given(plinko_settings(), seeds, st.data())
def test_a_slots_result_is_the_same_alone_or_with_all(settings, seed, data):
    slot = data.draw(st.sampled_from(game_of(settings).stream_names))
    alone, together = (api.simulate(settings, 300, seed=seed, slot=chosen).tally for chosen in (slot, None))
    assert {name: hits for name, hits in alone.items() if hits} == {
        name: hits for name, hits in together.items() if hits and name.startswith(slot)
    }


@pytest.mark.parametrize("rows", [1, 63, 64, 127, 200])
def test_the_quincunx_is_binomial(rows):
    odds = game_of(Plinko(walls=False, rows=rows, right=0.8)).exact()[0]
    assert odds == pytest.approx(binom.pmf(range(rows + 1), rows, 0.8))


def test_the_quincunx_has_its_curves_and_statistics():
    result = api.simulate(Plinko(walls=False, rows=16), 10_000, seed=1)
    assert [curve.name for curve in result.page("bins").chart.curves] == ["Exact binomial", "Normal"]
    assert result.headline.exact == "Exact: mean np = 8.00, SD √(np(1 − p)) = 2.00."


def test_a_bumper_uses_up_a_move_inward():
    assert api.replay(Plinko(right=0), 1, seed=1, slot="a").log.splitlines()[1:3] == [
        "Move 1: right, off the bumper",
        "Move 2: left",
    ]


def test_a_board_whose_bins_do_not_match_has_no_prizes():
    assert "no prizes" in api.simulate(Plinko(slots=5), seed=1).page("slots").note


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
