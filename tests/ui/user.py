"""Driving the real window with keys and clicks, as a user would."""

from time import monotonic
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QInputDialog, QMessageBox

from gamesim_gui.classroom.classes import ClassWork
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend
from gamesim_gui.files.window_state import WindowState, save_state
from gamesim_gui.games import GAMES
from gamesim_gui.report.change import KeepRun, SetClassWork
from gamesim_gui.ui.shell.window import Window


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[:, :, :3].astype(np.int16)


def equals_a_fresh_run(run):
    fresh = extend(Run.empty(type(run.game)(run.game.settings), run.seed), run.trials)
    return all(
        ours.trials == theirs.trials and np.array_equal(ours.counts, theirs.counts)
        for a, b in zip(run.tracks, fresh.tracks, strict=True)
        for ours, theirs in zip((*a.history, a.tally), (*b.history, b.tally), strict=True)
    )


def fill_the_lesson(user):
    """Give the Class, Samples and Compare pages something to show."""
    model = user.window.tab.model
    game = model.session.game
    work = ClassWork().with_rows(
        game,
        model.choices.charted_stream,
        [["Ours", "3", *["9", "5", "9"] * game.measures.class_counts_trials]],
    )
    set_choices(model, {"runs": "50", "speed-size": "1000"})
    model.apply(SetClassWork(work))
    model.apply(KeepRun())


def set_choices(model, texts):
    """Set the choices of these names, on whichever of a tab's pages have them."""
    for name, text in texts.items():
        for choice in model.session.game.pages.choices:
            if choice.name == name:
                model.choices.choose(choice, text)


class User:
    """Launches the window on first needing it, so that no test builds a tab that it never opens."""

    def __init__(self, qtbot, home):
        self._qtbot = qtbot
        self.home = home
        self._window = None

    @property
    def window(self):
        if self._window is None:
            self.launch()
        return self._window

    def launch(self):
        self._window = Window(self.home)
        self._window.resize(1280, 720)
        self._window.show()
        self._activate()

    def quit(self):
        if self._window is None:
            return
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
        """Let the window run until the condition holds. Most waits are shorter than waitUntil's 10 ms."""
        deadline = monotonic() + 30
        while not condition():
            assert monotonic() < deadline, "waited for 30 seconds"
            self._qtbot.wait(2)

    def press(self, *keys):
        self._activate()
        for key in keys:
            QTest.keySequence(self.window, QKeySequence(key))

    def click(self, widget, point=None):
        assert widget.isVisible()
        where = widget.rect().center() if point is None else QPointF(point).toPoint()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=where)

    def drag(self, chart, start, end):
        """Drag across a chart's plot, from and to the given fractions of its width."""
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
        """Press a key in a field as the keyboard would, so that the field may take it before any action."""
        self._activate()
        field.setFocus()
        QTest.keySequence(self.window.windowHandle(), QKeySequence(key))

    def keys(self, *keys):
        """Type wherever the keyboard is. A key's name goes in angle brackets."""
        self._activate()
        for key in keys:
            if key.startswith("<"):
                QTest.keySequence(self.window.windowHandle(), QKeySequence(key[1:-1]))
                continue
            for letter in key:
                QTest.keyClick(QApplication.focusWidget(), letter)

    def paste(self, text):
        QGuiApplication.clipboard().setText(text)
        self.keys("<Ctrl+V>")

    def open_page(self, name):
        results = self.window.tab.results
        self.click(results.page_bar.buttons[self.window.tab.session.game.pages.find(name).button_title])
        if self.window.tab.model.pages.current.name != name:
            self.settle()
            views = results.page_view.controls.widgets["view"].buttons
            self.click(next(button for key, button in views.items() if key.partition("/")[0] == name))
        self.settle()
        return results.page_view

    def open_view(self, key):
        """Click one of the views of the topic on show, such as `class/guess`."""
        self.click(self.window.tab.results.page_view.controls.widgets["view"].buttons[key])

    def open_results(self, game):
        """Turn to the grid of the class's results."""
        self.open_tab(game)
        view = self.open_page("class")
        self.open_view("class/results")
        return view

    def click_cell(self, row, column):
        grid = self.window.tab.results.page_view.grid
        grid.cells.reach(row)
        grid.scrollTo(index := grid.cells.index(row, column))
        self.click(grid.viewport(), grid.visualRect(index).center())

    def cells(self):
        """Return the grid's cells that can be typed in, without the blank rows at its end."""
        cells = self.window.tab.results.page_view.grid.cells
        rows = [
            [cells.index(row, column).data() for column in range(cells.grid.typed_columns)]
            for row in range(cells.rowCount())
        ]
        while rows and not any(rows[-1]):
            rows.pop()
        return rows

    def class_menu(self, start, name=None):
        """Choose the entry of the class menu that starts so, and give a name if one is asked for."""
        button = self.window.tab.results.page_view.controls.widgets["class-name"]
        button.fill()
        entry = next(each for each in button.entries.actions() if each.text().startswith(start))
        with patch.object(QInputDialog, "getText", return_value=(name, True)):
            entry.trigger()

    def pick(self, box, text):
        box.setCurrentIndex(box.findText(text))
        assert box.currentText() == text
        box.activated.emit(box.currentIndex())

    def open_tab(self, game, seed=None):
        if self._window is None and not self.home.exists():
            self.home.mkdir()
            save_state(WindowState(tab=game), self.home / "window.json")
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

    def watch_the_step(self):
        """Wait until the step that was asked for is told, which in jai-alai is after its rally."""
        focus = self.window.tab.playback.focus
        focus.at = max(focus.at, focus.goal - 0.02)  # rallies are slow
        self.until(lambda: focus.step == focus.goal)

    def settle(self):
        tab = self.window.tab
        self.until(lambda: tab.model.jobs.idle)
        tab.session.skip_fill()

    def answer(self, title=""):
        """Click a button of the question on show, or else its default one, and return the question."""
        box = self.dialog(QMessageBox)
        question = box.text()
        buttons = {each.text().replace("&", ""): each for each in box.buttons()}
        (buttons[title] if title else box.defaultButton()).click()
        return question

    def dialog(self, kind=QDialog):
        (found,) = [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]
        return found
