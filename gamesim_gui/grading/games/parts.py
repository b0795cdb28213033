"""The parts that each game's grading is made of."""

from collections.abc import Callable, Collection, Mapping, Sequence
from threading import Event
from typing import NamedTuple

from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.rules.phases import Rules
from gamesim_gui.grading.trace_verdict import Verdict
from gamesim_gui.report.wording import WordedModel


class Mistake(NamedTuple):
    """A way for a program to go wrong: it plays another game, or it miscounts this one."""

    game: WordedModel
    miscount: Callable[[Floats], Floats] | None = None
    """Turns the game's odds into those that the program would print."""
    is_usual: bool = True
    """True if a passing verdict should warn when its sample was too small to rule the mistake out."""
    is_like_a_misreading: bool = False
    """True if misreading correct results would look like the mistake, as with swapped labels."""


class Narrated(NamedTuple):
    """The trials that a text tells one by one, in a game's own notation such as Plinko's `LRRL`."""

    lines: Collection[int] = ()
    """The indexes of the lines that tell them."""
    outcomes: Sequence[Outcome] = ()


class Grading(NamedTuple):
    """All that is particular to one game in judging other people's results."""

    mistakes: Callable[[], Mapping[str, Mistake]] = dict
    """Returns the usual mistakes, each under the words that describe it."""
    assignment: str = ""
    """A paragraph that tells students what to simulate, and how to print it as a clean table."""
    narrated: Callable[[str, int | None], Narrated] = lambda text, stream: Narrated()
    check_trace: Callable[[str, Event | None], Verdict] | None = None
    """Judges a program's narration of its trials, or raises InputError if it is unclear."""
    trace_obeys: Callable[[Model, str], bool] | None = None
    """Says whether a trace that has been checked keeps to another game's rules too."""


def table_request(rows: str, example: str) -> str:
    """Return the end of an assignment, which asks for a clean table with these `rows`.

    The `example` has a word for its count, so that a student who quotes it is not failed for it.
    """
    return (
        f"End your output with the line `outcome,count,of`, and then {rows}, as in `{example}`. Put no commas"
        " inside a number, and print nothing after the table. Hand in that output as a text file."
    )


def played_by(game: WordedModel, rules: Sequence[Rules]) -> WordedModel:
    """Return a copy of a game that is played by mistaken rules, which no settings of its own could give."""
    copy = type(game)(game.settings)
    vars(copy)["rules"] = rules  # where the cached property would have put its own
    return copy
