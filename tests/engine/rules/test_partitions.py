"""An ending counts each partition's cells from 0, and the engine places them in the tally."""

from functools import cached_property
from math import cos, pi, sin
from typing import NamedTuple

import numpy as np
import pytest
from scipy.stats import chisquare

from gamesim_gui.engine.replay import replay
from gamesim_gui.engine.rules.chances import FAIR_COIN, coin
from gamesim_gui.engine.rules.exhaustive import exact_odds
from gamesim_gui.engine.rules.phases import ALL, Ending, Phase, Rules
from gamesim_gui.engine.rules.play import at_random, play
from gamesim_gui.engine.rules.scripted import one_path, scripted
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend
from gamesim_gui.engine.sampling.draws import Draws
from gamesim_gui.engine.sampling.jump_table import make_jump_table
from gamesim_gui.engine.sampling.path_table import make_path_table
from gamesim_gui.engine.sampling.samplers import PlainSampler
from gamesim_gui.engine.settings import Settings
from gamesim_gui.files import saved_run
from gamesim_gui.report.game import Game

STAKE, GOAL, WIN, LENGTHS = 2, 5, 0.45, 12
LAST_TOSS = 200
"""A game lasts this long less than once in 10^18. A jump table needs a last step."""


class Purse(NamedTuple):
    coins: np.ndarray


def winner_and_length(won, steps):
    return won, np.minimum(steps, LENGTHS) - 1


class Gamble(Phase):
    """A gambler bets a coin at a time, until he has none or reaches his goal."""

    def __init__(self, cells):
        self.cells = cells

    def chances(self, state, step):
        return coin(WIN)

    def advance(self, state, step, choices):
        return Purse(state.coins + 2 * choices.astype(np.int16) - 1)

    def over(self, state, step):
        return (state.coins == 0) | (state.coins == GOAL) | (step == LAST_TOSS)

    def close(self, state, steps):
        yield Ending(ALL, self.cells(state.coins == GOAL, steps))


def ruin(cells=winner_and_length, partitions=(2, LENGTHS)):
    return Rules(Gamble(cells), Purse(np.array([STAKE], np.int16)), partitions)


class Ruin(Game):
    name = "ruin"
    title = "Gambler's ruin"
    settings_type = Settings
    cell_names = ("ruined", "won", *(f"length {length}" for length in range(1, LENGTHS + 1)))

    @cached_property
    def rules(self):
        return [ruin()]


def ruined_at(toss, stake, win):
    """Return the chance of ruin at just this toss, by Lagrange's formula."""
    angles = [pi * k / GOAL for k in range(1, GOAL)]
    waves = sum(cos(angle) ** (toss - 1) * sin(angle) * sin(angle * stake) for angle in angles)
    return 2**toss / GOAL * win ** ((toss - stake) / 2) * (1 - win) ** ((toss + stake) / 2) * waves


def textbook_odds():
    against = (1 - WIN) / WIN
    wins = (1 - against**STAKE) / (1 - against**GOAL)
    lengths = [ruined_at(n, STAKE, WIN) + ruined_at(n, GOAL - STAKE, 1 - WIN) for n in range(1, LENGTHS)]
    return np.array([1 - wins, wins, *lengths, 1 - sum(lengths)]).round(14)


def assert_fits_the_textbook(counts, trials):
    for part, odds in zip(np.split(counts, [2]), np.split(textbook_odds(), [2]), strict=True):
        assert part[odds > 0].sum() == part.sum() == trials
        assert chisquare(part[odds > 0], odds[odds > 0] * trials).pvalue > 0.001


SAMPLERS = {
    "plain": PlainSampler,
    "path table": lambda rules: make_path_table(rules, 2**16),
    "path table that plays on": lambda rules: make_path_table(rules, 16),
    "jump table": lambda rules: make_jump_table(rules, 2**15, hasty=False),
}
DRIVERS = {
    "exact odds": exact_odds,
    "random": lambda rules: play(rules, 1000, at_random(Draws(1))),
    "path table": SAMPLERS["path table"],
    "jump table": SAMPLERS["jump table"],
}


def test_exact_odds_are_those_of_the_gamblers_ruin_formulas():
    assert exact_odds(ruin()) == pytest.approx(textbook_odds(), abs=1e-12)


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_every_sampler_counts_each_partition_in_its_own_cells(sampler):
    played = SAMPLERS[sampler](ruin()).play(Draws(1), 100_000, None)
    assert_fits_the_textbook(played.count(0, 100_000), 100_000)
    assert_fits_the_textbook(np.bincount(played.outcomes().ravel()), 100_000)


def test_a_run_counts_the_cells_that_its_trials_replay_with():
    empty = Run.empty(Ruin(), 1)
    assert_fits_the_textbook(extend(empty, [200_000]).counts[0], 200_000)
    cells = [cell for trial in replay(Ruin(), 1, 0, range(1, 51)) for cell in trial.cells]
    assert np.array_equal(np.bincount(cells, minlength=2 + LENGTHS), extend(empty, [50]).counts[0])


def test_a_saved_run_reopens(monkeypatch):
    monkeypatch.setattr(saved_run, "game_type", lambda name: Ruin)
    run = extend(Run.empty(Ruin(), 1), [1000])
    assert np.array_equal(saved_run.loads(saved_run.dumps(saved_run.SavedFile(run))).run.counts, run.counts)


def test_three_straight_wins_mark_the_win_and_the_third_length():
    assert play(ruin(), 1, scripted(one_path([1, 1, 1]))).tolist() == [[1, 2 + 2]]


def test_cells_held_in_a_byte_are_placed_past_cell_255():
    class Toss(Gamble):
        def chances(self, state, step):
            return FAIR_COIN

        def over(self, state, step):
            return True

        def close(self, state, steps):
            heads = (state.coins > STAKE).astype(np.uint8)
            yield Ending(ALL, (heads, heads * 200, heads))

    odds = exact_odds(Rules(Toss(None), ruin().start, (200, 201, 2)))
    assert {cell: odds[cell] for cell in np.flatnonzero(odds)} == dict.fromkeys(
        [0, 1, 200, 400, 401, 402], 0.5
    )


FAULTS = {
    "offset by hand": (
        lambda won, steps: (won, 2 + winner_and_length(won, steps)[1]),
        r"partition 1 of \(2, 12\) has cells 0 to 11, but an Ending marks cell 1[23];",
    ),
    "spills into the next": (
        lambda won, steps: (won + 1, steps * 0),
        r"partition 0 of \(2, 12\) has cells 0 to 1, but an Ending marks cell 2;",
    ),
    "negative": (lambda won, steps: (won, won - 1), r"partition 1 .* marks cell -1;"),
    "would wrap to 0": (lambda won, steps: (won * 2**16, steps * 0), r"partition 0 .* marks cell 65536;"),
    "too few": (lambda won, steps: (won,), r"each of the partitions \(2, 12\), but it has 1"),
    "too many": (lambda won, steps: (won, won, won), r"each of the partitions \(2, 12\), but it has 3"),
    "fractions": (lambda won, steps: (won, won / 2), r"partition 1 .* whole number .* float64"),
    "wrong length": (lambda won, steps: (won, won[1:]), r"partition 1 .* for each trial that ends"),
}


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_ending_is_refused_in_words_that_name_the_partition(fault, driver):
    cells, words = FAULTS[fault]
    with pytest.raises(ValueError, match=words):
        DRIVERS[driver](ruin(cells))


def test_a_faulty_ending_beyond_a_path_table_is_refused_as_it_is_counted():
    table = make_path_table(ruin(lambda won, steps: (won, steps - 1)), 16)
    with pytest.raises(ValueError, match="partition 1"):
        table.play(Draws(1), 1000, None).count(0, 1000)
