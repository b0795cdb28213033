"""Finding tables in a program's output: a line of titles, over lines with as many cells."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from gamesim_gui.classroom.vocabulary.lexicon import Label
from gamesim_gui.classroom.vocabulary.tokens import SPACE, TAB, WIDE_GAP, Token, numbers_in, words_in
from gamesim_gui.grading.reader.ledger import Ledger
from gamesim_gui.grading.reader.lines import PrintedLine
from gamesim_gui.grading.reader.lists import only_names_outcomes

PrintedCell: TypeAlias = list[Token]

_MOST_BLANKS_AT_THE_END = 30
"""One far-off cell in a spreadsheet gives every row thousands of blanks, which are no part of its table."""


class PrintedTable(NamedTuple):
    heading: PrintedLine
    titles: Sequence[PrintedCell]
    rows: Sequence[tuple[PrintedLine, Sequence[PrintedCell]]]


def table_at(lines: Sequence[PrintedLine], at: int, ledger: Ledger) -> PrintedTable | None:
    """Return the table whose titles are on the line at index `at`, if there is one."""
    heading = lines[at]
    if at + 1 == len(lines) or not _may_be_titles(heading, ledger):
        return None
    is_parted = not {TAB, WIDE_GAP, ","}.isdisjoint(heading.tokens)
    is_a_caption = {"?", "per", "by"}.intersection(heading.tokens)
    if not is_parted and (is_a_caption or {"[", ":"}.intersection(lines[at + 1].tokens)):
        return None  # it is a prompt, or a few words over a list or over a line such as `Games: 1000`
    splittings = [titles for titles in _splittings(heading) if len(titles) >= (2 if is_parted else 3)]
    splittings += [[[], *titles] for titles in splittings]  # the rows' names may have no title
    # A last column of bars has a title, and no cells.
    splittings += [each[:-1] for each in splittings if ledger.lexicon.label(words_in(each[-1])) == Label()]
    for titles in splittings:
        rows = list(_rows(lines, at + 1, len(titles), ledger))
        if len(rows) > 1 or (rows and len(rows[0][0].numbers) > 1):
            return PrintedTable(heading, titles, rows)
    return None


def _may_be_titles(line: PrintedLine, ledger: Ledger) -> bool:
    if line.numbers:
        are_prizes = all(each.money and each.value in ledger.vocabulary.prizes for each in line.numbers)
        return "[" not in line.tokens and (are_prizes or only_names_outcomes(line.numbers, ledger))
    is_known = any(ledger.lexicon.label([word]) != Label() for word in line.words)
    is_known |= not ledger.vocabulary.key_nouns.isdisjoint(line.words)
    is_a_label = not {":", "="}.isdisjoint(line.tokens) and line.tokens.count(WIDE_GAP) < 3
    return is_known and line.text.rstrip()[-1] not in ".!" and not is_a_label


def _rows(
    lines: Sequence[PrintedLine], start: int, width: int, ledger: Ledger
) -> Iterator[tuple[PrintedLine, list[PrintedCell]]]:
    """Yield the lines from `start` on that have `width` cells, and numbers where the first has them."""
    numeric: set[int] = set()
    for at in range(start, len(lines)):
        line = lines[at]
        cells = next((cells for cells in _splittings(line) if len(cells) == width), [])
        results = {place for place, cell in enumerate(cells) if _is_a_result(cell, ledger)}
        blank = {place for place, cell in enumerate(cells) if not cell}
        # Parted at its spaces, any sentence has cells, but few of them are numbers.
        fewest = 1 if sum(map(line.tokens.count, (TAB, WIDE_GAP))) >= width - 1 else width - 1
        if len(results) < fewest or not numeric <= results | blank:
            return
        numeric = numeric or results - {0}
        yield line, cells


def _is_a_result(cell: PrintedCell, ledger: Ledger) -> bool:
    """Say whether a cell holds a number with at most one word, or an answer such as `yes`."""
    said = words_in(cell)
    if len(said) != 1:
        return not said and bool(numbers_in(cell))
    return bool(numbers_in(cell)) or ledger.lexicon.answer(said[0]) is not None


def _splittings(line: PrintedLine) -> Iterator[list[PrintedCell]]:
    """Part a line at tabs, wide gaps, commas or spaces, in each way that leaves no two counts in a cell."""
    tabbed = _split(line.tokens, {TAB}) if TAB in line.tokens else []
    filled = max((at + 1 for at, cell in enumerate(tabbed) if cell), default=0)
    ends = range(max(2, filled), min(len(tabbed), filled + _MOST_BLANKS_AT_THE_END) + 1)
    ways = [tabbed[:end] for end in reversed(ends)]
    for gap in ("", ",", SPACE):
        if not gap or gap in line.tokens:
            cells = _split(line.tokens, {TAB, WIDE_GAP, gap})
            ways.append([cell for cell in cells if cell not in ([], [":"])])
    for cells in ways:
        pairs = (numbers_in(pair) for cell in cells if len(cell) > 1 for pair in pairwise(cell))
        if not any(len(numbers) == 2 and not numbers[1].percent for numbers in pairs):
            yield cells


def _split(tokens: Iterable[Token], gaps: set[str]) -> list[PrintedCell]:
    cells: list[PrintedCell] = [[]]
    for token in tokens:
        if token in gaps:
            cells.append([])
        elif token not in (SPACE, WIDE_GAP):
            cells[-1].append(token)
    return cells
