"""The menus. Every key is an action here, and acts on the current tab."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol, get_args

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar, QMessageBox

from gamesim_gui import __version__
from gamesim_gui.ui.kit.keys import keys_of
from gamesim_gui.ui.kit.theme import Appearance, ThemeChoice
from gamesim_gui.ui.kit.widgets import TabBar
from gamesim_gui.ui.model.commands import TabCommands
from gamesim_gui.ui.shell import outputs
from gamesim_gui.ui.shell.tab import GameTab

_ABOUT = (
    f"GameSim {__version__}\n\nWatch, run and check three games of chance.\n\n"
    "Built with Qt for Python (LGPL 3), pyqtgraph, NumPy, SciPy and pydantic."
)


class Shell(Protocol):
    """The attributes and commands of the main window that the menus use."""

    appearance: Appearance
    tabs: TabBar
    recent_files: list[str]

    @property
    def tab(self) -> GameTab: ...
    def choose_file(self) -> None: ...
    def open_file(self, path: Path) -> None: ...
    def save(self) -> None: ...
    def use_theme(self, choice: ThemeChoice) -> None: ...
    def toggle_animation(self) -> None: ...
    def toggle_presenting(self) -> None: ...


class Menus(QObject):
    def __init__(self, window: QMainWindow, shell: Shell) -> None:
        super().__init__(window)
        self._window = window
        self._shell = shell
        self._runs: QMenu | None = None
        self.all: list[QMenu] = []
        """The menus that are the same in every tab."""
        self._advance = QAction(window)
        self._advance.triggered.connect(lambda: shell.tab.model.commands.advance_lesson())
        window.addAction(self._advance)
        self._file_menu(self._menu(window.menuBar(), "&File"))
        self._edit_menu(self._menu(window.menuBar(), "&Edit"))
        self._run_menu(self._menu(window.menuBar(), "&Run"))
        self._view_menu(self._menu(window.menuBar(), "&View"))
        help_menu = self._menu(window.menuBar(), "&Help")
        self._on_tab(help_menu, "&Explain this game", GameTab.explain, "explain")
        self._add(help_menu, "&About GameSim", lambda: QMessageBox.about(window, "About GameSim", _ABOUT))

    def _menu(self, holder: QMenu | QMenuBar, title: str) -> QMenu:
        self.all.append(holder.addMenu(title))
        return self.all[-1]

    def _add(self, menu: QMenu | None, title: str, act: Callable[[], object], *keys: str) -> QAction:
        """Make an action for some keys, and list it in a menu if one is given."""
        action = QAction(title, self._window)
        action.setShortcuts([each for key in keys for each in keys_of(key)])
        action.triggered.connect(lambda: self._shell.tab.model.commands.finish_typing())
        action.triggered.connect(lambda: act())
        if menu:
            menu.addAction(action)
        self._window.addAction(action)  # so that its key works while the menu bar is hidden
        return action

    def _on_tab(self, menu: QMenu, title: str, act: Callable[[GameTab], object], *keys: str) -> QAction:
        return self._add(menu, title, lambda: act(self._shell.tab), *keys)

    def _command(self, menu: QMenu, title: str, act: Callable[[TabCommands], object], *keys: str) -> QAction:
        return self._add(menu, title, lambda: act(self._shell.tab.model.commands), *keys)

    def _file_menu(self, menu: QMenu) -> None:
        shell = self._shell
        self._add(menu, "&Open…", shell.choose_file, "Ctrl+O")
        self._recent = self._menu(menu, "Open &recent")
        self._recent.aboutToShow.connect(self._list_recent_files)
        self._list_recent_files()  # macOS hides a menu that is empty
        self._file = menu
        self._after_runs = self._add(menu, "&Save…", shell.save, "Ctrl+S")
        menu.addSeparator()
        self._on_tab(menu, "&New class…", lambda tab: tab.class_menu.add_class())
        self._on_tab(menu, "Open c&lass results…", GameTab.open_class_results)
        self._on_tab(menu, "&Check results…", GameTab.check_results)
        menu.addSeparator()
        exports = self._menu(menu, "&Export")
        self._export_menu(exports)
        self._exports = QMenu(self._window)
        self._exports.addActions(exports.actions())
        menu.addSeparator()
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q")

    def _export_menu(self, menu: QMenu) -> None:
        self._on_tab(menu, "&Chart or game as a picture…", outputs.export_chart, "Ctrl+E")
        self._on_tab(menu, "&Table as CSV…", outputs.save_table_on_show)
        self._on_tab(menu, "&Handout or worksheet…", GameTab.export_handout)
        self._on_tab(menu, "&All charts and tables…", outputs.export_all)
        self._on_tab(menu, "&Each trial as CSV…", outputs.save_each_trial)
        self._on_tab(menu, "&Log…", outputs.save_log)
        menu.addSeparator()
        self._on_tab(menu, "C&opy chart", outputs.copy_chart, "Ctrl+Shift+C")
        self._on_tab(menu, "Copy ta&ble", outputs.copy_table)
        self._on_tab(menu, "Copy co&mmand", outputs.copy_command)

    def _edit_menu(self, menu: QMenu) -> None:
        self._on_tab(menu, "&Undo", lambda tab: tab.model.undo()).setShortcuts(QKeySequence.StandardKey.Undo)
        self._on_tab(menu, "&Redo", lambda tab: tab.model.redo()).setShortcuts(QKeySequence.StandardKey.Redo)

    def _run_menu(self, menu: QMenu) -> None:
        self._command(menu, "&Run or pause", TabCommands.run, "run")
        self._command(menu, "&Watch or pause", TabCommands.watch, "watch")
        self._step = self._command(menu, "&Step", TabCommands.step, "step")
        self._back = self._command(menu, "Step &back", TabCommands.back, "back")
        self._command(menu, "Jump to the trial's &end", TabCommands.to_end, "end")
        self._on_tab(menu, "&Go to trial…", GameTab.go_to_trial, "Ctrl+G")
        menu.addSeparator()
        self._command(menu, "Ten times &more", TabCommands.tenfold, "tenfold")
        self._command(menu, "Rese&t", TabCommands.reset, "Ctrl+R")

    def _view_menu(self, menu: QMenu) -> None:
        shell = self._shell
        for index in range(shell.tabs.count()):
            self._add(
                None,
                shell.tabs.tabText(index),
                partial(shell.tabs.setCurrentIndex, index),
                f"Ctrl+{index + 1}",
            )
        self._on_tab(menu, "&Next page", lambda tab: tab.model.apply(tab.model.pages.next_view()), "page")
        self._on_tab(menu, "Hide or &reveal the answers", lambda tab: tab.display.toggle_answers(), "reveal")
        menu.addSeparator()
        themes = self._menu(menu, "&Theme")
        group = QActionGroup(self)
        for choice in get_args(ThemeChoice):
            action = group.addAction(
                self._add(themes, f"&{choice.capitalize()}", partial(shell.use_theme, choice))
            )
            action.setCheckable(True)
            action.setChecked(choice == shell.appearance.choice)
        self._animate = self._add(menu, "&Animation", shell.toggle_animation)
        self._present = self._add(menu, "&Present", shell.toggle_presenting, "present")
        for action in (self._animate, self._present):
            action.setCheckable(True)
        menu.aboutToShow.connect(self._show_checks)

    def use_clicker(self, presenting: bool) -> None:
        """Bind a clicker's keys while presenting, and unbind them otherwise.

        A clicker sends Page Down, Page Up, Escape, and B or a full stop from its blank-screen button.
        """
        self._advance.setShortcuts([QKeySequence(key) for key in ("B", ".") if presenting])
        for action, command, key in (
            (self._step, "step", "PgDown"),
            (self._back, "back", "PgUp"),
            (self._present, "present", "Esc"),
        ):
            action.setShortcuts(keys_of(command) + keys_of(key) * presenting)

    def follow_tab(self) -> None:
        """Put the current tab's recent runs in the File menu, and the exports on its Export button."""
        self._shell.tab.results.page_view.export.setMenu(self._exports)
        if self._runs:
            self._file.removeAction(self._runs.menuAction())
        self._runs = self._shell.tab.recent_runs
        self._file.insertMenu(self._after_runs, self._runs)

    @Slot()
    def _show_checks(self) -> None:
        appearance = self._shell.appearance
        self._animate.setChecked(appearance.animate)
        self._present.setChecked(appearance.presenting)

    @Slot()
    def _list_recent_files(self) -> None:
        self._recent.clear()
        for name in self._shell.recent_files:
            self._recent.addAction(name.replace("&", "&&"), partial(self._shell.open_file, Path(name)))
        if self._recent.isEmpty():
            self._recent.addAction("No files yet").setEnabled(False)
