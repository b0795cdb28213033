"""One trial, told step by step."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.rules.play import Move, Outcomes


class Narration(NamedTuple):
    """What is said about one step of a trial, with its scene: the plain data that the game's view draws."""

    scene: Any
    caption: str
    note: str = ""
    """A word or two for the margin of the log."""
    options: tuple[tuple[str, int], ...] = ()
    """The choices that the user may force next, each as a label and the choice's number."""
    secret: str = ""
    """Words to show instead while answers are hidden, if the step would give a secret away."""
    with_odds: Callable[[Floats], str] | None = None
    """Returns a fuller caption, for a window that has the exact odds on show."""
    faulty_line: int | None = None
    """The line of the step's text, from 0, that a checked trace got wrong. The log marks it alone."""


class Step(NamedTuple):
    text: str
    """The lines that the step adds to the log."""
    narration: Narration
    made: int
    """The number of choices made so far."""


@dataclass(frozen=True)
class Trial:
    """One play of a game, from start to end. Its first step is the opening position."""

    stream: int
    number: int
    """The trial's place in its stream, from 1."""
    choices: tuple[int, ...]
    steps: tuple[Step, ...]
    cells: tuple[int, ...]
    """The cells of the tally that the trial counts in, one for each partition."""

    @property
    def log(self) -> str:
        return "\n".join(step.text for step in self.steps if step.text)

    def __repr__(self) -> str:
        return f"<Trial {self.number:,}, of {len(self.steps)} steps: {self.log.splitlines()[-1]}>"

    def _repr_html_(self) -> str:
        return f"<pre>{escape(self.log)}</pre>"


class Narrator(ABC):
    """A narrator puts the moves of several trials into words, with one text for each trial that moves.

    An empty text adds no step to that trial's log.
    """

    def announce(self, move: Move) -> Sequence[str]:
        """Return what to say of each trial before the first move of a phase."""
        return [""] * len(move.trials)

    @abstractmethod
    def tell(self, move: Move) -> Sequence[str]:
        """Return what to say of each trial that makes a move."""

    @abstractmethod
    def conclude(self, outcomes: Outcomes) -> Sequence[str]:
        """Return the last words on every trial, which join its last step."""

    @abstractmethod
    def narration(self, trial: int) -> Narration:
        """Return a trial's scene and caption, as of the last thing said about it."""


class PlainNarrator(Narrator):
    """The narrator of a game with no words of its own. It tells each choice's number and the new state."""

    def __init__(self, noun: str, numbers: range, cell_names: Sequence[str]) -> None:
        self._titles = [f"{noun.capitalize()} {number:,}" for number in numbers]
        self._cell_names = cell_names
        self._said = ["ready"] * len(numbers)
        self._scenes: list[dict[str, Any]] = [{}] * len(numbers)

    def announce(self, move: Move) -> Sequence[str]:
        return ["" if self._scenes[trial] else self._titles[trial] for trial in move.trials.tolist()]

    def tell(self, move: Move) -> Sequence[str]:
        for at, trial in enumerate(move.trials.tolist()):
            self._scenes[trial] = {
                name: field[..., at].tolist() for name, field in move.after._asdict().items()
            }
            state = ", ".join(f"{name} {value}" for name, value in self._scenes[trial].items())
            self._said[trial] = f"step {move.step + 1} draws choice {move.choices[at]}: {state}"
        return [f"S{self._said[trial][1:]}" for trial in move.trials.tolist()]

    def conclude(self, outcomes: Outcomes) -> Sequence[str]:
        self._said = [f"it ends with {self._cell_names[cell]}" for cell in outcomes[:, 0].tolist()]
        return [f"I{said[1:]}" for said in self._said]

    def narration(self, trial: int) -> Narration:
        return Narration(self._scenes[trial], f"{self._titles[trial]}: {self._said[trial]}.")


class Playhead(NamedTuple):
    """A place in a trial, which may be part of the way from one step to the next."""

    trial: Trial
    at: float

    @property
    def scenes(self) -> tuple[Any, Any, float]:
        """The scenes before and after the playhead, and its place between them from 0 to 1."""
        step = int(self.at)
        before = self.trial.steps[step]
        after = self.trial.steps[min(step + (self.at > step), len(self.trial.steps) - 1)]
        return before.narration.scene, after.narration.scene, self.at - step or 1
