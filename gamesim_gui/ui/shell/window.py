"""The main window: a tab for each game, and what the tabs share."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QStackedWidget

from gamesim_gui.classroom.classes import with_game
from gamesim_gui.classroom.pages.grid import without_deleted_classes
from gamesim_gui.classroom.store import ClassStore
from gamesim_gui.engine.run import Run
from gamesim_gui.files.run_store import RunStore
from gamesim_gui.files.saved_run import SUFFIX, SavedFile, load_file
from gamesim_gui.files.window_state import TabState, WindowState
from gamesim_gui.games.catalogue import game_types
from gamesim_gui.report.game import Game
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.classroom.editor import adding_classes, including_classes
from gamesim_gui.ui.classroom.roster import ClassRoster
from gamesim_gui.ui.games.catalogue import view_type_of
from gamesim_gui.ui.kit.keys import with_key
from gamesim_gui.ui.kit.notice import Messages, Notice
from gamesim_gui.ui.kit.prompts import ask, choose_files, dropped_paths, warn
from gamesim_gui.ui.kit.theme import GAP, LEAST_WINDOW_SIZE, WINDOW_SIZE, Appearance, ThemeChoice
from gamesim_gui.ui.kit.widgets import TabBar, button, column, holding, row
from gamesim_gui.ui.shell import outputs
from gamesim_gui.ui.shell.autosave import Autosave, may_quit
from gamesim_gui.ui.shell.folder_lock import FolderLock
from gamesim_gui.ui.shell.menus import Menus
from gamesim_gui.ui.shell.tab import GameTab

_RECENT_FILES = 8
_CLICKER = "Clicker: Page Down steps. B does whichever is next: hide, run or reveal."
_TITLE_BAR = 40
"""Window managers add about this many pixels of height, which a window cannot know until it is shown."""


class Window(QMainWindow):
    def __init__(self, folder: Path, lock: FolderLock | None = None) -> None:
        """Build a window that keeps its state and its runs in `folder`."""
        super().__init__()
        self.setWindowTitle("GameSim")
        self.setAcceptDrops(True)
        # By default macOS lets Tab reach only fields and lists.
        QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        self._store = RunStore(folder)
        lock = lock or FolderLock(folder)
        lock.asked.connect(self._answer_launch)
        self._class_store = ClassStore(self._store)
        self.autosave = Autosave(self, self._store, lock, self._state, self._save_classes)
        self.autosave.changed.connect(self._show_warning)
        self._warnings = Messages(self)
        self._store.tidy()
        left_as = self._store.read_state()
        self._left_as = left_as
        self.roster = ClassRoster(self, self._class_store.load(left_as), left_as.present_class)
        self.roster.changed.connect(self.autosave.touch)
        self.roster.turned.connect(self._meet_class)
        self.recent_files = left_as.recent_files[:_RECENT_FILES]
        self.appearance = Appearance(self, left_as.theme, left_as.animate)
        self.warning = Notice(self._warnings, self.appearance, dismissible=False)
        self._kinds = list(game_types())
        self.built: dict[str, GameTab] = {}
        """The tabs that have been built. To keep the launch quick, only the one on show is built at first."""
        self._unpresented = QByteArray()
        self._has_presented = False

        self.tabs = TabBar()
        self._stack = QStackedWidget()
        self.tabs.setDrawBase(False)
        self.tabs.setAccessibleName("Games")
        for kind in self._kinds:
            self.tabs.addTab(kind.title)
        tip = with_key("Keep the headline and the exact values from a class that has yet to guess", "reveal")
        self.answers = button("", lambda: self.tab.display.toggle_answers(), tip, "small")
        self.appearance.hold_width(self.answers, 114)
        self.present = button(
            "Present",
            self.toggle_presenting,
            with_key(f"{_CLICKER}\nFull screen, for a projector", "present"),
            "small",
        )
        self.appearance.hold_width(self.present, 62)
        self._notices = QStackedWidget()
        """A holder for each tab's notice."""
        strip = holding(row((self.warning, 1), (self._notices, 1), gap=4))
        self.appearance.changed.connect(lambda: strip.setFixedHeight(self.appearance.px(33)))
        strip.setFixedHeight(self.appearance.px(33))
        top = row(self.tabs, (strip, 1), self.answers, self.present, gap=4)
        top.setContentsMargins(0, 0, GAP, 0)
        self.setCentralWidget(holding(column(top, (self._stack, 1), gap=0)))
        self._show_warning()
        self.menus = Menus(self, self)
        self.setMinimumSize(*LEAST_WINDOW_SIZE)
        if not self.restoreGeometry(QByteArray.fromBase64(left_as.geometry.encode())):
            room = self.screen().availableSize() - QSize(0, _TITLE_BAR)
            self.resize(QSize(*WINDOW_SIZE).boundedTo(room))
        self.tabs.setCurrentIndex(
            next((at for at, kind in enumerate(self._kinds) if kind.name == left_as.tab), 0)
        )
        self.tabs.currentChanged.connect(self._show_tab)
        self._show_tab()

    @property
    def tab(self) -> GameTab:
        return self.built[self._kinds[self.tabs.currentIndex()].name]

    def preparations(self) -> Iterator[None]:
        """Do ahead of need what first opening and running a tab would do, and yield after each step."""
        for kind in self._kinds:
            if kind.name not in self.built:
                view_type_of(kind)  # this imports it
                yield
                list(kind().pages)  # and this imports them
                yield
                self._store.get(kind.name, self._state_of(kind).run)  # the store keeps what it has read
                yield
            tab = self._tab_of(kind)
            self._pass_on_problems()  # now, since the tab whose run is damaged may never be opened
            yield
            self._take_in(tab)
            yield
            yield from tab.rehearsal(self._stack.size())

    def _state_of(self, kind: type[Game]) -> TabState:
        return self._left_as.tabs.get(kind.name, TabState())

    def _tab_of(self, kind: type[Game]) -> GameTab:
        if kind.name not in self.built:
            tab = GameTab(kind, self._state_of(kind), self._store, self.roster, self.appearance)
            self.built[kind.name] = tab
            self._notices.addWidget(holding(row(tab.notice)))
            tab.model.messages.changed.connect(self._show_notice)
            tab.display.changed.connect(self._show_answers_button)
            tab.model.touched.connect(self.autosave.touch)
            tab.recent_runs.opened.connect(self.open_file)
            tab.recent_runs.aboutToShow.connect(self._pass_on_problems)
            tab.recent_runs.forgot.connect(self._pass_on_problems)
        return self.built[kind.name]

    def _take_in(self, tab: GameTab) -> None:
        """Put a tab in the window. That applies the style sheet, which takes about as long as a frame."""
        if tab.parentWidget() is None:
            self._stack.addWidget(tab)

    @Slot()
    def _show_tab(self) -> None:
        tab = self._tab_of(self._kinds[self.tabs.currentIndex()])
        self._take_in(tab)
        self._stack.setCurrentWidget(tab)
        self.menus.follow_tab()
        self._show_answers_button()
        self._show_notice()
        self._pass_on_problems()
        self.autosave.touch()

    @Slot(str)
    def _meet_class(self, last: str) -> None:
        for kind in self._kinds:
            self._tab_of(kind).model.meet_class(last)

    @Slot()
    def _show_answers_button(self) -> None:
        self.answers.setText("Reveal answers" if self.tab.display.answers_hidden else "Hide answers")

    @Slot()
    def _show_notice(self) -> None:
        """Show the present tab's message beside the tabs."""
        has_message = self.tab.model.messages.value is not None
        self._notices.setCurrentWidget(self.tab.notice.parentWidget())
        self._notices.setVisible(has_message)

    @Slot()
    def _pass_on_problems(self) -> None:
        if problems := list(dict.fromkeys(self._store.problems)):
            self.tab.model.messages.complain(" ".join(problems[:3]))
            self._store.problems.clear()

    @Slot()
    def _show_warning(self) -> None:
        if self.autosave.warning:
            self._warnings.complain(self.autosave.warning)
        else:
            self._warnings.clear()

    # Files

    @Slot(object)
    def _answer_launch(self, paths: list[Path]) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        for path in paths:
            self.open_file(path)

    def choose_file(self) -> None:
        for path in choose_files(self, "Open a run", f"GameSim runs (*{SUFFIX})"):
            self.open_file(path)

    @Slot(object)
    def open_file(self, path: Path) -> None:
        try:
            self.offer_classes(self.open_run(path), path)
        except InputError as error:
            warn(self, str(error))

    def open_run(self, path: Path) -> SavedFile:
        """Open a saved run in its game's tab, and return all that its file holds. May raise InputError."""
        saved = load_file(path)
        self.tabs.setCurrentIndex(self._kinds.index(type(saved.run.game)))
        self.tab.model.open_saved(saved)
        self._remember(saved.run, path)
        return saved

    def offer_classes(self, saved: SavedFile, path: Path) -> None:
        boxes: Iterable[QMessageBox] = self.findChildren(QMessageBox)
        if earlier := next((box for box in boxes if box.isVisible()), None):  # its answer may take a name
            earlier.finished.connect(lambda: self.offer_classes(saved, path))
        elif saved.played:
            ask(self, adding_classes(self.built[saved.run.game.name].model.classes, saved, path.stem))

    def save(self) -> None:
        self.tab.settings.commit()
        saved = self.tab.model.saved_file
        if question := including_classes(saved, self._save):
            ask(self, question)
        else:
            self._save(saved._replace(classes={}))

    def _save(self, saved: SavedFile) -> None:
        if path := outputs.save(self.tab, saved):
            self._remember(saved.run, path)
            for name, record in saved.played.items():
                self._class_store.saved = with_game(
                    self._class_store.saved, name, saved.run.game.name, record
                )
            classes = f", with the results of {words.some(list(saved.played))}" if saved.played else ""
            self.tab.model.messages.mention(f"Saved as {path}{classes}")

    def _remember(self, run: Run[Game], path: Path) -> None:
        self._store.mark_saved(run)
        self.recent_files = list(dict.fromkeys([str(path.absolute()), *self.recent_files]))[:_RECENT_FILES]
        self.autosave.touch()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        """Open the saved runs that were dropped, and take any other file for results to check."""
        paths = dropped_paths(event)
        for path in paths:
            if path.suffix.lower() == SUFFIX:
                self.open_file(path)
        if others := [path for path in paths if path.suffix.lower() != SUFFIX]:
            self.tab.check_results().open_files(others)

    # The appearance

    def use_theme(self, choice: ThemeChoice) -> None:
        self.appearance.choice = choice
        self.appearance.apply()
        self.autosave.touch()

    def toggle_animation(self) -> None:
        self.appearance.animate = not self.appearance.animate
        self.appearance.apply()
        self.autosave.touch()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.fit(self.size())

    def toggle_presenting(self) -> None:
        presenting = not self.appearance.presenting
        self.appearance.presenting = presenting
        self.menuBar().setVisible(not presenting)
        self.present.setText("Leave" if presenting else "Present")
        if presenting and not self._has_presented:
            self._has_presented = True
            self.tab.model.messages.mention(_CLICKER)
        self.menus.use_clicker(presenting)
        self.appearance.fit(self.size())
        self.appearance.apply()
        if presenting:
            self._unpresented = self.saveGeometry()
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    # Leaving

    def _state(self) -> WindowState:
        geometry = self._unpresented if self.appearance.presenting else self.saveGeometry()
        tabs = self._left_as.tabs | {name: tab.model.state() for name, tab in self.built.items()}
        for tab in tabs.values():
            tab.drafts = without_deleted_classes(tab.drafts, self.roster.classes)
        return WindowState(
            geometry=bytes(geometry.toBase64().data()).decode(),
            tab=self.tab.session.game.name,
            theme=self.appearance.choice,
            animate=self.appearance.animate,
            recent_files=self.recent_files,
            present_class=self.roster.present,
            tabs=tabs,
        )

    def _save_classes(self) -> str:
        return self._class_store.save(self.roster.classes)

    def _unsaved(self) -> list[SavedFile]:
        """Return each run that is in no file, and a file of classes for each game in which they changed."""
        unsaved = list(map(SavedFile, self._store.unsaved()))
        for tab in self.built.values():
            now = SavedFile(tab.session.run, self.roster.classes)
            if now.played and now.played != now._replace(classes=self._class_store.saved).played:
                unsaved.append(now)
        return unsaved

    def closeEvent(self, event: QCloseEvent) -> None:
        for tab in self.built.values():
            tab.model.commands.finish_typing()
            tab.session.pause()
            tab.playback.hold()
        self.autosave.flush()
        if not may_quit(self, self._unsaved(), self.autosave.problem):
            event.ignore()
            return
        self.hide()
        self.autosave.close()
        for tab in self.built.values():
            tab.model.jobs.close()
        super().closeEvent(event)
