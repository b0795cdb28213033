import numpy as np
import pytest
from scipy.stats import chisquare

from gamesim_gui.engine.alias import AliasTable
from gamesim_gui.engine.chances import Evenly, Weighted, coin
from gamesim_gui.engine.draws import Draws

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


@pytest.mark.parametrize("options", [2, 3, 100])
def test_even_choices(options):
    assert_follows(Evenly(options).draw(Draws(1), DRAWS), [1 / options] * options)


@pytest.mark.parametrize("weights", [[1, 1], [0, 3, 1], [1, 1, 1, 1], [1000, *[1] * 40, 0, 300], range(300)])
def test_an_alias_table_follows_its_weights(weights):
    chances = np.array(weights) / sum(weights)
    assert_follows(AliasTable(chances).draw(Draws(1), DRAWS), chances)
