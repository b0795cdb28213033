from typing import NamedTuple

import numpy as np
import pytest
from scipy.stats import chisquare

from gamesim_gui import api
from gamesim_gui.engine.outcomes import outcomes_of
from gamesim_gui.engine.replay import replay
from gamesim_gui.engine.rules.chances import Evenly, Weighted, coin
from gamesim_gui.engine.rules.exhaustive import exact_odds
from gamesim_gui.engine.rules.phases import ALL, Ending, Phase, Rules
from gamesim_gui.engine.rules.play import play
from gamesim_gui.engine.rules.scripted import scripted
from gamesim_gui.engine.sampling.alias import AliasTable, PathNumbers
from gamesim_gui.engine.sampling.blocks import JumpTables, Stream
from gamesim_gui.engine.sampling.draws import Draws, ThriftyDraws

DRAWS = 2_000_000


def assert_follows(drawn, chances):
    chances = np.array(chances)
    counts = np.bincount(drawn, minlength=len(chances))
    assert not counts[chances == 0].any()
    assert chisquare(counts[chances > 0], chances[chances > 0] * len(drawn)).pvalue > 0.001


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


@pytest.mark.parametrize("weights", [[1, 1], [0, 3, 1], [1, 1, 1, 1], [1000, *[1] * 40, 0, 300], range(300)])
def test_an_alias_table_follows_its_weights(weights):
    chances = np.array(weights) / sum(weights)
    assert_follows(AliasTable(chances).draw(Draws(1), DRAWS), chances)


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


@pytest.mark.parametrize("options", [3, 97, 256, np.arange(10**6, dtype=np.uint8) % 2 + 9])
def test_thrifty_draws_are_even(options):
    drawn = ThriftyDraws(1).below(options, 10**6)
    for each in np.unique(options):
        counts = np.bincount(drawn[np.broadcast_to(options == each, 10**6)])
        assert len(counts) == each
        assert chisquare(counts).pvalue > 0.001


def test_a_path_number_has_the_chance_of_its_tosses():
    paths = PathNumbers([0.3, 0.3, 0.9, 0.001]).draw(Draws(1), 4 * 10**6)
    ones = np.array([[path >> bit & 1 for bit in (3, 2, 1, 0)] for path in range(16)])
    chances = np.where(ones, [0.3, 0.3, 0.9, 0.001], [0.7, 0.7, 0.1, 0.999]).prod(axis=1)
    assert chisquare(np.bincount(paths), chances * len(paths)).pvalue > 0.001


@pytest.mark.parametrize(
    "rules",
    [
        api.Plinko(slots=5, rows=41, right=0.37),
        api.Plinko(slots=4, rows=60),
        api.MontyHall(doors=50, cars=3, opens=40),
        api.MontyHall(doors=30, cars=2, opens=24, knowing=False),
        api.MontyHall(doors=40, cars=5, opens=3, knowing=False),
    ],
)
def test_later_trials_fit_the_exact_odds_and_replay_as_they_were_counted(rules):
    result = api.simulate(rules, 10**6, seed=1)
    game = result._run.game
    assert result.page("fit").note.startswith("Consistent")
    stream, numbers = len(game.rules) - 1, range(700_001, 700_041)
    counted = np.concatenate(list(outcomes_of(game, 1, stream, range(700_000, 700_040))))
    assert [list(trial.cells) for trial in replay(game, 1, stream, numbers)] == counted.tolist()
