"""A tab's changes to the teacher's classes, under that tab's game and rules."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, TypeAlias

from pydantic import JsonValue

from gamesim_gui.classroom.classes import (
    LONGEST_CELL,
    MAX_CLASS_ROWS,
    NO_CLASSES,
    Classes,
    ClassGame,
    ClassWork,
    StudentRows,
    record_of,
    unused_name,
    with_game,
    with_work,
    work_of,
)
from gamesim_gui.files.saved_run import SavedFile
from gamesim_gui.report.game import Game
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted
from gamesim_gui.ui.classroom.roster import ClassRoster, ClassStep
from gamesim_gui.ui.kit.prompts import Question
from gamesim_gui.ui.model.display import Display
from gamesim_gui.ui.model.history import History
from gamesim_gui.ui.model.session import Session

RowsByStream: TypeAlias = Mapping[int, Sequence[Sequence[str]]]


class ClassEditor:
    """A class editor deletes and edits the teacher's classes on behalf of one tab.

    The tab's Undo can take back each change, except a game that was played by hand.
    """

    def __init__(self, roster: ClassRoster, session: Session, display: Display, history: History) -> None:
        self.roster = roster
        self._session = session
        self.display = display
        self._history = history

    @property
    def game(self) -> Game:
        return self._session.game

    @property
    def played(self) -> ClassGame:
        """All that the present class has done in this tab's game."""
        return record_of(self.roster.classes, self.roster.present, self.game.name)

    def _change(self, classes: Classes, present: str = "") -> None:
        before = self.roster.moment
        self.roster.show(classes, present)
        if self.roster.moment.classes != before.classes:
            self._history.record(ClassStep(self.roster, before, self.roster.moment))

    def delete_class(self) -> None:
        """Delete the class on show, and go back to the one that was taught before it."""
        roster = self.roster
        others = {name: each for name, each in roster.classes.items() if name != roster.present}
        self._change(others, roster.previous)
        roster.turn()

    def set_work(self, work: ClassWork) -> None:
        """Replace the present class's guesses and rows, and hide the answers when its first guess is in."""
        roster = self.roster
        before = work_of(roster.classes[roster.present], self.game)
        if any(work.guesses.values()) and not any(before.guesses.values()):
            self.display.show_answers.set(False)
        self._change(with_work(roster.classes, roster.present, self.game, work))

    def set_scores(self, scores: Mapping[str, JsonValue], undoable: bool) -> None:
        played = self.played.with_scores(scores)
        classes = with_game(self.roster.classes, self.roster.present, self.game.name, played)
        if undoable:
            self._change(classes)
        else:
            self.roster.show(classes)

    def rows_of(self, name: str, stream: int) -> StudentRows:
        game = self.game
        return work_of(self.roster.classes.get(name, {}), game).rows_of(game, stream)

    def add_rows(self, name: str, rows: RowsByStream, replace: bool) -> None:
        """Add rows under those that a class has in each of their streams, or in their place, and show it.

        Raise InputError, and add nothing, if a grid or a cell would be too large.
        """
        game = self.game
        classes = self._beside(name)
        work = work_of(classes.get(name, {}), game)
        for stream, more in rows.items():
            grid = more if replace else [*work.rows_of(game, stream), *more]
            if len(grid) > MAX_CLASS_ROWS:
                raise InputError(f"the grid would have {len(grid):,} rows, and holds {MAX_CLASS_ROWS:,}")
            if any(len(cell) > LONGEST_CELL for row in more for cell in row):
                raise InputError(f"a cell holds at most {LONGEST_CELL} characters")
            work = work.with_rows(game, stream, grid)
        self._change(with_work(classes, name, game, work), name)

    def namesake(self, name: str) -> str:
        """Return the class that has this name in any letter case, or else the name itself."""
        return next((other for other in self.roster.classes if other.casefold() == name.casefold()), name)

    def has_results(self, name: str) -> bool:
        return not record_of(self.roster.classes, name, self.game.name).is_empty

    def open_classes(
        self, saved: SavedFile, source: str, if_taken: Literal["mine", "theirs", "both"]
    ) -> None:
        """Add a file's classes, and show the one that it had on show.

        `if_taken` says whose results to keep where the class of that name has some. With both, the file's
        class is named after its `source`.
        """
        classes = self._beside(*saved.played)
        shown = ""
        for name, record in saved.played.items():
            own_name = self.namesake(name)
            if self.has_results(own_name) and if_taken == "mine":
                continue
            if self.has_results(own_name) and if_taken == "both":
                own_name = unused_name(classes, f"{name} ({source})")
            classes = with_game(classes, own_name, saved.run.game.name, record)
            if not shown or name == saved.present_class:
                shown = own_name
        self._change(classes, shown)

    def _beside(self, *names: str) -> Classes:
        """Return the existing classes to keep when classes with these names are added.

        The empty class that a teacher starts with is dropped, unless it is one of those named.
        """
        is_untouched = self.roster.classes == NO_CLASSES and self.roster.present not in names
        return {} if is_untouched else self.roster.classes


def including_classes(saved: SavedFile, save: Callable[[SavedFile], None]) -> Question | None:
    """Return the question of whether to `save` a run with its classes, or None if they have no rows."""
    if not any(work.rows for record in saved.played.values() for work in record.work.values()):
        return None
    text = (
        f"Include the results of {words.some(list(saved.played))}?\n\n"
        "Whoever gets the file would see every student's name and row."
    )
    answers = {
        "&Leave out": partial(save, saved._replace(classes={})),
        "&Include": partial(save, saved),
    }
    return Question(text, answers, default="&Leave out")


def adding_classes(editor: ClassEditor, saved: SavedFile, source: str) -> Question:
    """Return the question of whether to add the classes of a file whose name is `source`."""
    add = partial(editor.open_classes, saved, source)
    holds = f"The file {quoted(source)} has results from {words.some(list(saved.played))}."
    names = [editor.namesake(name) for name in saved.played]
    taken = [name for name in names if editor.has_results(name)]
    if not taken:
        joined = [name for name in names if editor.roster.classes.get(name)]
        joining = f" They will join your own {words.some(joined)}." if joined else ""
        return Question(
            f"{holds}\n\nAdd them to your classes?{joining}", {"&Add": partial(add, "both")}, "&Add"
        )
    text = (
        f"{holds}\n\nYou already have {words.some(taken)}. Keep your {saved.run.game.title} results, replace"
        " them with the file's, or keep both?"
    )
    if len(taken) < len(saved.played):
        text += " The file's other classes are added in each case."
    answers = {
        "Keep &mine": partial(add, "mine"),
        "&Replace": partial(add, "theirs"),
        "Keep &both": partial(add, "both"),
    }
    return Question(text, answers, default="Keep &mine")
