"""Presentation mode, hidden answers, and a layout that holds still at every size."""

import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QWidget

from gamesim_gui.games.monty_hall.mystery import Mystery
from gamesim_gui.games.monty_hall.pages.mystery import MYSTERY
from gamesim_gui.report.change import Remember
from gamesim_gui.ui.kit.drawing import Pencil
from tests.ui.user import fill_the_lesson, pixels, set_choices


def present(user, monkeypatch, width, height):
    monkeypatch.setattr(user.window, "setWindowState", lambda _: None)
    user.press("F11")
    resize(user, width, height)


def resize(user, width, height):
    user.window.resize(width, height)
    user.until(lambda: user.window.tab.width() == width)
    QTest.qWait(10)


def test_a_clicker_alone_steps_hides_runs_and_reveals(user, tab):
    user.press("F11", "PgDown", "PgDown", "PgUp")
    assert tab.playback.focus.step == 1
    user.press("B", "B")
    user.settle()
    assert (tab.results.answer.text(), max(tab.session.run.trials)) == (
        tab.session.game.wording.question,
        1001,
    )
    assert "1,00" in tab.results.line.text() or "9,001" in tab.results.line.text()
    user.press("B")
    user.until(lambda: tab.results.line.text().startswith("In theory"))


def test_the_bar_changes_the_game_the_preset_and_the_page(user):
    user.press("F11")
    tab = user.open_tab("monty-hall")
    user.pick(tab.transport.preset, "Ignorant host")
    user.click(tab.transport.run)
    user.open_page("tree")
    assert (tab.session.game.settings.knowing, tab.session.run.total) == (False, 1000)
    assert (tab.model.pages.current.name, user.window.appearance.presenting) == ("tree", True)
    tab.model.finder.open_sample(0, range(1, 21), "Sample 1")
    user.until(tab.game_panel.log.isVisible)


@pytest.fixture
def everything_said(user, monkeypatch):
    """Return a function that gathers all that the tab paints, offers in tooltips or tells screen readers."""
    painted = []
    for name, usual in (("text", Pencil.text), ("paragraph", Pencil.paragraph)):

        def note(pencil, box, text, *style, usual=usual, **more):
            painted.append(text)
            usual(pencil, box, text, *style, **more)

        monkeypatch.setattr(Pencil, name, note)

    def collect():
        tab = user.window.tab
        painted.clear()
        tab.grab()
        view, texts = tab.results.page_view, [*painted, tab.game_panel.log.text()]
        for widget in filter(QWidget.isVisible, tab.findChildren(QWidget)):
            texts += [widget.accessibleName(), widget.accessibleDescription(), widget.toolTip()]
            texts += [widget.text()] if isinstance(widget, QLabel | QAbstractButton) else []
        for column in view.content.table.columns if view.content.table else []:
            texts += [column.title, *map(column.text, range(min(20, len(column.values))))]
        box = view.chart.area.box
        for x in range(1, 12):
            probe = view.chart.probe(box.bottomLeft() + QPoint(round(box.width() * x / 12), -6))
            texts += [probe.tip] if probe and view.chart.isVisible() else []
        return "\n".join(texts)

    return collect


GIVEAWAY = re.compile(
    r"[Ii]n theory|theory predicts|Exact\b[:,]|"
    r"^Exact$|^Exact \w+$| expected$|from theory|guessed right|is behind|% exact|"
    r"[μσp] = [$\d.,]+(%|,)|Normal curve",
    re.MULTILINE,
)


def test_hidden_means_hidden_on_every_page(user, tab, everything_said):
    user.run(997)
    fill_the_lesson(user)
    tab.game_panel.live_odds.trigger()
    user.press("F8")
    if tab.session.game.name == "monty-hall":
        QTest.keyClicks(tab.game_panel.view, "11")
    found = {}
    for hidden in (False, True):
        usual = {"repeat-view": "", "compare-view": "", "class-view": ""}
        for views in (usual, {"repeat-view": "intervals", "compare-view": "sweep", "class-view": "guess"}):
            set_choices(tab.model, {"runs": "20", "sweep-size": "10", "range": "2 to 3", **views})
            for page in tab.model.pages.offered:
                tab.model.pages.open(page.name)
                user.settle()
                found.setdefault(hidden, []).extend(GIVEAWAY.findall(said := everything_said()))
                assert re.search("997|8,973|20 samples|20 simulated", said)
        user.press("F4")
    assert len(found[False]) > 20
    assert found[True] == []


def controls(window):
    return {
        widget: (widget.mapTo(window, QPoint()), widget.size())
        for widget in window.findChildren(QWidget)
        if isinstance(widget, QAbstractButton | QComboBox) and widget.isVisible()
    }


def test_no_control_moves_as_the_words_change(user, tab):
    user.run(1000)
    user.press("F8")
    QTest.qWait(10)
    before = controls(user.window)
    for change in (
        lambda: user.run("1e7"),
        lambda: user.press("F4"),
        lambda: tab.model.messages.say("A long message. " * 30),
    ):
        change()
        QTest.qWait(10)
        after = controls(user.window)
        assert [each.text() for each in before.keys() & after.keys() if before[each] != after[each]] == []


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize("size", [(960, 480), (1920, 1080)])
def test_everything_is_whole_and_within_the_window(user, tab, monkeypatch, size, presenting):
    user.run("1e6")
    fill_the_lesson(user)
    user.press("F8")
    present(user, monkeypatch, *size) if presenting else resize(user, *size)
    for page in tab.model.pages.offered:
        tab.model.pages.open(page.name)
        user.settle()
        QTest.qWait(1)
        assert user.window.size().toTuple() == size
        for widget in controls(user.window):
            if tab.settings.isAncestorOf(widget) or not isinstance(widget, QAbstractButton):
                continue  # the settings scroll
            assert widget.visibleRegion().boundingRect().size() == widget.size(), (page.name, widget.text())
            assert widget.width() >= widget.fontMetrics().horizontalAdvance(widget.text()), widget.text()


def test_nothing_but_his_play_gives_the_mystery_host_away(user, everything_said):
    tab = user.open_tab("monty-hall")
    user.window.toggle_animation()
    tab.model.pages.open("mystery")
    user.settle()
    view, page = tab.game_panel.view, tab.results.page_view
    tab.game_panel.live_odds.trigger()
    user.click(page.controls.widgets["Draw a mystery host"])
    said = {}
    for token in map(str, range(1, 60)):
        tab.model.apply(Remember(MYSTERY, Mystery(token)))
        QTest.keyClicks(view, "1")
        tab.model.apply(Remember(MYSTERY, Mystery(token)))
        if view.hand.scene.opened == (1,) and not view.hand.scene.over:
            # A first grab may repaint some widgets, so only which lines appear is compared.
            lines = frozenset(everything_said().splitlines())
            said[Mystery(token).host] = lines, pixels(view.grab().toImage()).tobytes()
    assert len(set(said.values())) == 1 < len(said)

    devil = next(each for each in map(Mystery, map(str, range(30))) if each.host == "Devil")
    tab.model.apply(Remember(MYSTERY, devil))
    for _ in range(40):
        view.choose(0)
    assert page.content.chart is None
    user.pick(page.controls.widgets["guess"], "I guess: Standard")
    assert list(page.content.chart.series[0].values) == [0, 0, 0, 1, 0]
    user.press("F8", "F5")
    assert (tab.playback.focus, tab.session.goals, tab.session.run.total) == (None, None, 0)
    user.click(page.controls.widgets["Reveal the host"])
    assert tab.results.answer.text() == "The host was “Devil”. You guessed “Standard”."
    user.click(page.controls.widgets["Finish"])
    assert view.play.score.stayed.games == 0
