"""Finding tables with titles among a file's lines, and reading each cell as `title: cell`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from gamesim_gui.classroom.rows import is_summary
from gamesim_gui.classroom.vocabulary.lexicon import NO_RESULT, SET_ASIDE, Label
from gamesim_gui.classroom.vocabulary.outcomes import Outcome, Words
from gamesim_gui.classroom.vocabulary.tokens import SPACE, TAB, WIDE_GAP, Number, Token, numbers_in, words_in
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.lines import PrintedLine
from gamesim_gui.grading.reader.lists import only_names_outcomes
from gamesim_gui.grading.reader.naming import LinePart, OutcomeKey, could_be_key, parts_of
from gamesim_gui.grading.reader.phrases import Phrase, phrases_of, quantities_of

PrintedCell: TypeAlias = list[Token]

_MOST_BLANKS_AT_THE_END = 30
"""One far-off cell in a spreadsheet gives every row thousands of blanks, which are no part of its table."""


class PrintedTable(NamedTuple):
    heading: PrintedLine
    titles: Sequence[PrintedCell]
    rows: Sequence[tuple[PrintedLine, Sequence[PrintedCell]]]


def table_at(lines: Sequence[PrintedLine], at: int, ledger: Ledger) -> PrintedTable | None:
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


class PrintedRow(NamedTuple):
    outcome: Outcome
    quantities: list[Quantity]


def read_table(table: PrintedTable, wider: Label, ledger: Ledger) -> Iterator[PrintedRow]:
    """Yield, for each row of a table, the outcome that it names and its numbers with their meanings."""
    are_prizes = tuple(each.value for each in table.heading.numbers) == ledger.vocabulary.prizes
    keys: dict[LinePart, LinePart] = {
        each: OutcomeKey.of(each, is_a_prize=are_prizes) for each in table.heading.numbers
    }
    columns = [Phrase([keys.get(token, token) for token in title]).label(ledger) for title in table.titles]
    for at in range(1, len(columns)):
        if columns[at] == Label(role="share") and columns[at - 1].role in ("hits", "plain"):
            columns[at] = Label(columns[at - 1].outcome, "share")  # as in `Big money, %`
    if wider.role == "theory" and ledger.quantities and columns[-1].role in ("share", "plain"):
        columns = [each._replace(role="theory") for each in columns]
    said = [words_in(title) for title in table.titles]
    key_columns = _key_columns(table, said, ledger)
    said[0] = said[0] if table.titles[0] else ["index"]  # numbers there that are not keys only count the rows
    for place, (line, cells) in enumerate(table.rows):
        is_a_total = place > 0 and is_summary(" ".join(words_in(cells[0]))) and not numbers_in(cells[0])
        row = Label()
        values: dict[int, list[LinePart]] = {}
        for at, cell in enumerate(cells):
            parts = _parts(said[at], cell, at in key_columns and not is_a_total, ledger)
            if numbers_in(parts):
                values[at] = parts
            elif parts:  # it labels the row. After the numbers, only an outcome counts: the rest is a comment
                outcome, role = Phrase(parts).label(ledger)
                row = Label(row.outcome.joined(outcome), row.role if values or role == "plain" else role)
        ledger.mentions.setdefault(row.outcome, line.number)
        row = Label(row.outcome.within(wider.outcome), "remark" if is_a_total else row.role)
        quantities: list[Quantity] = []
        for at, parts in values.items():
            phrases = phrases_of(parts, ledger.lexicon)
            quantities += quantities_of(phrases, line.number, _cell_label(row, columns[at]), ledger)
        yield PrintedRow(row.outcome, quantities)


def _key_columns(table: PrintedTable, said: list[list[str]], ledger: Ledger) -> set[int]:
    """Return the columns whose numbers name outcomes: `Win Place Show`, or else `Team`, or else the first."""
    lexicon = ledger.lexicon
    small = {}
    for at, title in enumerate(table.titles):
        keys = [key for _, row in table.rows if ">" not in row[at] for key in numbers_in(row[at])]
        is_a_label = numbers_in(title) or lexicon.label_nouns.intersection(said[at][-1:])
        are_small = all(could_be_key(key, ledger) for key in keys)
        if are_small and 0 < len(keys) <= len(table.rows) and not is_a_label:
            small[at] = [key.value for key in keys]
    with_nouns = (at for at in small if ledger.vocabulary.key_nouns.intersection(said[at]))
    titled = {at for at in with_nouns if len(said[at]) == 1 or lexicon.label(said[at]).role == "plain"}
    length = len(ledger.vocabulary.order_titles)
    order = [at for at in small if said[at]][:length]
    finishes = zip(*(small[at] for at in order), strict=False)
    if order and titled <= {order[0]} and all(len(set(finish)) == length for finish in finishes):
        return set(order)
    return titled or ({0} if 0 in small and lexicon.label(said[0]) == Label() else set())


def _parts(title: Words, cell: PrintedCell, is_a_key: bool, ledger: Ledger) -> list[LinePart]:
    """Return a cell's tokens, without any label, and with an `OutcomeKey` for a number that names one."""
    vocabulary = ledger.vocabulary
    number = cell[0] if len(cell) == 1 else None
    if not isinstance(number, Number):
        return parts_of(cell, ledger, numbers_in(cell) if is_a_key else ())
    if is_a_key:
        return [*vocabulary.key_nouns.intersection(title), OutcomeKey.of(number)]
    is_a_prize = list(title) == ["prize"] or (number.money and ledger.lexicon.label(title) == Label())
    if is_a_prize and number.value in vocabulary.prizes:
        return [OutcomeKey.of(number, is_a_prize=True)]
    if title and (title[-1] in ledger.lexicon.label_nouns or title[-1] in vocabulary.echoed_settings):
        return [*numbers_in(parts_of([*title, ":", number], ledger))]
    return [number]


def _cell_label(row: Label, column: Label) -> Label:
    """Return a cell's outcome and role. Its row may give the role, since `Wins` and `Games` can be rows."""
    is_row_first = row.role in NO_RESULT or (row.role != "plain" and not row.outcome.subject)
    takes_row = column.role == "plain" or (is_row_first and column.role not in SET_ASIDE)
    return Label(row.outcome.joined(column.outcome), row.role if takes_row else column.role)
