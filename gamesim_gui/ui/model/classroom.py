"""The classroom holds the window's classes, and says which is being taught. Every tab shares it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from gamesim_gui.analysis.classes import (
    FIRST_CLASS,
    LONGEST_CLASS_NAME,
    Classes,
    ClassGame,
    record_of,
    unused_name,
    with_game,
)
from gamesim_gui.text.errors import InputError

T = TypeVar("T")

NO_CLASSES: Classes = {FIRST_CLASS: {}}
"""A teacher starts with one class that has done nothing."""


@dataclass
class _Moment:
    classes: Classes
    present: str


class Classroom(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.classes = NO_CLASSES
        self.present = FIRST_CLASS
        self._moments: list[_Moment] = []
        """Undo and Redo know these states of the classes, which must follow a change of name."""

    def show(self, classes: Classes, present: str = "") -> None:
        """Replace the classes without a step for Undo, and show the one named `present`.

        By default the class that is on show stays on show.
        """
        classes = classes or NO_CLASSES
        present = next(name for name in (present, self.present, *classes) if name in classes)
        if (classes, present) != (self.classes, self.present):
            self.classes = classes
            self.present = present
            self.changed.emit()

    def change(self, classes: Classes, present: str = "") -> "ClassStep":
        """Replace the classes, and return the step for Undo."""
        before = _Moment(self.classes, self.present)
        self.show(classes, present)
        after = _Moment(self.classes, self.present)
        self._moments += [before, after]
        return ClassStep(self, before, after)

    def checked_name(self, typed: str, own: str = "") -> str:
        """Return a typed class name with its spaces tidied.

        Raise InputError if it is empty, too long, or the name of a class other than `own`.
        """
        name = " ".join(typed.split())
        if not 0 < len(name) <= LONGEST_CLASS_NAME:
            raise InputError(f"a class needs a name, of at most {LONGEST_CLASS_NAME} characters")
        if name.casefold() in (other.casefold() for other in self.classes if other != own):
            raise InputError("there is already a class of that name")
        return name

    def rename(self, name: str) -> None:
        # The names are swapped, so that Undo can still bring back a deleted class that had the new one.
        swap = {self.present: name, name: self.present}

        def renamed(classes: Classes) -> Classes:
            return {swap.get(old, old): school_class for old, school_class in classes.items()}

        for moment in self._moments:
            moment.classes = renamed(moment.classes)
            moment.present = swap.get(moment.present, moment.present)
        self.show(renamed(self.classes), name)


@dataclass(frozen=True)
class ClassStep:
    """This step of Undo takes back one change to the classes, and leaves alone whatever was done since."""

    room: Classroom
    before: _Moment
    after: _Moment

    def revert(self) -> "ClassStep":
        before = self.before.classes
        after = self.after.classes
        now = self.room.classes
        # A class that the change deleted comes back, but not one that another tab has deleted since.
        names = [name for name in {**before, **now} if name in now or name not in after]
        classes: Classes = {name: now.get(name, {}) for name in names}
        for name in names:
            aside = unused_name(now, f"{name} (restored)")
            for game in {*before.get(name, {}), *after.get(name, {})}:
                old, new, latest = (record_of(each, name, game) for each in (before, after, now))
                work, displaced_work = _put_back(old.work, new.work, latest.work)
                scores, displaced_scores = _put_back(old.scores, new.scores, latest.scores)
                classes = with_game(classes, name, game, ClassGame(work=work, scores=scores))
                if displaced_work or displaced_scores:
                    classes = with_game(
                        classes, aside, game, ClassGame(work=displaced_work, scores=displaced_scores)
                    )
        # A class that the change made goes with it, unless another tab has used it since.
        made = after.keys() - before
        kept = {name: each for name, each in classes.items() if each or name not in made}
        if kept == now:  # the change stays within reach, for when its class is back
            return ClassStep(self.room, self.after, self.before)
        return self.room.change(kept, self.before.present)


def _put_back(
    old: Mapping[str, T], new: Mapping[str, T], latest: Mapping[str, T]
) -> tuple[dict[str, T], dict[str, T]]:
    """Return the latest entries, with each that is still as it is in `new` put back as it was in `old`.

    Also return the old entries that the change removed, and whose places others have taken since.
    """
    sources = {key: old if latest.get(key) == new.get(key) else latest for key in {**old, **latest}}
    entries = {key: source[key] for key, source in sources.items() if key in source}
    return entries, {key: entry for key, entry in old.items() if key not in new and entries[key] != entry}
