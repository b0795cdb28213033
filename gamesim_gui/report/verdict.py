"""The verdict on a trace: somebody's own narration of their games."""

from dataclasses import dataclass, replace
from html import escape

from gamesim_gui.engine.model import Model
from gamesim_gui.engine.replay import play_from
from gamesim_gui.engine.trial import Step, Trial
from gamesim_gui.text import words


@dataclass(frozen=True)
class Fault:
    line: int
    game: int
    """Its place in the trace, from 1. It is 0 for a fault of all the games together."""
    points: int
    """How many points of the game were right."""
    expected: str
    reason: str
    mistake: str = ""
    """A known mistake that explains it."""
    incomplete: bool = False
    """Something is missing, rather than wrong."""


@dataclass(frozen=True)
class Verdict:
    games: int
    fault: Fault | None
    choices: bytes
    """Of the faulty game, or else the first, as far as it is right."""

    @property
    def verdict(self) -> str:
        return "legal" if self.fault is None else "incomplete" if self.fault.incomplete else "wrong"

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


def checked_trial(game: Model, verdict: Verdict) -> Trial:
    """The checked game as far as it is right, with the verdict as its last step."""
    trial = play_from(game, 0, 0, (verdict.fault and verdict.fault.game) or 1, verdict.choices)
    steps = [step for step in trial.steps if step.made <= len(verdict.choices)]
    text = f"The trace is {verdict}"
    caption = f"The trace is right up to here, before line {verdict.fault.line}." if verdict.fault else text
    last = Step(text, steps[-1].narration._replace(caption=caption, note="", options=()), steps[-1].made)
    return replace(trial, steps=(*steps, last))
