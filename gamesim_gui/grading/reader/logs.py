"""Reading logs of single trials. They are counted only if a file has no other results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, groupby, takewhile
from typing import TypeAlias

from gamesim_gui.classroom.rows import is_summary
from gamesim_gui.classroom.vocabulary.lexicon import NO_RESULT
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.classroom.vocabulary.tokens import Number, words_in
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.lines import PrintedLine
from gamesim_gui.grading.reader.tables import PrintedRow, PrintedTable

LoggedTrial: TypeAlias = tuple[Outcome, bool]
"""One trial of a log: the outcome that it names, such as switching, and whether that won."""

_FEWEST_TO_BE_A_LOG = 13
"""Fewer rows than this may be a table of counts, even if they are numbered 1, 2, 3, or hold only 0 and 1."""
_FEWEST_TO_BE_RESULTS = 30
"""A shorter log than this only shows the program at work, so it is no error if it cannot be counted."""


def log_lines(lines: Sequence[PrintedLine], ledger: Ledger) -> list[PrintedLine]:
    """Return the lines that number a trial, and then give only its teams, bins, doors or prizes."""
    vocabulary = ledger.vocabulary
    numbered = [line for line in lines if line.numbers and line.numbers[0].whole]
    blocks = (list(block) for _, block in groupby(numbered, lambda line: line.number - line.numbers[0].value))
    logs = [block for block in blocks if len(block) >= max(_FEWEST_TO_BE_A_LOG, vocabulary.numbered + 2)]
    logs.append([line for line in numbered if " ".join(line.opening) in ledger.lexicon.trial_nouns])

    def is_a_detail(number: Number) -> bool:
        return number.is_up_to(vocabulary.largest_detail) or number.value in vocabulary.prizes

    logs = [log for log in logs if all(is_a_detail(number) for line in log for number in line.numbers[1:])]
    return list({line.number: line for log in logs for line in log}.values())


def set_aside(lines: Iterable[PrintedLine], ledger: Ledger) -> None:
    ledger.mark((number for line in lines for number in line.numbers), "set aside", "part of a single trial")


def trials_in(table: PrintedTable, rows: Sequence[PrintedRow], ledger: Ledger) -> list[LoggedTrial]:
    """Return the trials of a table that has a row for each, or none if it is of another kind."""
    trials = [] if ledger.vocabulary.numbered else _answers_in(table, ledger)
    named = [row.outcome for row in rows if row.outcome.keys]
    has_results = any(each.role not in NO_RESULT for row in rows for each in row.quantities)
    if len(set(named)) < len(named) == len(rows) and not has_results:
        trials = [(outcome, True) for outcome in named]
    set_aside((line for line, _ in table.rows if trials), ledger)
    return trials


def _answers_in(table: PrintedTable, ledger: Ledger) -> list[LoggedTrial]:
    """Return the trials of a table that says yes or no in each row."""
    lexicon = ledger.lexicon
    rows = list(takewhile(lambda row: not is_summary(" ".join(words_in(row[1][0]))), table.rows))
    digits = {"1": "yes", "0": "no"} if len(rows) >= _FEWEST_TO_BE_A_LOG else {}
    columns = {}
    for at, title in enumerate(map(words_in, table.titles)):
        texts = ("".join(getattr(token, "text", None) or str(token) for token in row[at]) for _, row in rows)
        answers = [lexicon.answer(digits.get(text, text)) for text in texts]
        if None not in answers:
            columns[at] = (title, lexicon.label(title), answers)
    trials: list[LoggedTrial] = []
    others = (chain(*(cell for at, cell in enumerate(cells) if at not in columns)) for _, cells in rows)
    chosen = [lexicon.label(words_in(tokens)).outcome for tokens in others]
    for title, (outcome, role), answers in columns.values():
        if outcome and role == "plain" and sum(bool(label.outcome) for _, label, _ in columns.values()) == 1:
            # A column such as `Switched?` says which outcome each row is about, and not who won.
            chosen = [lexicon.label(title if yes else ["not", *title]).outcome for yes in answers]
        elif role in ("hits", "plain") and (outcome or all(chosen)):
            trials += zip([outcome or each for each in chosen], map(bool, answers), strict=True)
    return trials


def count_log(
    trials: Sequence[LoggedTrial], logged: Sequence[PrintedLine], line: int, ledger: Ledger
) -> None:
    """Enter the counts of some trials, or else of `logged` lines such as `Game 2: switched and won`."""
    if any((each.outcome or each.position) and each.role not in NO_RESULT for each in ledger.quantities):
        return
    outcomes = [ledger.lexicon.label(each.words).outcome for each in logged]
    answers = [ledger.lexicon.answer("".join(each.words[-1:])) for each in logged]
    if not trials and logged and all(outcomes) and None not in answers:
        ledger.doubts.guess(f"the last word of line {logged[0].number} tells how its trial ended")
        trials = list(zip(outcomes, map(bool, answers), strict=True))
    if not trials and len(logged) >= _FEWEST_TO_BE_RESULTS:
        ledger.refuse(logged[0].numbers[0], "this log does not say plainly how each trial ended")
    # A bin or team is out of all its stream's trials, and a strategy is out of only its own.
    groups = {outcome: Outcome(outcome.stream) if outcome.keys else outcome for outcome, _ in trials}
    if len(groups) == 1:
        ledger.doubts.guess("all its trials are of one kind")
    played = Counter(groups[outcome] for outcome, _ in trials)
    wins = Counter(outcome for outcome, won in trials if won)
    ledger.quantities = [each for each in ledger.quantities if each.role != "size" or not trials]
    for outcome, group in groups.items():
        hits, of = (Number(line, 0, str(count), float(count)) for count in (wins[outcome], played[group]))
        ledger.quantities.append(Quantity(hits, outcome, "hits", of))
