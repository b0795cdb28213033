"""The menus. Every key is an action here, and acts on the current tab."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from gamesim_gui import __version__
from gamesim_gui.ui import outputs
from gamesim_gui.ui.dialogs.explain import ExplainDialog
from gamesim_gui.ui.tab import GameTab
from gamesim_gui.ui.theme import ThemeChoice

if TYPE_CHECKING:
    from gamesim_gui.ui.window import Window

_ABOUT = (
    f"GameSim {__version__}\n\nWatch, run and check three games of chance.\n\n"
    "Built with Qt for Python (LGPL 3), pyqtgraph, NumPy, SciPy and pydantic."
)


class Menus(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._file_menu(window.menuBar().addMenu("&File"))
        self._edit_menu(window.menuBar().addMenu("&Edit"))
        self._run_menu(window.menuBar().addMenu("&Run"))
        self._tools = window.menuBar().addMenu("&Tools")
        self._tools.aboutToShow.connect(self._list_tools)
        self._view_menu(window.menuBar().addMenu("&View"))
        help_menu = window.menuBar().addMenu("&Help")
        self._on_tab(help_menu, "&Explain this game", lambda tab: tab.open_dialog(ExplainDialog), "F1")
        self._add(help_menu, "&About GameSim", lambda: QMessageBox.about(window, "About GameSim", _ABOUT))

    def _add(self, menu: QMenu, title: str, act: Callable[[], object], *keys: str) -> QAction:
        action = QAction(title, self._window)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: act())
        menu.addAction(action)
        self._window.addAction(action)  # so that its key works while the menu bar is hidden
        return action

    def _on_tab(self, menu: QMenu, title: str, act: Callable[[GameTab], object], *keys: str) -> QAction:
        return self._add(menu, title, lambda: act(self._window.tab), *keys)

    def _file_menu(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "&Open…", window.choose_file, "Ctrl+O")
        self._recent = menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent_files)
        self._add(menu, "&Save…", window.save, "Ctrl+S")
        menu.addSeparator()
        self._on_tab(menu, "&Export chart…", outputs.export_chart, "Ctrl+E")
        self._on_tab(menu, "Export the &game's view…", outputs.export_view)
        self._on_tab(menu, "Export &all…", outputs.export_all)
        self._on_tab(menu, "Save &table as CSV…", outputs.save_table_on_show)
        self._on_tab(menu, "Save &log…", outputs.save_log)
        menu.addSeparator()
        self._on_tab(menu, "&Copy chart", outputs.copy_chart, "Ctrl+Shift+C")
        self._on_tab(menu, "Copy co&mmand", outputs.copy_command)
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q")

    def _edit_menu(self, menu: QMenu) -> None:
        self._on_tab(menu, "&Undo", GameTab.undo).setShortcuts(QKeySequence.StandardKey.Undo)
        self._on_tab(menu, "&Redo", GameTab.redo).setShortcuts(QKeySequence.StandardKey.Redo)

    def _run_menu(self, menu: QMenu) -> None:
        self._on_tab(menu, "&Run or pause", GameTab.run, "F5")
        self._on_tab(menu, "&Watch or pause", GameTab.watch, "F6")
        self._step = self._on_tab(menu, "&Step", GameTab.step, "F8")
        self._back = self._on_tab(menu, "Step &back", GameTab.back, "F7")
        self._on_tab(menu, "Jump to the trial's &end", GameTab.to_end, "Shift+F8")
        self._on_tab(menu, "&Go to trial…", GameTab.go_to_trial, "Ctrl+G")
        menu.addSeparator()
        self._on_tab(menu, "&Ten times more", GameTab.tenfold, "Shift+F5")
        self._on_tab(menu, "Rese&t", GameTab.reset, "Ctrl+R")

    def _view_menu(self, menu: QMenu) -> None:
        window = self._window
        for index in range(window.tabs.count()):
            self._add(
                menu,
                window.tabs.tabText(index),
                partial(window.tabs.setCurrentIndex, index),
                f"Ctrl+{index + 1}",
            )
        self._on_tab(menu, "&Next results page", lambda tab: tab.results.turn_page(), "F9")
        menu.addSeparator()
        self._exact = self._on_tab(menu, "Show e&xact values", lambda tab: tab.results.show_exact.toggle())
        self._headline = self._on_tab(menu, "Show the &headline", lambda tab: tab.results.toggle_headline())
        self._reveal = self._on_tab(
            menu, "Hide or &reveal the answers", lambda tab: tab.results.toggle_answers(), "F4"
        )
        menu.addSeparator()
        themes, group = menu.addMenu("&Theme"), QActionGroup(self)
        for choice in get_args(ThemeChoice):
            action = group.addAction(
                self._add(themes, f"&{choice.capitalize()}", partial(window.use_theme, choice))
            )
            action.setCheckable(True)
            action.setChecked(choice == window.look.choice)
        self._animate = self._add(menu, "&Animation", window.toggle_animation)
        self._present = self._add(menu, "&Present", window.toggle_presenting, "F11")
        for action in (self._exact, self._headline, self._animate, self._present):
            action.setCheckable(True)
        menu.aboutToShow.connect(self._show_checks)

    def use_clicker(self, presenting: bool) -> None:
        """A clicker sends Page Down, Page Up, Escape, and B or a full stop from its blank-screen button."""
        for action, keys in (
            (self._step, ["PgDown"]),
            (self._back, ["PgUp"]),
            (self._reveal, ["B", "."]),
            (self._present, ["Esc"]),
        ):
            action.setShortcuts([action.shortcut(), *map(QKeySequence, keys if presenting else [])])

    @Slot()
    def _show_checks(self) -> None:
        results, look = self._window.tab.results, self._window.look
        self._exact.setChecked(results.show_exact.isChecked())
        self._headline.setChecked(results.show_headline)
        self._animate.setChecked(look.animate)
        self._present.setChecked(look.presenting)

    @Slot()
    def _list_tools(self) -> None:
        self._tools.clear()
        for title, use in self._window.tab.tools.items():
            self._tools.addAction(title, use)

    @Slot()
    def _list_recent_files(self) -> None:
        self._recent.clear()
        for name in self._window.recent_files:
            self._recent.addAction(name.replace("&", "&&"), partial(self._window.open_file, Path(name)))
        if self._recent.isEmpty():
            self._recent.addAction("No files yet").setEnabled(False)
