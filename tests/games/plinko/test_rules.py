"""Plinko's boards have their known odds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from gamesim_gui import api
from gamesim_gui.api import Plinko
from gamesim_gui.engine.presets import presets
from gamesim_gui.games.catalogue import game_of
from tests.support import figures, plinko_settings, seeds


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


def test_a_bumper_uses_up_a_move_inward():
    assert api.replay(Plinko(right=0), 1, seed=1, slot="a").log.splitlines()[1:3] == [
        "Move 1: right, off the bumper",
        "Move 2: left",
    ]


def test_a_board_whose_bins_do_not_match_has_no_prizes():
    assert "no prizes" in api.simulate(Plinko(slots=5), seed=1).page("slots").note
