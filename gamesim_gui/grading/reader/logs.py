"""This module reads logs, which tell of one trial at a time.

A log is counted only if the file has no other results.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import TypeAlias

from gamesim_gui.analysis.class_rows import is_summary
from gamesim_gui.grading.reader.cells import Table
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.lines import PrintedLine
from gamesim_gui.grading.reader.tokens import Number, words_in
from gamesim_gui.report.vocabulary import Outcome

Trial: TypeAlias = tuple[Outcome, bool]
"""This pair is one trial of a log: the outcome that it names, such as switching, and whether that won."""

_FEWEST_TO_BE_A_LOG = 13
"""Rows that are numbered 1, 2, 3, or hold only 0 and 1, are read as single trials if there are this many.

Fewer may be a table of counts.
"""


def log_lines(lines: Sequence[PrintedLine], ledger: Ledger) -> list[PrintedLine]:
    """Return the lines that each report one trial, as `Game 3: door 2` does.

    Their first number counts the trials, and the others are no more than a team, bin, door or prize.
    """
    vocabulary = ledger.vocabulary
    groups = defaultdict[object, list[PrintedLine]](list)
    numbered = [line for line in lines if line.numbers and line.numbers[0].whole]
    for line in numbered:
        opening = " ".join(words_in(line.tokens[: line.tokens.index(line.numbers[0])]))
        groups[opening] += [line] if opening in ledger.lexicon.trial_nouns else []
    for offset, counting in groupby(numbered, lambda line: line.number - line.numbers[0].value):
        block = list(counting)
        if len(block) >= max(_FEWEST_TO_BE_A_LOG, vocabulary.numbered + 2):
            groups[offset] = block
    logs = (
        log for log in groups.values() if all(all(map(ledger.is_a_detail, line.numbers[1:])) for line in log)
    )
    return list({line.number: line for log in logs for line in log}.values())


def answers_at_ends(lines: Sequence[PrintedLine], ledger: Ledger) -> list[Trial]:
    """Return the trials of lines such as `Game 2: switched and won`, or none unless all are of that kind."""
    outcomes = [ledger.lexicon.label(line.words).outcome for line in lines]
    answers = [ledger.lexicon.answer("".join(line.words[-1:])) for line in lines]
    if not lines or None in answers or not all(outcomes):
        return []
    ledger.doubts.guess(f"the last word of line {lines[0].number} tells how its trial ended")
    return list(zip(outcomes, map(bool, answers), strict=True))


def answers_in(table: Table, ledger: Ledger) -> list[Trial]:
    """Return the trials of a table that says yes or no in each row, or none if it is of another kind."""
    lexicon = ledger.lexicon
    trials: list[Trial] = []
    rows = list(takewhile(lambda row: not is_summary(" ".join(words_in(row[1][0]))), table.rows))
    digits = {"1": "yes", "0": "no"} if len(rows) >= _FEWEST_TO_BE_A_LOG else {}
    columns = []
    for at, title in enumerate(map(words_in, table.titles)):
        texts = ("".join(getattr(token, "text", None) or str(token) for token in row[at]) for _, row in rows)
        answers = [lexicon.answer(digits.get(text, text)) for text in texts]
        if None not in answers:
            columns.append((title, lexicon.label(title), answers))
    chosen = [lexicon.label(line.words).outcome for line, _ in rows]
    for title, (outcome, role), answers in columns:
        if outcome and role == "plain" and sum(bool(label.outcome) for _, label, _ in columns) == 1:
            # A column such as `Switched?` says which outcome each row is about, and not who won.
            chosen = [lexicon.label(title if yes else ["not", *title]).outcome for yes in answers]
        elif role in ("hits", "plain") and (outcome or all(chosen)):
            trials += zip([outcome or each for each in chosen], map(bool, answers), strict=True)
    return trials


def counted(trials: Sequence[Trial], line: int) -> Iterator[Quantity]:
    """Count a log's trials, and yield a quantity for each outcome, with the trials that it is out of.

    A bin or team is out of all its stream's trials, and a strategy is out of only its own.
    """
    groups = {outcome: Outcome(outcome.stream) if outcome.keys else outcome for outcome, _ in trials}
    played = Counter(groups[outcome] for outcome, _ in trials)
    wins = Counter(outcome for outcome, won in trials if won)
    for outcome, group in groups.items():
        hits, of = (Number(line, 0, str(count), float(count)) for count in (wins[outcome], played[group]))
        yield Quantity(hits, outcome, "hits", of)
