"""Coins, even choices and weighted choices come up as often as they should."""

from typing import NamedTuple

import numpy as np
import pytest

from gamesim_gui.engine.rules.chances import Evenly, Weighted, coin
from gamesim_gui.engine.rules.exhaustive import exact_odds
from gamesim_gui.engine.rules.phases import ALL, Ending, Phase, Rules
from gamesim_gui.engine.rules.play import play
from gamesim_gui.engine.rules.scripted import scripted
from gamesim_gui.engine.sampling.blocks import JumpTables, Stream
from gamesim_gui.engine.sampling.draws import Draws
from tests.engine.frequencies import DRAWS, assert_follows


@pytest.mark.parametrize("chance", [0.001, 0.3, 0.5, 0.9995])
def test_a_coin_is_finer_than_its_first_byte(chance):
    assert_follows(coin(chance).draw(Draws(1), DRAWS), [1 - chance, chance])


def test_a_certain_coin_never_fails():
    case = np.arange(DRAWS) % 2
    assert np.array_equal(coin([0, 1]).in_case(case).draw(Draws(1), DRAWS), case)


def test_each_case_has_its_own_weights():
    table, case = np.array([[0.5, 0, 0.2, 0.3], [0, 0.9, 0.1, 0]]), np.arange(DRAWS) % 2
    drawn = Weighted(table, case).draw(Draws(1), DRAWS)
    for index, chances in enumerate(table):
        assert_follows(drawn[case == index], chances)


@pytest.mark.parametrize("options", [2, 3, 100, 256, 257, 365])
def test_even_choices(options):
    assert_follows(Evenly(options).draw(Draws(1), DRAWS), [1 / options] * options)


class Birthday(Phase):
    def chances(self, state, step):
        return Evenly(365)

    def advance(self, state, step, choices):
        return Day(choices.astype(np.uint16))

    def over(self, state, step):
        return True

    def close(self, state, steps):
        yield Ending(ALL, (state.day,))


class Day(NamedTuple):
    day: np.ndarray


def test_more_options_than_a_byte_holds_reach_every_driver():
    rules = Rules(Birthday(), Day(np.zeros(1, np.uint16)), (365,))
    assert exact_odds(rules) == pytest.approx([1 / 365] * 365)
    for first in (0, 2**16):
        block = next(Stream(rules, 0, 1, JumpTables([rules])).blocks(first, first + 1))
        days = block.play(1).outcomes()[:1000]
        assert days.max() > 300
        assert np.array_equal(play(rules, 1000, scripted(block.paths(1, block.trials[:1000]))), days)
    assert_follows(Weighted(np.full((1, 300), 1 / 300)).draw(Draws(1), DRAWS), [1 / 300] * 300)


def test_more_options_than_can_be_held_are_refused():
    with pytest.raises(ValueError, match="65,536 options"):
        Evenly(70_000).draw(Draws(1), 1)
