"""Every game's live odds follow a trial from its start to its end."""

import numpy as np
import pytest
from hypothesis import given

from gamesim_gui import api
from gamesim_gui.games.catalogue import game_of
from tests.support import any_settings


@given(any_settings)
def test_live_odds_start_as_the_exact_odds_and_end_certain(settings):
    game, trial = game_of(settings), api.replay(settings, 1, seed=1)
    odds = api.exact_odds(settings)
    if isinstance(settings, api.JaiAlai):
        expected = [odds[f"win {team}"] for team in range(1, settings.teams + 1)]
    elif isinstance(settings, api.Plinko):
        expected = [odds[f"{game.stream_names[trial.stream]}>{bin_ + 1}"] for bin_ in range(settings.bins)]
    else:
        weights = np.array(settings.car_weights or [1] * settings.doors)
        expected = weights / weights.sum() * settings.cars
    assert game.live_odds(trial, 0) == pytest.approx(expected)
    assert set(game.live_odds(trial, len(trial.steps) - 1).round(9)) <= {0, 1}
