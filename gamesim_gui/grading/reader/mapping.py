"""Reading counts that Python hands over as a mapping or a Series."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

from gamesim_gui.classroom.vocabulary.lexicon import Label
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.classroom.vocabulary.tokens import Number, numbers_in, tokens_of
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.naming import parts_of
from gamesim_gui.grading.reader.phrases import Phrase
from gamesim_gui.grading.reading import Problem
from gamesim_gui.text.typed import write_number


def enter_mapping(counts: Mapping[Any, Any], column: str, ledger: Ledger) -> None:
    """Add a mapping of outcomes to counts to the ledger. `column` says what the keys are, as in `prize`."""
    template = ledger.vocabulary.trial_columns.get(column)
    for place, (key, count) in enumerate(counts.items(), 1):
        keys = key if isinstance(key, tuple) else (key,)
        if not template and all(isinstance(each, Real) and float(each).is_integer() for each in keys):
            outcome = Outcome(keys=tuple(map(int, keys)))
        else:
            outcome = _outcome((template or "{}").format(" ".join(map(str, keys))), ledger)
        if outcome and isinstance(count, Real):
            number = Number(place, 0, write_number(float(count)), float(count), 1e-9)
            ledger.enter([number])
            ledger.quantities.append(Quantity(number, outcome, Label(outcome, "hits").role_of(number)))
        else:
            ledger.problems.append(Problem(None, f"{key!r}: {count!r} is not an outcome with its count"))


def _outcome(name: str, ledger: Ledger) -> Outcome:
    """Return the outcome that a name such as `Team 3` means, or an empty one if it has a stray number."""
    tokens = tokens_of(name)
    numbers = numbers_in(tokens)
    parts = parts_of(tokens, ledger, numbers if len(numbers) == 1 else ())
    outcome = Phrase(parts).label(Ledger(ledger.lexicon, ledger.doubts)).outcome
    return Outcome() if numbers_in(parts) else outcome
