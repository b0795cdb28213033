"""Finding a table's row of titles, the lines under it, and which way round it is."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from gamesim_gui.classroom.classes import LONGEST_CELL
from gamesim_gui.classroom.rows import count_in, is_summary
from gamesim_gui.classroom.tables.titles import TitleReader, first_number, is_about_people, words_of
from gamesim_gui.text.cells import DITTO, MAX_COLUMNS, MAX_LINES, split_cells
from gamesim_gui.text.errors import InputError

LINES_TO_FIND_TITLES = 30


class TableLine(NamedTuple):
    number: int
    cells: Sequence[str]
    noun: Literal["line", "column"] = "line"
    """What messages call the line: `column` if the table has been transposed."""
    merged_upward: Collection[int] = ()
    """The places of the cells that a workbook merges with those above them. They are blank here."""

    @property
    def place(self) -> str:
        return f"{self.noun} {self.number}"


class ClassTable(NamedTuple):
    """A table of students' results: its row of titles, and the lines above and below.

    All lines have the same width. Blank lines, and blank columns at its sides, are gone.
    """

    above: Sequence[TableLine]
    heading: TableLine | None
    body: Sequence[TableLine]
    unturned: Sequence[str] = ()
    """The titles of any columns dropped in transposing the table, since they were no group's."""
    stream: int | None = None
    """The stream that the table's sheet is named after, if any."""

    @property
    def is_turned(self) -> bool:
        return any(line.noun == "column" for line in self.body[:1])

    @property
    def is_unfilled(self) -> bool:
        """True of a template, which has titles and perhaps names and totals, but no results."""
        first_result = 1 if len(self.titles) > 1 else 0
        return not any(any(line.cells[first_result:]) for line in self.body if not is_summary(line.cells[0]))

    @property
    def titles(self) -> Sequence[str]:
        return self.heading.cells if self.heading else [""] * len(self.body[0].cells)

    def column(self, at: int) -> list[str]:
        return [line.cells[at] for line in self.body]

    def with_titles(self, wanted: bool) -> "ClassTable":
        """Return the table with its top line taken as titles if `wanted`, and otherwise as results."""
        if self.heading and not wanted:
            return self._replace(heading=None, body=[self.heading, *self.body])
        if wanted and not self.heading:
            return self._replace(heading=self.body[0], body=self.body[1:])
        return self


def table_in(text: str, separator: str, reader: TitleReader) -> ClassTable:
    """Lay out text as a table. Raise InputError if it is empty or too large."""
    lines = _lines(text, separator)
    at = _heading_at(lines, reader)
    if at is None:
        return ClassTable([], None, lines)
    above = lines[:at]
    heading = lines[at]
    body = lines[at + 1 :]
    if above and (spanned := _spanned(above[-1], heading, reader)):
        above = above[:-1]
        heading = spanned
    elif body and (spanned := _spanned(heading, body[0], reader)):
        heading = spanned
        body = body[1:]
    return _turned(ClassTable(above, heading, body), reader)


def _lines(text: str, separator: str) -> list[TableLine]:
    texts = text.splitlines()
    gaps = (line.rstrip(separator).count(separator) for line in texts)
    if len(texts) > MAX_LINES or any(count >= MAX_COLUMNS for count in gaps):
        raise InputError(f"it has more than {MAX_LINES:,} lines, or more than {MAX_COLUMNS} columns")
    rows = {
        number: cells
        for number, cells in enumerate(split_cells(text, separator), 1)
        if any(letter.isalnum() for cell in cells for letter in cell)
    }
    if not rows:
        raise InputError("it is empty")
    filled = {at for cells in rows.values() for at, cell in enumerate(cells) if cell}
    used = range(min(filled), max(filled) + 1)
    lines = []
    for number, row in rows.items():
        # One more than a cell may hold, so that a remark of any length is cheap and a long name is refused.
        cells = [row[at][: LONGEST_CELL + 1] if at < len(row) else "" for at in used]
        merged = [at for at, cell in enumerate(cells) if cell == DITTO]
        lines.append(
            TableLine(number, ["" if cell == DITTO else cell for cell in cells], merged_upward=merged)
        )
    return lines


def _heading_at(lines: Sequence[TableLine], reader: TitleReader) -> int | None:
    """Find the line that has the titles. Of several in a row, it is the last that adds any."""
    top = [line.cells for line in lines[:LINES_TO_FIND_TITLES]]
    filled = [sum(map(bool, cells)) for cells in top]
    headings = [reader.heading(cells) for cells in top]
    if "sure" in headings:
        at = headings.index("sure")
        while headings[at + 1 : at + 2] == ["sure"] and filled[at + 1] > filled[at]:
            at += 1
        return at
    if max(filled) == 1:
        return 0 if reader.is_outcome_title(top[0][0]) else None
    first_with_several = next(at for at, count in enumerate(filled) if count > 1)
    for at in (first_with_several, filled.index(max(filled))):
        if headings[at] == "maybe" or _is_all_words(top[at], top[at + 1 :]):
            return at
    return None


def _is_all_words(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Say whether a line looks like titles: it has distinct words and no counts, unlike the lines `below`."""
    words = [cell for cell in cells[1:] if cell]
    if not below or any(count_in(cell) is not None for cell in cells):
        return False
    are_all_different = len(set(words)) == len(words) >= max(1, len(cells) // 2)
    starts_like_the_next = first_number(cells[0]) and words_of(cells[0]) == words_of(below[0][0])
    return are_all_different and not (starts_like_the_next or any(words[-1] in line for line in below))


def _spanned(upper: TableLine, lower: TableLine, reader: TitleReader) -> TableLine | None:
    """Join two rows of titles, as where `Stay` is merged across the `Wins` and `Games` under it."""
    if sum(reader.outcome_named(cell) is not None for cell in upper.cells) < 2:
        return None
    # Lower titles have no counts, and fill the gaps that the merged cells above them leave.
    fills_a_gap = any(cell and not span for span, cell in zip(upper.cells[1:], lower.cells[1:], strict=True))
    if not fills_a_gap or any(count_in(cell) is not None for cell in lower.cells):
        return None
    spans: Iterable[str] = accumulate(upper.cells, lambda left, cell: cell or left)
    return lower._replace(
        cells=[f"{span} {cell}".strip() for span, cell in zip(spans, lower.cells, strict=True)]
    )


def _turned(table: ClassTable, reader: TitleReader) -> ClassTable:
    """Transpose a table that has a row for each outcome and a column for each group. Leave others alone."""
    if not table.heading or len(table.body) > MAX_COLUMNS or reader.is_name_title(table.titles[0]):
        return table
    groups = [at for at, title in enumerate(table.titles) if at and _may_be_a_group(title, reader)]
    side = table.column(0)
    has_counts = all(any(count_in(line.cells[at]) is not None for at in groups) for line in table.body[:2])
    if len(groups) < 2 or not has_counts or reader.heading(["", *side]) == "no":
        return table
    kept = [at for at, title in enumerate(table.titles) if at in groups or (at and is_summary(title))]
    body = [TableLine(at + 1, [table.titles[at], *table.column(at)], "column") for at in kept]
    others = [title for at, title in enumerate(table.titles) if at and title and at not in kept]
    return ClassTable(table.above, TableLine(table.heading.number, ["Name", *side]), body, others)


def _may_be_a_group(title: str, reader: TitleReader) -> bool:
    if not title or is_summary(title) or count_in(title) is not None:
        return False
    is_known = reader.is_known_title(title) or reader.named(title)
    return is_about_people(title) or not is_known
