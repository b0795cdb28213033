"""This module guesses at a table's columns, for a person to confirm where there is any doubt."""

from collections.abc import Sequence
from typing import NamedTuple

from gamesim_gui.analysis.class_rows import count_in, is_blank
from gamesim_gui.grading.class_table.columns import in_order, match_columns
from gamesim_gui.grading.class_table.layout import ClassTable
from gamesim_gui.grading.class_table.meanings import Meaning
from gamesim_gui.grading.class_table.placing import placed_rows
from gamesim_gui.grading.class_table.titles import TitleReader
from gamesim_gui.grading.doubts import Doubts, Hints


class Proposal(NamedTuple):
    """A proposal is a table with the best guess at what each of its columns means."""

    table: ClassTable
    meanings: Sequence[Meaning]
    doubts: Sequence[str]
    """These are the reasons for a person to look at the proposal. With none, it can be taken as it is."""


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
        return Proposal(table, in_order(table, reader), match.doubts)
    doubts = [*match.doubts, *(f"it is taken that {doubt.taken.meaning}" for doubt in noted.noted.values())]
    if not doubts and placed_rows(table, match.meanings, reader).unplaced:
        doubts.append("some of its lines cannot be read")
    return Proposal(table, match.meanings, doubts)
