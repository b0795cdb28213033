"""The quick samplers play the same game as the rules do."""

import numpy as np
import pytest

from gamesim_gui import api
from gamesim_gui.engine.replay import replay
from gamesim_gui.engine.runner import outcomes_of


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
    assert result.page("fit").note.startswith("Luck could explain")
    stream, numbers = len(game.rules) - 1, range(700_001, 700_041)
    counted = np.concatenate(list(outcomes_of(game, 1, stream, range(700_000, 700_040))))
    assert [list(trial.cells) for trial in replay(game, 1, stream, numbers)] == counted.tolist()
