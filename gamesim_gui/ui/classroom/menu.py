"""The menu with which a teacher adds a class, switches between classes, or sees them together."""

import json
import textwrap
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QInputDialog, QMenu, QPushButton

from gamesim_gui.classroom.pages.chosen_class import ARRANGEMENTS, CLASSES, ONE, POOLED, SIDE_BY_SIDE
from gamesim_gui.classroom.pages.results import CLASS_VIEW
from gamesim_gui.engine.settings import Settings
from gamesim_gui.report.controls import Picker
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted
from gamesim_gui.ui.classroom.editor import ClassEditor
from gamesim_gui.ui.kit.prompts import Question, ask
from gamesim_gui.ui.kit.theme import Appearance
from gamesim_gui.ui.model.commands import TabCommands
from gamesim_gui.ui.model.page_choices import PageChoices

_WIDEST_NAME = 150


def _as_text(name: str) -> str:
    """Return a person's text with each ampersand doubled, so that none marks a shortcut."""
    return name.replace("&", "&&")


class ClassMenu(QPushButton):
    def __init__(
        self, editor: ClassEditor, choices: PageChoices, commands: TabCommands, appearance: Appearance
    ) -> None:
        super().__init__()
        self._editor = editor
        self._display = editor.display
        self._choices = choices
        self._commands = commands
        self._appearance = appearance
        self._roster = editor.roster
        self.setProperty("role", "menu")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip("Each class keeps its own guesses, results and hand-played score")
        self.entries = QMenu(self)
        self.entries.aboutToShow.connect(self.fill)
        self.setMenu(self.entries)
        self.fill()  # macOS hides a menu that is empty

    @property
    def _arrangement(self) -> str:
        can_be_together = len(self._roster.classes) > 1 and not self._display.answers_hidden
        return CLASSES.text_in(self._choices.picks) if can_be_together else ONE

    def offer(self, _: Picker) -> None:
        title = self._roster.present if self._arrangement == ONE else ARRANGEMENTS[self._arrangement]
        title = title if len(self._roster.classes) > 1 else "Classes"
        width = self._appearance.px(_WIDEST_NAME)
        self.setText(_as_text(self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, width)))

    @Slot()
    def fill(self) -> None:
        menu = self.entries
        roster = self._roster
        is_one = self._arrangement == ONE
        menu.clear()
        if len(roster.classes) > 1:
            for name in roster.classes:
                self._add_choice(name, is_one and name == roster.present, partial(self._show_class, name))
            menu.addSeparator()
            warning = " (reveals the answers)" if self._display.answers_hidden else ""
            for key in (SIDE_BY_SIDE, POOLED):
                self._add_choice(
                    ARRANGEMENTS[key] + warning, key == self._arrangement, partial(self._show_all, key)
                )
            menu.addSeparator()
        menu.addAction("New class…", self.add_class)
        if is_one:
            menu.addAction(f"Rename {_as_text(roster.present)}…", self._rename)
            menu.addAction(f"Delete {_as_text(roster.present)}…", self._delete)
        if is_one and (others := self._other_rules()):
            menu.addSeparator()
            menu.addAction("This class also has results under:").setEnabled(False)
            for settings in others:
                rules = textwrap.shorten(settings.describe(), 130, placeholder="…")
                menu.addAction(rules, partial(self._commands.use_rules, settings))

    def _show_all(self, arrangement: str) -> None:
        self._choices.choose(CLASSES, arrangement)
        self._display.show_answers.set(True)

    def _show_class(self, name: str) -> None:
        self._choices.choose(CLASSES, ONE)
        self._roster.show(self._roster.classes, name)
        self._roster.turn()

    def _add_choice(self, title: str, is_chosen: bool, choose: Callable[[], None]) -> None:
        action = self.entries.addAction(_as_text(title), choose)
        action.setCheckable(True)
        action.setChecked(is_chosen)

    def _other_rules(self) -> list[Settings]:
        """Return the other rules under which the present class has work."""
        now = self._editor.game.settings
        found = []
        for key in self._editor.played.work:
            with suppress(ValueError, TypeError):  # a file that was edited by hand may have any key
                if key != now.rules_key:
                    found.append(now.read(json.loads(key)))
        return found

    def _ask_name(self, title: str, name: str, own: str = "") -> str:
        """Ask for a class's name until it can be used, and return it, or no text if the person gives up."""
        prompt = "The class's name:"
        while True:
            name, accepted = QInputDialog.getText(self, title, prompt, text=name)
            try:
                return self._roster.checked_name(name, own) if accepted else ""
            except InputError as error:
                prompt = f"That will not do: {error}."

    def add_class(self) -> None:
        if name := self._ask_name("New class", f"Class {len(self._roster.classes) + 1}"):
            # Undo leaves this alone, since it would put the last class's results before the new one.
            self._roster.show({**self._roster.classes, name: {}})
            self._choices.choose(CLASS_VIEW, "guess")
            self._show_class(name)

    def _rename(self) -> None:
        if name := self._ask_name("Rename class", self._roster.present, own=self._roster.present):
            self._roster.rename(name)

    def _delete(self) -> None:
        question = (
            f"Delete {quoted(self._roster.present)}, with its guesses, results and scores in every game?"
            "\n\nIts runs will stay under Recent runs."
        )
        ask(self, Question(question, {"&Delete": self._editor.delete_class}))
