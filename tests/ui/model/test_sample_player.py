"""A sample is played in the game's view, and then its dot falls."""

from itertools import count
from unittest.mock import patch

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QInputDialog

from gamesim_gui import api
from gamesim_gui.ui.model import sample_player


@pytest.fixture(autouse=True)
def _hurry(monkeypatch):
    """Make each frame of the animation a fifth of a second, however long it takes."""
    monkeypatch.setattr(sample_player, "perf_counter", count(step=0.2).__next__)
    monkeypatch.setattr(sample_player, "_FRAME_MS", 1)


def samples_of(user, game, size):
    tab = user.open_tab(game, seed=1)
    view = user.open_page("repeat")
    user.type(view.controls.widgets["size"].field, size)
    return tab, view


def add(user, view, title):
    user.click(view.controls.widgets[title])
    user.settle()


def play_one(user, view):
    add(user, view, "+1")
    user.until(lambda: user.window.tab.model.samples.playing is None)


def bins_of(sample):
    bins = api.simulate(api.Plinko(), 25 * sample, seed=1, slot="E").outcomes()["bin"][-25:]
    return list(np.bincount(bins - 1, minlength=9))


def test_disks_pour_into_the_bins_before_their_dot_falls(user):
    tab, view = samples_of(user, "plinko", 25)
    board = tab.game_panel.view
    add(user, view, "+10")
    moments = []
    tab.model.samples.advanced.connect(
        lambda: moments.append((board.frame.run.total, len(board.frame.trials), view.content.chart.fallen))
    )
    play_one(user, view)
    assert any(0 < landed < 25 and falling and fallen is None for landed, falling, fallen in moments)
    assert all(landed == 25 for landed, _, fallen in moments if fallen is not None)
    assert list(board.frame.run.counts[4]) == bins_of(11)
    assert (view.content.chart.fallen, tab.session.run.total) == (1, 0)


@pytest.mark.parametrize(
    ("game", "settings", "rate"),
    [("monty-hall", api.MontyHall(), "switch"), ("jai-alai", api.JaiAlai(), "win 8")],
)
def test_games_run_up_a_score(user, game, settings, rate):
    tab, view = samples_of(user, game, 40)
    scores = set()
    tab.model.samples.advanced.connect(
        lambda: scores.add(tab.game_panel.view.frame.score.figure.split(" =")[0])
    )
    play_one(user, view)
    won = [api.simulate(settings, games, seed=1).rate(rate).hits for games in range(41)]
    assert {f"{won[40]} of 40"} < scores <= {f"{hits} of {games}" for games, hits in enumerate(won)}


def test_a_click_on_a_dot_brings_its_sample_back_until_the_run_goes_on(user):
    tab, view = samples_of(user, "plinko", 25)
    add(user, view, "+10")
    board = tab.game_panel.view
    chart = view.content.chart
    column = np.searchsorted(chart.edges, chart.values[0])
    area = view.chart.area
    user.click(
        view.chart.viewport(), QPointF(area.x(chart.edges[column - 1 : column + 1].mean()), area.y(0.5))
    )
    user.settle()
    assert (list(board.frame.run.counts[4]), view.content.chart.picked) == (bins_of(1), 0)
    assert [staged.trial.number for staged in tab.playback.journal] == list(range(1, 26))
    user.run(7)
    assert board.frame.run.trials == (7,) * 9
    add(user, view, "+10")
    assert list(board.frame.run.counts[4]) == bins_of(20)
    user.open_page("bins")
    assert board.frame.run.trials == (7,) * 9


def test_a_new_size_leaves_an_outline_and_reset_clears_all(user):
    tab, view = samples_of(user, "monty-hall", 25)
    add(user, view, "+1,000")
    assert view.content.chart.outline is None
    user.type(view.controls.widgets["size"].field, 100)
    user.settle()
    assert view.content.chart.outline.name == "n = 25, at equal area"
    assert len(view.controls.widgets) + len(view.footer_controls.widgets) == 7
    user.click(tab.transport.reset)
    assert (view.content.chart, tab.game_panel.view.frame.score) == (None, None)


def test_the_tail_is_typed_mirrored_and_nudged(user):
    tab, view = samples_of(user, "monty-hall", 100)
    add(user, view, "+1,000")
    menu = view.footer_controls.widgets["side"]

    def cuts():
        return [fence.label.partition(":")[0] for fence in view.content.chart.fences]

    for typed, labels in (("75%", ["≥ 75%"]), ("lots", ["≥ 75%"])):
        with patch.object(QInputDialog, "getText", return_value=(typed, True)):
            user.pick(menu, "Cut-off…")
        assert (cuts(), menu.currentText()) == (labels, "Right tail")
    assert "'lots' is not a number" in tab.model.messages.value.text
    user.keys("<Left>")
    assert cuts() == ["≥ 74%"]
    user.keys("<Right>")
    user.pick(menu, "Both tails")
    assert cuts() == ["≥ 75%", "≤ 58%"]
    user.pick(menu, "Left tail")
    menu.setFocus()
    user.click(view.chart.viewport(), view.chart.area.box.topRight() + QPointF(-3, 3))
    user.keys("<Right>")
    assert cuts() == ["≤ 59%"]
