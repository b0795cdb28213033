"""Drives the real window with keys and clicks."""

import numpy as np
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from gamesim_gui.engine.lesson import ClassRow, Lesson
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend
from gamesim_gui.games import GAMES
from gamesim_gui.report.change import Change
from gamesim_gui.ui.shell.window import Window


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[:, :, :3].astype(int)


def equals_a_fresh_run(run):
    fresh = extend(Run.empty(type(run.game)(run.game.settings), run.seed), run.trials)
    return all(
        ours.trials == theirs.trials and np.array_equal(ours.counts, theirs.counts)
        for a, b in zip(run.tracks, fresh.tracks, strict=True)
        for ours, theirs in zip((*a.history, a.tally), (*b.history, b.tally), strict=True)
    )


def fill_the_lesson(user):
    """Gives the Class, Repeat and Compare pages something to show."""
    model = user.window.tab.model
    rate = next(iter(model.session.game.class_rates(model.charted_stream).values()))
    row = ClassRow("Ours", model.charted_stream, {rate.name: 3}, {rate.name: 9})
    model.apply(Change(choices={"runs": "50", "speed-size": "1000"}, lesson=Lesson(rows=(row,)), keep=True))


class User:
    def __init__(self, qtbot, home):
        self._qtbot, self.home = qtbot, home
        self.launch()

    def launch(self):
        self.window = Window(self.home)
        self.window.resize(1280, 720)
        self.window.show()
        self._activate()

    def quit(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        self.window.close()
        assert all(tab.model.jobs.idle for tab in self.window.built.values())
        self.window.deleteLater()

    def relaunch(self):
        self.quit()
        self.launch()

    def _activate(self):
        # Asked each time round, since a dialog that waited for a study may open meanwhile and take the focus.
        self.until(lambda: self.window.isActiveWindow() or self.window.activateWindow())

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)

    def press(self, *keys):
        self._activate()
        for key in keys:
            QTest.keySequence(self.window, QKeySequence(key))

    def click(self, widget, point=None):
        assert widget.isVisible()
        where = widget.rect().center() if point is None else QPointF(point).toPoint()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=where)

    def drag(self, chart, start, end):
        """Between two parts of the way across a chart's plot."""
        box = chart.area.box
        first, last = (
            QPointF(box.left() + box.width() * part, box.top() + 3).toPoint() for part in (start, end)
        )
        QTest.mousePress(chart.viewport(), Qt.MouseButton.LeftButton, pos=first)
        QTest.mouseMove(chart.viewport(), last)
        QTest.mouseRelease(chart.viewport(), Qt.MouseButton.LeftButton, pos=last)

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        keys = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *keys))

    def type(self, field, text, enter=True):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, str(text))
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)

    def press_in(self, field, key):
        """As the keyboard sends it, so that the field may take it before any action does."""
        self._activate()
        field.setFocus()
        QTest.keySequence(self.window.windowHandle(), QKeySequence(key))

    def pick(self, box, text):
        box.setCurrentIndex(box.findText(text))
        assert box.currentText() == text
        box.activated.emit(box.currentIndex())

    def open_tab(self, game, seed=None):
        self.press(f"Ctrl+{list(GAMES).index(game) + 1}")
        tab = self.window.tab
        assert tab.session.game.name == game
        if seed is not None:
            self.type(tab.settings.seed, seed)
        return tab

    def run(self, trials, wait=True):
        self.type(self.window.tab.transport.trials, trials)
        if wait:
            self.settle()

    def settle(self):
        tab = self.window.tab
        self.until(lambda: tab.model.jobs.idle)
        tab.session.skip_fill()

    def dialog(self, kind=QDialog):
        (found,) = [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]
        return found
