"""Weights become one set of odds, which the draws, the tables and the exact odds all follow."""

from typing import NamedTuple

import numpy as np
import pytest
from scipy.stats import chisquare

from gamesim_gui.engine.rules.chances import Weighted, coin
from gamesim_gui.engine.rules.exhaustive import exact_odds
from gamesim_gui.engine.rules.phases import ALL, Ending, Phase, Rules
from gamesim_gui.engine.sampling.draws import Draws
from gamesim_gui.engine.sampling.jump_table import make_jump_table
from gamesim_gui.engine.sampling.path_table import make_path_table
from gamesim_gui.engine.sampling.samplers import PlainSampler

TRIALS = 100_000


class Pointer(NamedTuple):
    sector: np.ndarray


class Spin(Phase):
    def __init__(self, odds):
        self.odds = odds

    def chances(self, state, step):
        return self.odds

    def advance(self, state, step, choices):
        return Pointer(choices)

    def over(self, state, step):
        return True

    def close(self, state, steps):
        yield Ending(ALL, (state.sector,))


def assert_follows(counts, chances):
    chances = np.array(chances)
    assert not counts[chances == 0].any()
    assert chisquare(counts[chances > 0], chances[chances > 0] * counts.sum()).pvalue > 0.001


@pytest.mark.parametrize(
    ("weights", "chances"),
    [
        ([0.2, 0.3, 0.5], [0.2, 0.3, 0.5]),
        (np.array([0.2, 0.3, 0.5]), [0.2, 0.3, 0.5]),
        ([[0.2, 0.3, 0.5]], [0.2, 0.3, 0.5]),
        ([2, 0, 3, 5], [0.2, 0, 0.3, 0.5]),
        ([0.33, 0.33, 0.33], [1 / 3] * 3),
        ((1, 3), [0.25, 0.75]),
        ([0.1, 0.3], [0.25, 0.75]),
        ([1.5e308, 0.5e308], [0.75, 0.25]),
        ([5e-324, 5e-324, 1e-323], [0.25, 0.25, 0.5]),
    ],
)
def test_exact_odds_and_every_sampler_follow_the_weights_in_proportion(weights, chances):
    rules = Rules(Spin(Weighted(weights)), Pointer(np.zeros(1, np.uint8)), (len(chances),))
    assert exact_odds(rules) == pytest.approx(chances, abs=1e-15)
    samplers = [PlainSampler(rules), make_path_table(rules, 100)]
    if len(chances) == 2:
        samplers.append(make_jump_table(rules, 100, hasty=False))
    for sampler in samplers:
        assert_follows(sampler.play(Draws(1), TRIALS, None).count(0, TRIALS), chances)


def test_each_case_is_scaled_by_its_own_total():
    weighted, case = Weighted([[1, 3], [0.5, 0.5], [90, 10]]), np.arange(TRIALS) % 3
    chances = [[0.25, 0.75], [0.5, 0.5], [0.9, 0.1]]
    assert weighted.in_case(case[:3]).branches(3).chance == pytest.approx(np.ravel(chances))
    drawn = weighted.in_case(case).draw(Draws(1), TRIALS)
    for index, row in enumerate(chances):
        assert_follows(np.bincount(drawn[case == index]), row)


def test_odds_that_add_up_but_for_rounding_keep_every_bit():
    odds = [0.7, 0.2, 0.1]
    assert np.sum(odds) != 1
    assert Weighted(odds).table.tolist() == [odds]


def test_a_mask_picks_the_case_however_it_is_given():
    table, mask = [[1, 0, 0], [0, 0, 1]], np.array([True, False, True])
    for weighted in (Weighted(table, mask), Weighted(table).in_case(mask)):
        assert weighted.draw(Draws(1), 3).tolist() == weighted.branches(3).choice.tolist() == [2, 0, 2]
        assert weighted.count_branches(3) == 3


def test_picking_cases_shares_the_table_and_leaves_the_first_odds_alone():
    weighted = Weighted([[1, 0], [0, 1]])
    assert weighted.in_case(np.ones(2, np.uint8)).table is weighted.table
    assert weighted.draw(Draws(1), 2).tolist() == [0, 0]


def test_a_later_change_to_the_callers_array_does_not_reach_the_odds():
    weights = np.array([0.25, 0.75])
    weighted = Weighted(weights)
    weights[0] = 9
    assert weighted.branches(1).chance.tolist() == [0.25, 0.75]


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([0.5, -0.1, 0.6], "not negative, but choice 1 of case 0 has -0.1"),
        ([[1, 1], [np.nan, 1]], "choice 0 of case 1 has nan"),
        ([1, np.inf], "finite"),
        ([[1, 1], [0, 0]], "a weight above 0, but case 1 has none"),
        ([], r"not of shape \(0,\)"),
        (0.5, r"not of shape \(\)"),
        (np.ones((2, 2, 2)), r"not of shape \(2, 2, 2\)"),
        ([[1, 2], [3]], "rows of numbers of one length"),
        (["heads", "tails"], "a list of numbers"),
        ({"heads": 1}, "a list of numbers"),
        (np.ones(70_000), "65,536 options"),
    ],
)
def test_weights_that_cannot_be_odds_are_refused(weights, words):
    with pytest.raises(ValueError, match=words):
        Weighted(weights)


@pytest.mark.parametrize("chance", [-0.1, 60, np.nan, [0.5, 1.5]])
def test_a_coin_needs_a_chance_from_0_to_1(chance):
    with pytest.raises(ValueError, match="from 0 to 1"):
        coin(chance)
