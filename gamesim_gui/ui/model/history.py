"""The steps that a tab's Undo and Redo take."""

from typing import Protocol


class UndoStep(Protocol):
    """Knows how to take back one change."""

    def revert(self) -> "UndoStep | None":
        """Take the change back and return the step that would make it again, or None if nothing changed.

        Raise InputError, and change nothing, if only a part of it can be taken back.
        """


class History:
    def __init__(self) -> None:
        self._undoable: list[UndoStep] = []
        self._redoable: list[UndoStep] = []

    def record(self, step: UndoStep) -> None:
        """Add a change that has just been made. What was undone before it can no longer be redone."""
        self._undoable.append(step)
        self._redoable.clear()

    def forget(self, kinds: tuple[type, ...]) -> None:
        for steps in (self._undoable, self._redoable):
            steps[:] = [step for step in steps if not isinstance(step, kinds)]

    def undo(self) -> bool:
        """Take back the latest change, and say whether there was one."""
        return _revert_latest(self._undoable, self._redoable)

    def redo(self) -> bool:
        """Make the latest change that was undone again, and say whether there was one."""
        return _revert_latest(self._redoable, self._undoable)


def _revert_latest(steps: list[UndoStep], opposites: list[UndoStep]) -> bool:
    """Revert the latest step that can be. One for another class keeps its place until that is back."""
    for at in reversed(range(len(steps))):
        if opposite := steps[at].revert():
            del steps[at]
            opposites.append(opposite)
            return True
    return False
