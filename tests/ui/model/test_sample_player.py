"""A sample is played in the game's view, and then its dot falls."""

from itertools import count

import numpy as np
import pytest
from PySide6.QtCore import QPointF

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
    """Add samples with one of the page's buttons, or else with a key."""
    if title.startswith("+"):
        user.click(view.controls.widgets[title])
    else:
        user.press(title)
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


def test_a_click_on_a_dot_brings_its_sample_back_until_the_page_is_left(user):
    tab, view = samples_of(user, "plinko", 25)
    add(user, view, "+10")
    board = tab.game_panel.view
    area = view.chart.area
    above_its_value = (QPointF(area.x(view.content.chart.pile.values[0]), y) for y in range(600))
    user.click(
        view.chart.viewport(),
        next(
            at for at in above_its_value if (hit := view.chart.probe(at)) and hit.tip.startswith("Sample 1\n")
        ),
    )
    user.settle()
    assert (list(board.frame.run.counts[4]), view.content.chart.picked) == (bins_of(1), 0)
    assert [staged.trial.number for staged in tab.playback.journal] == list(range(1, 26))
    user.open_page("bins")
    user.run(7)
    user.open_page("repeat")
    add(user, view, "+10")
    assert list(board.frame.run.counts[4]) == bins_of(20)
    user.open_page("bins")
    assert board.frame.run.trials == (7,) * 9


def test_an_earlier_size_is_frozen_and_reset_clears_all(user):
    tab, view = samples_of(user, "monty-hall", 25)
    add(user, view, "+1,000")
    before = view.content.chart.pile
    assert view.content.chart.earlier is None
    user.type(view.controls.widgets["size"].field, 50)
    user.type(view.controls.widgets["size"].field, 100)
    add(user, view, "+10")
    assert not view.controls.widgets["size"].field.hasFocus()
    chart = view.content.chart
    assert (chart.earlier.heading, list(chart.earlier.values)) == (before.heading, list(before.values))
    assert chart.pile.heading.title == "10 shares, n = 100"
    user.click(tab.transport.reset)
    user.settle()
    chart = view.content.chart
    assert (len(chart.pile.values), chart.earlier, tab.game_panel.view.frame.score) == (0, None, None)


def test_run_and_the_count_are_about_samples_only_on_their_page(user):
    tab, view = samples_of(user, "plinko", 5)
    for key, samples in (("Shift+F5", 10), ("F5", 1010), ("Shift+F5", 10_000)):
        user.press(key)
        user.settle()
        assert (tab.transport.count.text(), len(view.content.chart.pile.values)) == (
            f"{samples:,} samples",
            samples,
        )
    assert "at most 10,000 samples" in tab.model.messages.value.text
    user.open_page("bins")
    assert tab.transport.count.text() == "0 disks"


def test_a_clicker_hides_then_samples_and_then_reveals(user):
    tab, view = samples_of(user, "plinko", 5)
    seen = []
    for _ in range(3):
        tab.model.commands.advance_lesson()
        user.settle()
        seen.append((tab.model.display.answers_hidden, len(view.content.chart.pile.values)))
    assert seen == [(True, 0), (True, 1000), (False, 1000)]


def test_there_is_no_tail_until_one_is_typed_or_dragged(user):
    tab, view = samples_of(user, "monty-hall", 100)
    add(user, view, "+1,000")
    field = view.footer_controls.widgets["tail"].field

    def cuts():
        return [cut.name for cut in view.content.chart.cuts]

    assert cuts() == []
    for typed in ("75%", "lots"):
        user.type(field, typed)
        assert cuts() == ["≥ 75%"]
    assert "'lots' is not a number" in tab.model.messages.value.text
    menu = view.footer_controls.widgets["side"]
    user.pick(menu, "Both tails")
    assert cuts() == ["≥ 75%", "≤ 58.3%"]
    user.pick(menu, "No tail")
    assert cuts() == []
    user.drag(view.chart, 0.9, 0.5)
    assert (cuts(), field.text()) == (["≤ 50%"], "50%")
    user.type(field, " ")
    assert cuts() == []


@pytest.mark.parametrize(("adding", "added"), [("+1", 1), ("+10", 10), ("F5", 1000), ("Shift+F5", 10)])
def test_an_n_that_is_typed_and_not_entered_starts_afresh_when_samples_are_added(user, adding, added):
    tab, view = samples_of(user, "monty-hall", 100)
    add(user, view, "+10")
    user.type(view.controls.widgets["size"].field, 7, enter=False)
    add(user, view, adding)
    picks = tab.model.choices.picks
    assert (picks["repeat.size"], picks["repeat.runs"]) == ("7", str(added))
    assert picks["repeat.earlier-runs"] == "10"


@pytest.mark.parametrize("adding", ["+10", "F5"])
def test_no_samples_are_added_after_an_n_that_is_refused(user, adding):
    tab, view = samples_of(user, "monty-hall", 100)
    add(user, view, "+10")
    user.type(view.controls.widgets["size"].field, "lots", enter=False)
    add(user, view, adding)
    assert tab.model.choices.picks["repeat.runs"] == "10"
    assert tab.model.messages.value.text.startswith("Not changed")
