"""This module finds tables in a program's output: a line of titles, over lines with as many cells."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from gamesim_gui.grading.reader.ledger import Ledger
from gamesim_gui.grading.reader.lexicon import Label
from gamesim_gui.grading.reader.lines import PrintedLine
from gamesim_gui.grading.reader.lists import only_names_outcomes
from gamesim_gui.grading.reader.tokens import SPACE, TAB, WIDE_GAP, Number, Token, numbers_in, words_in

Cell: TypeAlias = list[Token]

_MOST_LINES_TO_THE_NEXT_ROW = 3


class Table(NamedTuple):
    heading: PrintedLine
    titles: Sequence[Cell]
    rows: Sequence[tuple[PrintedLine, Sequence[Cell]]]


def table_at(lines: Sequence[PrintedLine], at: int, ledger: Ledger) -> Table | None:
    """Return the table whose titles are on the line at index `at`, if there is one."""
    heading = lines[at]
    if at + 1 == len(lines) or not _may_be_titles(heading, ledger):
        return None
    below = lines[at + 1]
    is_parted = not {TAB, WIDE_GAP, ","}.isdisjoint(heading.tokens)
    is_no_row = below.tokens[0] == "[" or (":" in below.tokens and len(below.numbers) == 1)
    if not is_parted and ("?" in heading.tokens or is_no_row):
        return None  # it is a prompt, or a few words over a list or over a line such as `Games: 1000`
    splittings = [titles for titles in _splittings(heading) if len(titles) >= (2 if is_parted else 3)]
    # The rows' names may have no title or, as pandas prints them, a title on a line of its own.
    corner: Cell = [*below.words] if len(below.words) == 1 and not below.numbers else []
    if below.indent < heading.indent or below.words:
        splittings = [*splittings, *([corner, *titles] for titles in splittings)]
    # A last column of bars has a title, and no cells.
    splittings += [
        titles[:-1] for titles in splittings if ledger.lexicon.label(words_in(titles[-1])) == Label()
    ]
    for titles in splittings:
        rows = list(_rows(lines, at + 1 + bool(corner), len(titles), ledger))
        if len(rows) > 1 or (rows and len(rows[0][0].numbers) > 1):
            return Table(heading, titles, rows)
    return None


def _may_be_titles(line: PrintedLine, ledger: Ledger) -> bool:
    if line.numbers:
        are_prizes = all(each.money and each.value in ledger.vocabulary.prizes for each in line.numbers)
        return "[" not in line.tokens and (are_prizes or only_names_outcomes(line.numbers, ledger))
    nouns = ledger.vocabulary.key_nouns
    lexicon = ledger.lexicon
    is_known = any(word in nouns or lexicon.label([word]) != Label() for word in line.words)
    is_a_label = not {":", "="}.isdisjoint(line.tokens) and line.tokens.count(WIDE_GAP) < 3
    return is_known and line.text.rstrip()[-1] not in ".!" and not is_a_label


def _rows(
    lines: Sequence[PrintedLine], start: int, width: int, ledger: Ledger
) -> Iterator[tuple[PrintedLine, list[Cell]]]:
    """Yield the lines from `start` on that have `width` cells, and numbers where the first has them."""
    numeric: set[int] = set()
    for at in range(start, len(lines)):
        line = lines[at]
        cells = next((cells for cells in _splittings(line) if len(cells) == width), [])
        results = {place for place, cell in enumerate(cells) if _is_a_result(cell, ledger)}
        blank = {place for place, cell in enumerate(cells) if not cell}
        # Parted at its spaces, any sentence has cells, but few of them are numbers.
        fewest = 1 if sum(map(line.tokens.count, (TAB, WIDE_GAP))) >= width - 1 else width - 1
        is_near = line.number - lines[at - 1].number <= _MOST_LINES_TO_THE_NEXT_ROW
        if len(results) < fewest or not is_near or not numeric <= results | blank:
            return
        numeric = numeric or results - {0}
        yield line, cells


def _is_a_result(cell: Cell, ledger: Ledger) -> bool:
    """Say whether a cell holds a number with at most one word, or an answer such as `yes`."""
    said = words_in(cell)
    if len(said) != 1:
        return not said and bool(numbers_in(cell))
    return bool(numbers_in(cell)) or ledger.lexicon.answer(said[0]) is not None


def _splittings(line: PrintedLine) -> Iterator[list[Cell]]:
    """Yield the ways to part a line into cells, leaving out any that puts two numbers side by side in one."""
    for cells in _all_splittings(line.tokens):
        pairs = (numbers_in(pair) for cell in cells if len(cell) > 1 for pair in pairwise(cell))
        if not any(len(numbers) == 2 and not numbers[1].percent for numbers in pairs):
            yield cells


def _all_splittings(tokens: Sequence[Token]) -> Iterator[list[Cell]]:
    """Part tokens at tabs, at wide gaps, at commas, before numbers, and last of all at every space."""
    tabbed = _split(tokens, {TAB}) if TAB in tokens else []
    yield from (tabbed[:end] for end in range(len(tabbed), 1, -1) if not any(tabbed[end:]))
    following = pairwise([*tokens, ""])
    spaced = (WIDE_GAP if one == SPACE and isinstance(after, Number) else one for one, after in following)
    for parted, gap in ((tokens, ""), (tokens, ","), (spaced, ""), (tokens, SPACE)):
        if not gap or gap in tokens:
            yield [cell for cell in _split(parted, {TAB, WIDE_GAP, gap}) if cell and cell != [":"]]


def _split(tokens: Iterable[Token], gaps: set[str]) -> list[Cell]:
    cells: list[Cell] = [[]]
    for token in tokens:
        if token in gaps:
            cells.append([])
        elif token not in (SPACE, WIDE_GAP):
            cells[-1].append(token)
    return cells
