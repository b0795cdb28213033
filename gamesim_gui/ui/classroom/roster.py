"""The window's classes and the one that is being taught, which every tab shares, and their steps of Undo."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from gamesim_gui.classroom.classes import (
    FIRST_CLASS,
    LONGEST_CLASS_NAME,
    NO_CLASSES,
    Classes,
    ClassGame,
    SchoolClass,
    unused_name,
)
from gamesim_gui.text.errors import InputError

T = TypeVar("T")


@dataclass(eq=False)
class _Identity:
    """A class as Undo knows it: the same after a rename, and never a later class that takes its name."""

    name: str


class _Moment(NamedTuple):
    classes: Mapping[_Identity, SchoolClass]
    present: _Identity


class ClassRoster(QObject):
    changed = Signal()
    turned = Signal(str)
    """Emitted with the last class's name, when the lesson has passed from it to the present class."""

    def __init__(self, parent: QObject, classes: Classes, present: str) -> None:
        super().__init__(parent)
        self.classes = NO_CLASSES
        self.present = FIRST_CLASS
        self._identities: dict[str, _Identity] = {}
        self.show(classes, present)
        self._taught = [self.moment.present]
        """The classes that the lesson has passed through, with the one that it is with last."""

    @property
    def previous(self) -> str:
        """The name of the latest class to be taught, other than the one on show, or else no name."""
        others = self.moment.classes.keys() - {self.moment.present}
        return next((each.name for each in reversed(self._taught) if each in others), "")

    @property
    def moment(self) -> _Moment:
        classes = {self._identities[name]: each for name, each in self.classes.items()}
        return _Moment(classes, self._identities[self.present])

    def show(self, classes: Classes, present: str = "") -> None:
        """Replace the classes, and show the one named `present` or else the one that is on show."""
        staying = {name: each for name, each in self._identities.items() if name in classes}
        classes = classes or NO_CLASSES
        self._identities = {name: _Identity(name) for name in classes} | staying
        present = next(name for name in (present, self.present, *classes) if name in classes)
        if (classes, present) != (self.classes, self.present):
            self.classes = classes
            self.present = present
            self.changed.emit()

    def turn(self) -> None:
        """Pass the lesson to the class on show. Opening a class's results shows it, and does not do this."""
        last = self._taught[-1]
        if last is not self.moment.present:
            self._taught.append(self.moment.present)
            self.turned.emit(last.name)

    def go_to(self, moment: _Moment) -> None:
        """Show the classes of a moment. One that comes back to find its name taken gets another."""
        here = [each for each in moment.classes if each in self._identities.values()]
        taken = {each.name.casefold() for each in here}
        for identity in moment.classes:
            if identity not in here and identity.name.casefold() in taken:
                identity.name = unused_name(self.classes, f"{identity.name} (restored)")
        self._identities = {each.name: each for each in moment.classes}
        present = moment.present.name if moment.present in moment.classes else ""
        self.show({identity.name: each for identity, each in moment.classes.items()}, present)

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
        moment = self.moment
        moment.present.name = name
        self.go_to(moment)


@dataclass(frozen=True)
class ClassStep:
    """A step of Undo that takes back one change to the classes, and leaves alone whatever was done since."""

    roster: ClassRoster
    before: _Moment
    after: _Moment

    def revert(self) -> "ClassStep | None":
        old = self.before.classes
        new = self.after.classes
        now = self.roster.moment
        edited = [identity for identity in old if old[identity] != new.get(identity)]
        if old.keys() == new.keys() and len(edited) == 1 and now.present not in edited:
            return None  # an edit to one class waits until that class is on show again
        classes = {}
        for identity in {**old, **now.classes}:
            if identity in new and identity not in now.classes:
                continue  # another tab has deleted it since
            reverted = _reverted(*(each.get(identity, {}) for each in (old, new, now.classes)))
            # A class that the change made goes with it, unless another tab has used it since.
            if reverted or identity in old or identity not in new:
                classes[identity] = reverted
        if classes == now.classes:
            return None
        for identity in new.keys() - now.classes.keys():
            if new[identity] != old.get(identity, {}):  # half a step would put the other half out of reach
                raise InputError(f"that change was also to {identity.name}, which another tab has deleted")
        has_turned_since = now.present is not self.after.present and now.present in classes
        self.roster.go_to(_Moment(classes, now.present if has_turned_since else self.before.present))
        return ClassStep(self.roster, now, self.roster.moment)


def _reverted(old: SchoolClass, new: SchoolClass, latest: SchoolClass) -> SchoolClass:
    records = {}
    for game in {**old, **latest}:
        was, became, now = (each.get(game, ClassGame()) for each in (old, new, latest))
        records[game] = ClassGame(
            work=_put_back(was.work, became.work, now.work),
            scores=_put_back(was.scores, became.scores, now.scores),
        )
    return {game: record for game, record in records.items() if not record.is_empty}


def _put_back(old: Mapping[str, T], new: Mapping[str, T], latest: Mapping[str, T]) -> dict[str, T]:
    """Return the latest entries, with each that is still as it is in `new` put back as it was in `old`."""
    sources = {key: old if latest.get(key) == new.get(key) else latest for key in {**old, **latest}}
    return {key: source[key] for key, source in sources.items() if key in source}
