"""Seeded random use of the real window. `--monkey-seconds 1200` keeps it going for twenty minutes."""

import gc
import random
import time
from itertools import count

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDialog,
    QInputDialog,
    QLineEdit,
    QPushButton,
)

from gamesim_gui.report.change import UseThreads
from gamesim_gui.ui.export.dialog import ExportDialog
from tests.ui.user import equals_a_fresh_run

ACTIONS_IN_A_SHORT_TEST = 400
KEYS = [
    "F5",
    "F5",
    "F6",
    "F7",
    "F8",
    "F8",
    "F8",
    "Shift+F8",
    "F9",
    "F4",
    "Ctrl+R",
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Shift+Z",
    "Ctrl+G",
    "Ctrl+1",
    "Ctrl+2",
    "Ctrl+3",
]
TEXTS = ["", "0", "1", "0.3", "7", "1,2,3", "5000", "2e5", "nonsense", "1e13"]


class Monkey:
    def __init__(self, user, choose, folder):
        self.user, self.choose, self.folder = user, choose, folder
        self.dice = random.Random(1)

    @property
    def tab(self):
        return self.user.window.tab

    def act(self):
        actions = {
            self.press_key: 30,
            self.press_button: 10,
            self.change_setting: 5,
            self.click_somewhere: 12,
            self.use_controls: 8,
            self.use_page: 14,
            self.wait: 10,
            self.use_file: 3,
            self.export: 1,
            self.use_recent_run: 2,
            self.change_look: 0.5,
            self.user.relaunch: 0.7,
        }
        self.dice.choices(list(actions), list(actions.values()))[0]()
        for dialog in self.user.window.findChildren(QDialog):
            if dialog.isVisible():
                dialog.reject()
        QTest.qWait(1)

    def press_key(self):
        self.user.press(self.dice.choice(KEYS))

    def press_button(self):
        buttons = [
            each for each in self.tab.findChildren(QPushButton) if each.isVisible() and not each.menu()
        ]
        self.dice.choice(buttons).click()

    def change_setting(self):
        if self.dice.random() < 0.6:
            preset = self.tab.settings.preset
            self.user.pick(preset, preset.itemText(self.dice.randrange(preset.count())))
            return
        editor = self.dice.choice(list(self.tab.settings.form.editors.values()))
        if isinstance(editor, QCheckBox):
            editor.toggle()
        elif isinstance(editor, QComboBox):
            editor.setCurrentIndex(self.dice.randrange(editor.count()))
        elif isinstance(editor, QAbstractSpinBox) and self.dice.random() < 0.8:
            editor.stepBy(self.dice.choice([-1000, -1, 1, 4]))
        else:
            self.user.type(editor, self.dice.choice(TEXTS))

    def click_somewhere(self):
        sheet = self.tab.results.page_view
        widget = self.dice.choice(
            [
                self.tab.game_panel.view,
                self.tab.game_panel.log.viewport(),
                sheet.chart.viewport(),
                sheet.table.viewport(),
            ]
        )
        if widget.isVisible():
            self.user.click(
                widget, QPointF(self.dice.random() * widget.width(), self.dice.random() * widget.height())
            )

    def use_controls(self):
        tab, dice = self.tab, self.dice
        box = dice.choice([each for each in tab.findChildren(QComboBox) if each.count()])
        dice.choice(
            [
                lambda: tab.transport.trials.setText(dice.choice(TEXTS[5:] + ["3e6"] * 2)),
                lambda: tab.transport.speed.setValue(dice.randrange(101)),
                lambda: tab.model.apply(UseThreads(dice.choice([1, None]))),
                lambda: box.isVisible() and self.pick_in(box),
                lambda: [each.setValue(dice.randrange(30)) for each in tab.settings.form.sliders.values()],
                lambda: (
                    tab.game_panel.view.options
                    and dice.choice(list(tab.game_panel.view.options.values())).trigger()
                ),
                lambda: tab.check_results().text.setPlainText(dice.choice(TEXTS)),
                tab.game_panel.live_odds.toggle,
                tab.results.page_view.table_button.click,
            ]
        )()

    def pick_in(self, box):
        at = self.dice.randrange(box.count())
        if box.model().flags(box.model().index(at, 0)) & Qt.ItemFlag.ItemIsEnabled:
            box.setCurrentIndex(at)
            box.activated.emit(at)

    def use_page(self):
        view, dice = self.tab.results.page_view, self.dice
        self.tab.model.pages.open(dice.choice(self.tab.model.pages.offered).name)
        if view.grid.isVisible():
            cells = view.grid.model()
            view.grid.setCurrentIndex(
                cells.index(dice.randrange(cells.rowCount()), dice.randrange(cells.columnCount()))
            )
            QGuiApplication.clipboard().setText(
                dice.choice([*TEXTS, "A\t3\t9\t5\t9\n", "stay,4,9\nswitch,5,9", "exacta box 1-2 $30"])
            )
            QTest.keySequence(view.grid, dice.choice(["Ctrl+V", "Ctrl+V", "Del"]))
        if fields := [each for each in view.controls.findChildren(QLineEdit) if each.isVisible()]:
            self.user.type(dice.choice(fields), dice.choice([*TEXTS[:7], "3 to 5"]))
        if view.chart.isVisible():
            self.user.drag(view.chart, dice.random(), dice.random())

    def wait(self):
        QTest.qWait(self.dice.choice([5, 20, 120]))

    def use_file(self):
        self.choose(self.folder / f"{self.dice.randrange(3)}.gamesim")
        self.user.press(self.dice.choice(["Ctrl+S", "Ctrl+O"]))

    def export(self):
        self.choose(self.folder / f"chart.{self.dice.choice(['png', 'svg', 'pdf'])}")
        self.user.press("Ctrl+E")
        for dialog in self.user.window.findChildren(ExportDialog):
            if dialog.isVisible():  # unless it waits for a study
                dialog.save()

    def use_recent_run(self):
        self.tab.recent_runs.fill()
        if entries := self.tab.recent_runs.entries:
            self.dice.choice(self.dice.choice(entries).actions()).trigger()

    def change_look(self):
        window = self.user.window
        self.dice.choice(
            [window.toggle_animation, window.toggle_presenting, lambda: window.use_theme("dark")]
        )()


def test_random_use_raises_nothing_and_every_tally_equals_a_fresh_run(
    user, choose, tmp_path, monkeypatch, request, caplog
):
    monkey, seconds = Monkey(user, choose, tmp_path), request.config.getoption("--monkey-seconds")
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (monkey.dice.choice(TEXTS), True))
    end, checked = time.monotonic() + seconds, 0
    for done in count(1):
        monkey.act()
        if done % 25 == 0:
            assert equals_a_fresh_run(monkey.tab.session.run)
            checked += monkey.tab.session.run.total > 0
            gc.collect()
        if done >= ACTIONS_IN_A_SHORT_TEST and time.monotonic() > end:
            break
    assert checked
    assert not caplog.records, "a worker failed"
    print(f"{done:,} actions")
