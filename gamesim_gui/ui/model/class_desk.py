"""This module makes a tab's changes to the teacher's classes, under that tab's game and rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from pydantic import JsonValue

from gamesim_gui.analysis.classes import (
    LONGEST_CELL,
    MAX_CLASS_ROWS,
    Classes,
    ClassGame,
    ClassWork,
    with_game,
    with_work,
    work_of,
)
from gamesim_gui.files.class_merge import with_opened
from gamesim_gui.files.saved_run import SavedFile
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.model.classroom import NO_CLASSES, Classroom
from gamesim_gui.ui.model.history import History
from gamesim_gui.ui.model.session import Session

RowsByStream: TypeAlias = Mapping[int, Sequence[Sequence[str]]]


class ClassDesk:
    """A class desk adds, deletes and edits the teacher's classes on behalf of one tab.

    The tab's Undo can take back each change, except a game that was played by hand.
    """

    def __init__(self, room: Classroom, session: Session, history: History) -> None:
        self.room = room
        self._session = session
        self._history = history

    @property
    def played(self) -> ClassGame:
        """This is all that the present class has done in this tab's game."""
        return self.room.classes[self.room.present].get(self._session.game.name, ClassGame())

    def _change(self, classes: Classes, present: str = "") -> None:
        if step := self.room.change(classes, present):
            self._history.record(step)

    def add_class(self, name: str) -> None:
        self._change({**self.room.classes, name: {}}, name)

    def delete_class(self) -> None:
        self._change({name: each for name, each in self.room.classes.items() if name != self.room.present})

    def set_work(self, work: ClassWork) -> None:
        self._change(with_work(self.room.classes, self.room.present, self._session.game, work))

    def set_scores(self, scores: Mapping[str, JsonValue], undoable: bool) -> None:
        played = self.played.model_copy(update={"scores": scores})
        classes = with_game(self.room.classes, self.room.present, self._session.game.name, played)
        if undoable:
            self._change(classes)
        else:
            self.room.show(classes)

    def rows_held(self, name: str, rows: RowsByStream, source: str) -> set[tuple[int, int]]:
        """Find which of `rows` the named class already has, and return each as (stream, row index).

        A row with no name is compared as if it were named `source`.
        """
        game = self._session.game
        found = set()
        work = work_of(self.room.classes.get(name, {}), game)
        for stream, more in rows.items():
            held = Counter((row[0] or source, *row[1:]) for row in work.rows_of(game, stream) if row)
            for at, row in enumerate(ClassWork().with_rows(game, stream, more).rows_of(game, stream)):
                if row and held[named := (row[0] or source, *row[1:])]:
                    held[named] -= 1
                    found.add((stream, at))
        return found

    def add_rows(self, rows_by_class: Mapping[str, RowsByStream]) -> None:
        """Add rows under those that some classes have, and show the first of those classes.

        It raises InputError, and adds nothing, if a grid or a cell would be too large.
        """
        game = self._session.game
        classes = self._beside(*rows_by_class)
        for name, rows in rows_by_class.items():
            work = work_of(classes.get(name, {}), game)
            for stream, more in rows.items():
                if len(grid := [*work.rows_of(game, stream), *more]) > MAX_CLASS_ROWS:
                    raise InputError(f"the grid would have {len(grid):,} rows, and holds {MAX_CLASS_ROWS:,}")
                if any(len(cell) > LONGEST_CELL for row in more for cell in row):
                    raise InputError(f"a cell holds at most {LONGEST_CELL} characters")
                work = work.with_rows(game, stream, grid)
            classes = with_work(classes, name, game, work)
        self._change(classes, next(iter(rows_by_class)))

    def open_classes(self, saved: SavedFile, source: str) -> list[str]:
        """Add a file's classes and show the one that it had on show. Return the names of any new ones."""
        if not (opened := saved.played):
            return []
        before = self._beside(*opened)
        classes, names = with_opened(before, opened, saved.run.game.name, source)
        self._change(classes, names.get(saved.present_class) or next(iter(names.values())))
        return [name for name in classes if before and name not in before]

    def _beside(self, *names: str) -> Classes:
        """Return the existing classes to keep when classes with these names are added.

        The empty class that a teacher starts with is dropped, unless it is one of those named.
        """
        is_untouched = self.room.classes == NO_CLASSES and self.room.present not in names
        return {} if is_untouched else self.room.classes
