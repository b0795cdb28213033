"""Deciding whether each line is part of a log, a table, a list or labelled text, and reading it."""

import re
from collections.abc import Collection, Sequence

from gamesim_gui.classroom.vocabulary.tokens import numbers_in
from gamesim_gui.grading.games.parts import Grading
from gamesim_gui.grading.reader.labelled_lines import LabelledLines
from gamesim_gui.grading.reader.ledger import Ledger
from gamesim_gui.grading.reader.lines import PrintedLine, lines_of
from gamesim_gui.grading.reader.lists import lines_of_a_list
from gamesim_gui.grading.reader.logs import LoggedTrial, count_log, log_lines, set_aside, trials_in
from gamesim_gui.grading.reader.tables import read_table, table_at
from gamesim_gui.text.cells import MAX_LINES
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted

_LONGEST_LINE = 20_000
_OWN_REPORT = re.compile(r"^[\w -]+: [\d,]+ [\w ]+, seed \d+\. (?s:.*?)\n\n(.+\n(?:.*  .*\n)+)", re.MULTILINE)
"""The caption and first table of GameSim's own report, found so that its commentary is not read."""
_SOURCE_CODE = re.compile(r"(?m)^\s*(def \w+\(|import \w|#include|(for|if|while) .*[:{]$|print\w*\()")


def recognise(text: str, grading: Grading, ledger: Ledger) -> None:
    """Add a text's numbers to the ledger, with what each means. Raise InputError if the text is too long."""
    if own := _OWN_REPORT.search(text):
        text = text[: own.start()] or "\n" * text.count("\n", 0, own.start(1)) + own[1]
    vocabulary = ledger.vocabulary
    narrated, played = grading.narrated(text, ledger.doubts.hints.stream)
    kept = {at + 1: line for at, line in enumerate(text.splitlines()) if line and at not in narrated}
    if len(kept) > MAX_LINES or any(len(line) > _LONGEST_LINE for line in kept.values()):
        raise InputError(f"it has more than {MAX_LINES:,} lines, or one of over {_LONGEST_LINE:,} characters")
    if len(_SOURCE_CODE.findall("\n".join(kept.values()))) > 1:
        ledger.doubts.guess("this is a program's output, and not its source")
    if vocabulary.other_rules and (varied := vocabulary.other_rules.search(text)):
        ledger.doubts.guess(f"these rules apply, though it says {quoted(varied[0])}")
    lines = list(lines_of(kept, ledger))
    logged = log_lines(lines, ledger)
    set_aside(logged, ledger)
    trials = [(outcome, True) for outcome in played] + _read(lines, {line.number for line in logged}, ledger)
    count_log(trials, logged, min(narrated, default=0) + 1, ledger)


def _read(lines: Sequence[PrintedLine], logged: Collection[int], ledger: Ledger) -> list[LoggedTrial]:
    """Read every line but the `logged`, and return the trials of any tables that have a row for each."""
    labelled = LabelledLines(ledger)
    trials: list[LoggedTrial] = []
    vocabulary = ledger.vocabulary
    read_up_to = 0
    for at, line in enumerate(lines):
        if line.number <= read_up_to or line.number in logged:
            continue
        if vocabulary.listing_heading and vocabulary.listing_heading.search(line.text):
            ledger.new_runs[line.number] = True
        if table := table_at(lines, at, ledger):
            rows = list(read_table(table, labelled.heading, ledger))
            if its_trials := trials_in(table, rows, ledger):
                trials += its_trials
            else:
                ledger.quantities += (each for row in rows for each in row.quantities)
            labelled.note_results(line.number)
            read_up_to = table.rows[-1][0].number
        elif len(spanned := lines_of_a_list(lines[at : at + vocabulary.numbered + 1])) > 1:
            numbers = [number for each in spanned for number in each.numbers]
            labelled.read(line._replace(tokens=["[", *numbers], numbers=numbers))
            read_up_to = spanned[-1].number
        elif line.tokens[-1] in (":", "=", "?") and len(lone := lines_of_a_list(lines[at + 1 : at + 3])) == 1:
            tokens = line.tokens + lone[0].tokens  # the label's number is on a line of its own
            labelled.read(line._replace(tokens=tokens, numbers=numbers_in(tokens)))
            read_up_to = lone[0].number
        else:
            labelled.read(line, lines[max(0, at - 1) : at + 2])
    subjects = {each.outcome.subject for each in ledger.quantities} - {"", *vocabulary.usual_subjects}
    if labelled.has_lent_a_subject and len(subjects) == 1:
        ledger.doubts.guess(f"the results are for {min(subjects)}, which only a heading names")
    return trials
