"""Alias tables, thrifty draws and path numbers follow their chances."""

import numpy as np
import pytest
from scipy.stats import chisquare

from gamesim_gui.engine.sampling.alias import AliasTable, PathNumbers
from gamesim_gui.engine.sampling.draws import Draws, ThriftyDraws
from tests.engine.frequencies import DRAWS, assert_follows


@pytest.mark.parametrize("weights", [[1, 1], [0, 3, 1], [1, 1, 1, 1], [1000, *[1] * 40, 0, 300], range(300)])
def test_an_alias_table_follows_its_weights(weights):
    chances = np.array(weights) / sum(weights)
    assert_follows(AliasTable(chances).draw(Draws(1), DRAWS), chances)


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
