"""The classroom holds the window's classes, and says which is being taught. Every tab shares it."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from gamesim_gui.analysis.classes import FIRST_CLASS, LONGEST_CLASS_NAME, Classes
from gamesim_gui.files.class_merge import merged
from gamesim_gui.text.errors import InputError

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

    def change(self, classes: Classes, present: str = "") -> "ClassStep | None":
        """Replace the classes, and return the step for Undo if anything is different."""
        before = _Moment(self.classes, self.present)
        self.show(classes, present)
        if self.classes == before.classes:
            return None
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
    """This step of Undo takes back one change to the classes, and leaves alone what other tabs did since."""

    room: Classroom
    before: _Moment
    after: _Moment

    def revert(self) -> "ClassStep":
        self.room.show(
            merged(self.after.classes, self.before.classes, self.room.classes), self.before.present
        )
        return ClassStep(self.room, self.after, self.before)
