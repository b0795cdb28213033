"""Each point on the court is true to its trial, and nobody walks through anybody else."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QSizeF

from gamesim_gui import api
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.trial import Playhead
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.ui.games.jai_alai.painter import CourtPainter
from gamesim_gui.ui.panels.game.view import Frame


def actions(settings, trial, step):
    run = Run.empty(game_of(settings), 0)
    for at in np.linspace(step, step + 1, 100)[1:-1]:
        yield CourtPainter(Frame(run, (Playhead(trial, at),)), QSizeF(450, 530)).action()


@pytest.mark.parametrize("settings", [api.JaiAlai(), api.JaiAlai(teams=5, target=3, ties="playoff")])
@pytest.mark.parametrize("seed", range(3))
def test_the_ball_comes_off_the_wall_and_is_missed_by_the_points_loser(qapp, settings, seed):
    trial = api.replay(settings, 1, seed=seed)
    for step, told in enumerate(trial.steps[1:]):
        lines = [line.split() for line in told.text.splitlines()]
        teams = {int(line[at]) for line in lines if line[1] == "PLAYS" for at in (0, 2)}
        losers = teams - {int(line[0]) for line in lines if line[1] == "WINS"}
        seen = list(actions(settings, trial, step))
        assert {each.misser for each in seen} - {0} == losers
        if losers:
            assert max(each.ball[0][2] for each in seen if each.ball) > 0.85
            assert all(np.ptp([each.players[team].arm for each in seen if each.ball]) > 1.5 for team in teams)


@pytest.mark.parametrize("teams", [4, 8, 12])
def test_players_keep_apart_as_they_change_places(qapp, teams):
    settings = api.JaiAlai(teams=teams)
    trial = api.replay(settings, 1, seed=3)
    for step in range(len(trial.steps) - 2):
        for action in actions(settings, trial, step):
            for one, other in combinations(action.players.values(), 2):
                is_beside = abs(one.x - other.x) > 0.18 * (one.height + other.height)
                assert is_beside or abs(one.feet - other.feet) > 25


def test_a_stepped_point_is_told_only_once_it_has_been_played(user):
    tab = user.open_tab("jai-alai", seed=5)
    captions = [step.narration.caption for step in api.replay(api.JaiAlai(), 1, seed=5).steps]
    user.press("F8")
    assert (tab.game_panel.caption.text(), tab.game_panel.log.text()) == (captions[0], "")
    user.press("F8")  # which cuts the first rally short
    assert tab.game_panel.caption.text() == captions[1]
    user.until(lambda: tab.game_panel.caption.text() == captions[2])
