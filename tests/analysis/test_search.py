"""A search finds the next trial with a given outcome."""

import pytest

from gamesim_gui import api
from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.analysis.trials import find_trial
from gamesim_gui.games.catalogue import game_of


@pytest.mark.parametrize("after", [0, 2**16, 2**22])
def test_a_search_finds_the_very_next_such_trial(after):
    game = game_of(api.JaiAlai())
    number = find_trial(game, 1, game.measures.find("1-2-3"), after, StudyOptions())
    before, nearly, with_it = (
        api.simulate(game.settings, n, seed=1).tally["1-2-3"] for n in (after, number - 1, number)
    )
    assert before == nearly == with_it - 1
