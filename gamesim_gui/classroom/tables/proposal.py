"""Whether a text is a class's table, and the best guess at its columns, for a person to confirm."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from gamesim_gui.classroom.rows import count_in, is_blank
from gamesim_gui.classroom.tables.columns import match_columns, meanings_in_order
from gamesim_gui.classroom.tables.layout import LINES_TO_FIND_TITLES, ClassTable, table_in
from gamesim_gui.classroom.tables.meanings import Meaning
from gamesim_gui.classroom.tables.placing import placed_rows
from gamesim_gui.classroom.tables.titles import TitleReader, is_about_people
from gamesim_gui.classroom.vocabulary.doubts import Doubts, Hints
from gamesim_gui.text.cells import MAX_COLUMNS, likeliest_separator
from gamesim_gui.text.errors import InputError

_LABELLED = re.compile(r"[^(]*[:=] *(\w+( \w+)?)")
_LABELLED_NUMBER = re.compile(r"[a-z)][:=] *\$?\d|\w = \$?\d")
_SHARE = re.compile(r"[\d.,]+ ?%")
_TOP_LINES = MAX_COLUMNS + LINES_TO_FIND_TITLES
"""How many of a file's first lines are read to decide whether it is a class's table."""


class Proposal(NamedTuple):
    """A table with the best guess at what each of its columns means."""

    table: ClassTable
    meanings: Sequence[Meaning]
    doubts: Sequence[str]
    """Reasons for a person to look at the proposal. With none, it can be taken as it is."""


def has_titles(table: ClassTable, reader: TitleReader) -> bool:
    """Say whether pasted cells start with titles: ones that are known, or words over columns of counts."""
    if not (table.heading and table.body and len(table.titles) > 1):
        return False
    if reader.heading(table.titles) != "no" and match_columns(table, reader, Doubts(Hints())).has_results:
        return True
    first_results = next((line.cells for line in table.body if sum(map(bool, line.cells)) > 1), [])
    counts_below = sum(count_in(cell) is not None for cell in first_results)
    is_at_the_top = all(sum(map(bool, line.cells)) == 1 for line in table.above)
    return is_at_the_top and counts_below > 1 and not any(map(is_blank, table.titles[1:]))


def proposal_for(table: ClassTable, reader: TitleReader) -> Proposal:
    noted = Doubts(Hints())
    match = match_columns(table, reader, noted)
    if not match.has_results:
        return Proposal(table, meanings_in_order(table, reader), match.doubts)
    doubts = [*match.doubts, *(f"it is taken that {doubt.taken.meaning}" for doubt in noted.noted.values())]
    if not doubts and placed_rows(table, match.meanings, reader).unplaced:
        doubts.append("some of its lines cannot be read")
    return Proposal(table, match.meanings, doubts)


def class_table_in(text: str, reader: TitleReader) -> ClassTable | None:
    """Return the text as a table if its rows belong to people, and None if it is a program's output."""
    top = "\n".join(islice(text[: 2**20].splitlines(), _TOP_LINES))
    separator = likeliest_separator(top)
    parted = [line for line in top.splitlines() if separator in line]
    if 2 * sum(bool(_LABELLED_NUMBER.search(line)) for line in parted) >= len(parted):
        return None
    try:
        start = table_in(top, separator, reader)
    except InputError:
        return None
    if not (_opens_with_titles(start, reader) and _has_people(start, reader)):
        return None
    return table_in(text, separator, reader)


def _opens_with_titles(table: ClassTable, reader: TitleReader) -> bool:
    """Say whether a table's top line has titles, and not results or labels like `Name: Ann, Class: 4B`."""
    values = [found[1] for title in table.titles if (found := _LABELLED.fullmatch(title))]
    has_a_result = reader.is_trial_title(table.titles[0]) or any(map(_SHARE.fullmatch, table.titles))
    return bool(table.heading) and all(map(reader.is_known_title, values)) and not has_a_result


def _has_people(table: ClassTable, reader: TitleReader) -> bool:
    rows = [line.cells for line in table.body if sum(map(bool, line.cells)) > 1]
    if not rows or all(reader.is_own_name(cells[0]) for cells in rows):
        return False
    outcomes = [cells for cells in rows if reader.named(cells[0]).subject and not is_about_people(cells[0])]
    if reader.vocabulary.numbered and 2 * len(outcomes) > len(rows):
        return False  # as with the rows `1st`, `2nd` and `3rd`
    match = match_columns(table, reader, Doubts(Hints()))
    # Without known results, it must at least have names beside its numbers, and be most of the file.
    is_likely = any(cells[0] for cells in rows) and len(table.body) >= len(table.above)
    return match.names_people and (match.has_results or is_likely)
