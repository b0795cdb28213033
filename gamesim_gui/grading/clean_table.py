"""This module reads and writes clean tables, which are CSV with the columns `outcome`, `count` and `of`.

A reading is written as such a table, for a person to correct. Nothing is inferred when it is read back. A
Python mapping of outcomes to counts is read here too.
"""

import csv
import io
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from numbers import Real
from typing import Any

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.grading.doubts import Problem
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.lexicon import Label, spelling
from gamesim_gui.grading.reader.naming import parts_of
from gamesim_gui.grading.reader.phrases import Phrase
from gamesim_gui.grading.reader.reading import Reading
from gamesim_gui.grading.reader.results import Result
from gamesim_gui.grading.reader.tokens import SPACE, Number, numbers_in, tokens_of
from gamesim_gui.report.vocabulary import Outcome, Vocabulary
from gamesim_gui.text.cells import likeliest_separator, split_cells
from gamesim_gui.text.typed import quoted, write_number

TITLES = ("outcome", "count", "of")
_OWN_TITLES = ("name", "hits", "of")
_LISTING = "above average only"
"""A row with this name says that the rows under it list only the outcomes with above-average counts."""


def rows_of(reading: Reading, vocabulary: Vocabulary) -> list[Sequence[str]]:
    """Return what was read from a file as (outcome, count, trials) rows, with a blank row between runs."""
    game = vocabulary.game
    rows: list[Sequence[str]] = []
    for run, results in reading.found:
        if run.is_listing:
            rows.append((_LISTING, "", ""))
        elif rows:
            rows.append(("", "", ""))
        rows += [
            (_name(each, vocabulary), _count_cell(each), write_number(each.of) if each.of else "")
            for each in results
        ]
    for count in (count for tally in reading.tallies if not rows for count in tally.counts):
        rows.append((vocabulary.clean_name(count.measure), write_number(count.hits), str(count.of)))
    stream = reading.doubts.hints.stream
    usual = game.measures.class_rates(game.middle_stream if stream is None else stream).values()
    return rows or [(vocabulary.clean_name(rate), "", "") for rate in usual]


def _name(result: Result, vocabulary: Vocabulary) -> str:
    if result.measure:
        return vocabulary.clean_name(result.measure)
    outcome = result.outcome
    prize = "" if outcome.prize is None else f"${write_number(outcome.prize)}"
    return " ".join(filter(None, [outcome.subject, "-".join(map(str, outcome.keys)), prize]))


def _count_cell(result: Result) -> str:
    """Write a result for the count column: as its count, or else as a mean or a per cent."""
    if result.count or not result.share:
        return f"{'$' * result.numbers[0].money}{write_number(result.numbers[0].value)}"
    is_a_mean = isinstance(result.measure, Mean) or result.share.value > 1
    scale = 1 if is_a_mean else 100
    decimals = max(0, round(-math.log10(result.share.step * scale)))
    digits = f"{result.share.value * scale:.{decimals}f}"
    return f"mean {digits}" if is_a_mean else f"{digits}%"


def clean_text(rows: Sequence[Sequence[str]]) -> str:
    """Write rows as CSV text under the titles `outcome,count,of`, so that the first row is on line 2."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([TITLES, *rows])
    return out.getvalue()


def clean_rows(text: str) -> list[list[str]] | None:
    """Return the three cells of each row, if a text is a clean table or GameSim's own CSV."""
    first = text[:200].lower().partition("\n")[0]
    separator = likeliest_separator(first)
    titles = tuple(split_cells(first, separator)[0])
    if titles[:3] != _OWN_TITLES and tuple(filter(None, titles)) != TITLES:
        return None
    rows = split_cells(text, separator)[1:]
    return None if any(any(row[len(titles) :]) for row in rows) else [[*row, "", ""][:3] for row in rows]


def enter_rows(rows: Sequence[Sequence[str]], ledger: Ledger) -> None:
    """Add the numbers of (outcome, count, trials) rows to the ledger.

    A name that is exactly a rate's, such as `stay`, means that rate, whatever else the word may mean.
    """
    measures = _exact_names(ledger.vocabulary)
    for line, (name, count, of) in enumerate(rows, 2):
        if name.lower() == _LISTING or not (name or count or of):
            ledger.new_runs[line] = bool(name)
            continue
        exact = measures.get(spelling(tokens_of(name)))
        outcome = Outcome(name=exact) if exact else _outcome(name, ledger)
        result, total = ([token for token in tokens_of(cell, line) if token != SPACE] for cell in (count, of))
        is_a_mean = result[:1] == ["mean"]
        if name and not outcome:
            cause = f"{quoted(name)} is not an outcome of this game"
        elif len(result) != 1 + is_a_mean or not isinstance(number := result[-1], Number):
            cause = f"{quoted(count)} is not a count or a share" if count else f"{quoted(name)} has no count"
        elif len(total) > 1 or total != numbers_in(total):
            cause = f"{quoted(of)} is not a number of trials"
        else:
            role = "mean" if is_a_mean else Label(outcome, "hits").role_of(number)
            is_a_sum = role != "mean" and isinstance(
                ledger.vocabulary.game.measures.by_name.get(outcome.name), Mean
            )
            trials = next(iter(numbers_in(total)), None)
            ledger.enter(filter(None, [number, trials]))
            ledger.quantities.append(Quantity(number, outcome, "sum" if is_a_sum else role, trials))
            continue
        ledger.problems.append(Problem.at(line, cause))


@lru_cache(maxsize=8)
def _exact_names(vocabulary: Vocabulary) -> Mapping[tuple[str | float, ...], str]:
    """Map the `spelling` of each measure's name to that name, even if it is an everyday word."""
    return {spelling(tokens_of(name)): name for name in vocabulary.game.measures.by_name}


def enter_mapping(counts: Mapping[Any, Any], column: str, ledger: Ledger) -> None:
    """Add a mapping of outcomes to counts to the ledger. `column` says what the keys are, as in `prize`."""
    ledger.quantities += _quantities_of_mapping(counts, ledger.vocabulary.trial_columns.get(column), ledger)


def _quantities_of_mapping(
    counts: Mapping[Any, Any], template: str | None, ledger: Ledger
) -> Iterator[Quantity]:
    for place, (key, count) in enumerate(counts.items(), 1):
        keys = key if isinstance(key, tuple) else (key,)
        if not template and all(isinstance(each, Real) and float(each).is_integer() for each in keys):
            outcome = Outcome(keys=tuple(map(int, keys)))
        else:
            outcome = _outcome((template or "{}").format(" ".join(map(str, keys))), ledger)
        if outcome and isinstance(count, Real):
            number = Number(place, 0, write_number(float(count)), float(count), 1e-9)
            ledger.enter([number])
            yield Quantity(number, outcome, Label(outcome, "hits").role_of(number))
        else:
            ledger.problems.append(Problem(None, f"{key!r}: {count!r} is not an outcome with its count"))


def _outcome(name: str, ledger: Ledger) -> Outcome:
    """Return the outcome that a name such as `Team 3` means, or an empty one if it has a stray number."""
    tokens = tokens_of(name)
    numbers = numbers_in(tokens)
    parts = parts_of(tokens, ledger, numbers if len(numbers) == 1 else ())
    outcome = Phrase(parts).label(Ledger(ledger.lexicon, ledger.doubts)).outcome
    return Outcome() if numbers_in(parts) else outcome
