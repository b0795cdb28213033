"""A game says here how other people's results for it are read and judged."""

from collections.abc import Callable, Mapping, Sequence
from threading import Event
from typing import NamedTuple

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.rules.phases import Rules
from gamesim_gui.report.verdict import Verdict
from gamesim_gui.report.vocabulary import Vocabulary
from gamesim_gui.report.wording import WordedModel


class Mistake(NamedTuple):
    """A mistake is a way for a program to go wrong: it plays another game, or it miscounts this one."""

    game: WordedModel
    miscount: Callable[[Floats], Floats] | None = None
    """This function turns the game's odds into those that the program would print."""
    is_usual: bool = True
    """If this is true, a passing verdict warns when its sample was too small to rule out this mistake."""
    is_like_a_misreading: bool = False
    """This is true if misreading correct results would look like this mistake, as with swapped labels."""


class Grading(NamedTuple):
    """Grading holds a game's words, known mistakes and trace checker, for judging other people's results."""

    vocabulary_type: type[Vocabulary] = Vocabulary
    mistakes: Callable[[], Mapping[str, Mistake]] = dict
    """This function returns the usual mistakes, each under the words that describe it."""
    check_trace: Callable[[str, Event | None], Verdict] | None = None
    """This function judges a program's narration of its trials, or raises InputError if it is unclear."""
    trace_obeys: Callable[[Model, str], bool] | None = None
    """Says whether a trace that has been checked keeps to another game's rules too."""
    assignment: str = ""
    """A paragraph that tells students what to simulate, and how to print it as a clean table."""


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
