"""The verdict on one table of counts, or on one trace."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from gamesim_gui.analysis.fit import Fit
from gamesim_gui.classroom.vocabulary.doubts import Hints
from gamesim_gui.grading.power import BlindSpots
from gamesim_gui.grading.reading import Count, Problem, Reading
from gamesim_gui.grading.trace_verdict import Verdict
from gamesim_gui.report.pages.fit import furthest_off
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError

FAULTS = frozenset(["does not fit", "wrong", "incomplete"])


class Alternative(NamedTuple):
    """An answer offered for an unclear file, such as `They are from slot E`, with its hints."""

    meaning: str
    hints: Hints


@dataclass(frozen=True)
class Judgement:
    verdict: str
    words: str
    line: int | None = None
    """The line on which the table starts, or the fault is."""
    p_value: float | None = None
    counts: Sequence[Count] = ()
    fit: Fit | None = None
    trace: Verdict | None = None
    reading: Reading | None = None
    choices: Sequence[Alternative] = ()
    feedback: str = ""
    """Words for the program's author, without the statistics."""
    brief: str = ""
    """The verdict in short, without the list of counts, for a dialog that already shows them."""
    rows: Sequence[Sequence[str]] = ()
    """What was read, as the rows of a clean table. Those of a refused file have blanks to fill in."""
    blind_spots: BlindSpots = field(default_factory=BlindSpots)
    is_partial: bool = False
    """True if rows are missing for some bins or teams, so that only the others were tested."""

    def __repr__(self) -> str:
        p_value = "" if self.p_value is None else f", {words.p_value(self.p_value)}"
        return f"<Judgement: {self.verdict}{p_value}>"

    def _repr_html_(self) -> str:
        table = furthest_off(self.fit, 5) if self.fit else None
        paragraphs = "".join(f"<p>{escape(line)}</p>" for line in self.words.splitlines())
        return paragraphs + (table._repr_html_() if table else "")

    @property
    def has_results(self) -> bool:
        """False if this is about a text in which nothing looks like a result."""
        return not self.reading or self.reading.has_results

    @property
    def read(self) -> dict[str, tuple[float, int]]:
        """Each outcome's count and trials, by name. Of runs that were not added up, it has the last."""
        return {count.measure.name: (count.hits, count.of) for count in self.counts}


def unreadable(error: InputError) -> Judgement:
    """Return the judgement on a file that an error kept from being read."""
    return Judgement(
        "unreadable", str(error), Problem.of(error).line, feedback=f"This could not be read: {error}."
    )


def worst(judgements: Sequence[Judgement]) -> Judgement:
    """Return the judgement that most needs attention: a fault, a refusal, or else the worst fit."""

    def urgency(found: Judgement) -> tuple[bool, bool, bool, float]:
        is_a_fault = found.verdict in FAULTS
        p_value = 2 if found.p_value is None else found.p_value
        return is_a_fault, is_a_fault and bool(found.trace), found.verdict == "unreadable", -p_value

    return max(judgements, key=urgency)
