"""A verdict says whether a trace, which is a program's own narration of its games, keeps to the rules."""

from dataclasses import dataclass, replace
from html import escape

from gamesim_gui.engine.model import Model
from gamesim_gui.engine.replay import play_from
from gamesim_gui.engine.trial import Trial
from gamesim_gui.text import words

_LONGEST_QUOTED = 80


@dataclass(frozen=True)
class Fault:
    line: int
    game: int
    """The faulty game's place in the trace, from 1, or 0 for a fault of all the games together."""
    points: int
    """How many points of the game were right before the fault."""
    expected: str
    reason: str
    mistake: str = ""
    """A known mistake that explains the fault, if there is one."""
    incomplete: bool = False
    """True if something is missing from the trace, rather than wrong."""
    said: str = ""


@dataclass(frozen=True)
class Verdict:
    games: int
    fault: Fault | None
    choices: bytes
    """The choices, taken from the trace's winners, that replay the faulty game or else the first."""

    @property
    def verdict(self) -> str:
        if self.fault is None:
            return "legal"
        return "incomplete" if self.fault.incomplete else "wrong"

    @property
    def feedback(self) -> str:
        return f"The trace is {self}" + ("" if self.fault else ".")

    def __repr__(self) -> str:
        return f"<Verdict: {self}>"

    def _repr_html_(self) -> str:
        return f"<p>The trace is {escape(str(self))}</p>"

    def __str__(self) -> str:
        if (fault := self.fault) is None:
            return f"legal ({words.counted(self.games, 'game')})"
        game = f" (game {fault.game:,} of {self.games:,})" if self.games > 1 and fault.game else ""
        mistake = f" Likely mistake: {fault.mistake}." if fault.mistake else ""
        return (
            f"{self.verdict} at line {fault.line}{game}: expected {fault.expected}; {fault.reason}.{mistake}"
        )


def checked_trial(game: Model, verdict: Verdict) -> tuple[Trial, int]:
    """Return the checked game as it should have gone, and the step at which its trace went wrong."""
    fault = verdict.fault
    trial = play_from(game, 0, 0, (fault and fault.game) or 1, verdict.choices)
    if not (fault and fault.game):
        return trial, 0
    steps = list(trial.steps)
    reached = (
        at for at, step in enumerate(steps) if step.made >= fault.points and fault.expected in step.text
    )
    at = next(reached, len(steps) - 1)
    caption = f"Line {fault.line} says “{fault.said[:_LONGEST_QUOTED]}”. It should be: {fault.expected}."
    lines = steps[at].text.split("\n")
    faulty = lines.index(fault.expected) if fault.expected in lines else None
    note = f"not as in line {fault.line}"
    steps[at] = steps[at]._replace(
        narration=steps[at].narration._replace(caption=caption, note=note, faulty_line=faulty)
    )
    return replace(trial, steps=tuple(steps)), at
