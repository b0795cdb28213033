"""This module decides whether each line is part of a log, a table, a list or labelled text, and reads it."""

import re
from collections.abc import Collection, Iterable, Sequence

from gamesim_gui.grading.reader.cells import Table, table_at
from gamesim_gui.grading.reader.labelled_lines import LabelledLines
from gamesim_gui.grading.reader.ledger import Ledger
from gamesim_gui.grading.reader.lines import PrintedLine, lines_of
from gamesim_gui.grading.reader.lists import lines_of_a_list
from gamesim_gui.grading.reader.logs import Trial, answers_at_ends, answers_in, counted, log_lines
from gamesim_gui.grading.reader.tables import read_table
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted

MAX_LINES = 100_000
_LONGEST_LINE = 20_000
_FEWEST_TO_BE_RESULTS = 30
"""A log of trials that cannot be counted is an error if it has at least this many lines.

A shorter one is ignored, as a mere sample of the program at work.
"""
_OWN_REPORT = re.compile(r"^[\w -]+: [\d,]+ [\w ]+, seed \d+\. (?s:.*?)\n\n((?s:.*?))\n\n", re.MULTILINE)
"""This matches the caption and first table of GameSim's own report, so that its commentary is not read."""
_SOURCE_CODE = re.compile(
    r"^\s*(def \w+\(|import \w|#include|(for|if|while) .*[:{]$|print\w*\()", re.MULTILINE
)


def recognise(text: str, ledger: Ledger) -> None:
    """Find a text's numbers and what each means, and add them to the ledger.

    Raise InputError if the text has too many lines, or one that is too long.
    """
    if own := _OWN_REPORT.search(text):
        text = text[: own.start()] or "\n" * text.count("\n", 0, own.start(1)) + own[1]
    texts = text.splitlines()
    vocabulary = ledger.vocabulary
    narrated, played = vocabulary.trials_in(text, ledger.doubts.hints.stream)
    kept = {at + 1: line for at, line in enumerate(texts) if line and at not in narrated}
    if len(kept) > MAX_LINES or any(len(line) > _LONGEST_LINE for line in kept.values()):
        raise InputError(
            f"it has more than {MAX_LINES:,} lines, or one of more than {_LONGEST_LINE:,} characters"
        )
    if len(_SOURCE_CODE.findall("\n".join(kept.values()))) > 1:
        ledger.doubts.guess("this is a program's output, and not its source")
    if vocabulary.other_rules and (varied := vocabulary.other_rules.search(text)):
        ledger.doubts.guess(f"these rules apply, though it says {quoted(varied[0])}")
    lines = list(lines_of(kept, ledger))
    logged = log_lines(lines, ledger)
    trials = [(outcome, True) for outcome in played] + _read(lines, {line.number for line in logged}, ledger)
    if any(quantity.outcome or quantity.position for quantity in ledger.quantities):
        return  # logs are counted only where nothing else is
    if not trials:
        trials = answers_at_ends(logged, ledger)
    if trials:
        if len({outcome for outcome, _ in trials}) == 1:
            ledger.doubts.guess("all its trials are of one kind")
        # The log has its own size.
        ledger.quantities = [each for each in ledger.quantities if each.role != "size"]
        ledger.quantities += counted(trials, min(narrated, default=0) + 1)
    elif len(logged) >= _FEWEST_TO_BE_RESULTS:
        ledger.refuse(logged[0].numbers[0], "this log does not say plainly how each trial ended")


def _read(lines: Sequence[PrintedLine], logged: Collection[int], ledger: Ledger) -> list[Trial]:
    """Read every line but the `logged`, and return the trials of any tables that have a row for each."""
    labelled = LabelledLines(ledger)
    trials: list[Trial] = []
    listing = ledger.vocabulary.listing_heading
    outcomes = ledger.vocabulary.numbered
    at = 0
    while at < len(lines):
        line = lines[at]
        last = lines[at]
        if listing and listing.search(line.text):
            ledger.new_runs[line.number] = True
        if line.number in logged:
            _set_aside_log([line], ledger)
        elif table := table_at(lines, at, ledger):
            trials += _read_table(table, labelled.heading.outcome, ledger)
            labelled.has_lent_a_subject |= bool(labelled.heading.outcome.subject)
            last = table.rows[-1][0]
        elif len(spanned := lines_of_a_list(lines[at : at + outcomes + 1])) > 1:
            numbers = [number for each in spanned for number in each.numbers]
            last = spanned[-1]
            labelled.read(line._replace(tokens=["[", *numbers], numbers=numbers))
        elif line.tokens[-1:] in ([":"], ["="]) and len(lines_of_a_list(lines[at + 1 : at + 3])) == 1:
            last = lines[at + 1]  # the label's number is on the next line
            labelled.read(
                line._replace(tokens=line.tokens + last.tokens, numbers=line.numbers + last.numbers)
            )
        else:
            labelled.read(line, lines[max(0, at - 1) : at + 2])
        at = lines.index(last, at) + 1
    subjects = {quantity.outcome.subject for quantity in ledger.quantities}
    subjects -= {"", *ledger.vocabulary.usual_subjects}
    if labelled.has_lent_a_subject and len(subjects) == 1:
        ledger.doubts.guess(f"the results are for {min(subjects)}, which only a heading names")
    return trials


def _read_table(table: Table, wider: Outcome, ledger: Ledger) -> list[Trial]:
    """Enter a table's quantities in the ledger or, if each of its rows is one trial, return the trials."""
    trials = [] if ledger.vocabulary.numbered else answers_in(table, ledger)
    if not trials:
        rows = list(read_table(table, wider, ledger))
        quantities_before = len(ledger.quantities)
        ledger.add(quantity for _, quantities in rows for quantity in quantities)
        named = [outcome for outcome, _ in rows if outcome.keys]
        has_no_quantities = len(ledger.quantities) == quantities_before
        rows_repeat_outcomes = len(named) == len(rows) > len(set(named))
        if has_no_quantities and rows_repeat_outcomes:
            trials = [(outcome, True) for outcome in named]
    _set_aside_log((line for line, _ in table.rows if trials), ledger)
    return trials


def _set_aside_log(lines: Iterable[PrintedLine], ledger: Ledger) -> None:
    ledger.mark((number for line in lines for number in line.numbers), "set aside", "part of a single trial")
