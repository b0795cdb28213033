"""Turning each line of a table into a row of the class's grid, or saying why that cannot be done."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gamesim_gui.classroom.classes import LONGEST_CELL
from gamesim_gui.classroom.rows import count_in, is_blank, is_summary
from gamesim_gui.classroom.tables.layout import ClassTable, TableLine
from gamesim_gui.classroom.tables.meanings import NAME, STREAM, TRIALS, UNUSED, Meaning
from gamesim_gui.classroom.tables.titles import (
    TitleReader,
    first_number,
    is_ones_and_zeros,
    trials_in_title,
)
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted

_WINS_OF_GAMES = re.compile(r"(\d+) ?(?:/|of|out of) ?(\d+)")


class PlacedRow(NamedTuple):
    """A student's cells for the class's grid, and their source, such as `line 4`."""

    place: str
    stream: int | None
    """None where the table does not say."""
    cells: list[str]
    """A text for each column of the class's grid."""


@dataclass
class Placed:
    """The rows read from a table for the class's grid, and notes on the lines not used."""

    rows: list[PlacedRow] = field(default_factory=list)
    lines_taken: int = 0
    """How many lines went into the rows. Lines that share a name may be added up."""
    left_out: list[str] = field(default_factory=list)
    """Phrases that name the columns and lines skipped as holding no results."""
    unplaced: list[str] = field(default_factory=list)
    """Messages that name the lines which may hold results but cannot be read, and say why."""


def placed_rows(table: ClassTable, meanings: Sequence[Meaning], reader: TitleReader) -> Placed:
    placer = _Placer(table, meanings, reader)
    placed = Placed()
    unused = [title for title, meaning in zip(table.titles, meanings, strict=True) if meaning == UNUSED]
    if titles := [quoted(title) for title in (*table.unturned, *unused) if title]:
        placed.left_out.append(f"the {words.agreeing(len(titles), 'column', 'columns')} {words.some(titles)}")
    corner, *others = table.titles
    may_be_results = corner and not reader.is_known_title(corner) and None not in map(count_in, others)
    if table.heading and may_be_results:
        placed.left_out.append(f"{table.heading.place}, {quoted(corner)}, which is taken for the titles")
    stream = table.stream
    for line in table.above:
        stream = _stream_headed(line, reader, stream)
        if sum(count_in(cell) is not None for cell in line.cells) > 1 and reader.heading(line.cells) == "no":
            placed.unplaced.append(f"{line.place} has numbers, but is above the titles")
    for line in _with_merged_labels(table.body, meanings):
        stream = _stream_headed(line, reader, stream)
        try:
            if reason := placer.reason_to_leave_out(line):
                placed.left_out.append(f"{line.place}, which {reason}")
            else:
                placed.rows.append(placer.row(line, stream))
        except InputError as error:
            placed.unplaced.append(f"{line.place} {error}")
    placed.lines_taken = len(placed.rows)
    if placer.outcome_at is not None:
        placed.rows = _one_row_a_name(placed.rows, reader)
    return placed


def _with_merged_labels(lines: Sequence[TableLine], meanings: Sequence[Meaning]) -> Iterator[TableLine]:
    """Repeat a merged name or stream on each line that it covers, but never a result, which counts once.

    An outcome is repeated only beside a count of the line's own.
    """
    above: Sequence[str] = [""] * len(meanings)
    for line in lines:
        has_a_count = any(
            cell and each.part == "hits" for cell, each in zip(line.cells, meanings, strict=True)
        )
        labels = ("name", "stream", "outcome") if has_a_count else ("name", "stream")
        repeated = {at for at in line.merged_upward if meanings[at].part in labels}
        above = [above[at] if at in repeated else cell for at, cell in enumerate(line.cells)]
        yield line._replace(cells=above)


def _stream_headed(line: TableLine, reader: TitleReader, so_far: int | None) -> int | None:
    """Return the stream that a heading line such as `Slot B` names, or `so_far` for any other line."""
    filled = [cell for cell in line.cells if cell]
    named = reader.stream_headed(" ".join(filled)) if len(filled) <= 2 else None
    return so_far if named is None else named


class _Placer:
    """Turns one line of a table at a time into a row of the class's grid.

    Its methods raise InputError with a message that reads on from `line 4`, such as `does not say whether it
    won`.
    """

    def __init__(self, table: ClassTable, meanings: Sequence[Meaning], reader: TitleReader) -> None:
        self._table = table
        self._meanings = meanings
        self._reader = reader
        self._grid = reader.grid
        self._at = {meaning: at for at, meaning in enumerate(meanings)}
        self._outcomes_at = [at for at, each in enumerate(meanings) if each.part == "outcome"]
        self.outcome_at = next(iter(self._outcomes_at), None)
        """The first column that says which outcome a row is about, if any does."""
        self._has_trials = any(each.part in TRIALS for each in meanings)
        self._yes_or_no_at = {
            at
            for at in range(len(meanings))
            if is_ones_and_zeros([cell for cell in table.column(at) if cell])
        }

    def reason_to_leave_out(self, line: TableLine) -> str:
        if self.outcome_at is not None and any(
            map(is_summary, (self._name(line), line.cells[self.outcome_at]))
        ):
            return "is no student's"
        folded = [[cell.casefold() for cell in cells[1:]] for cells in (line.cells, self._table.titles)]
        repeats_titles = folded[0] == folded[1]
        # Where rows name outcomes, any of them may read like titles.
        may_be_titles = repeats_titles or self.outcome_at is None
        if not (self._table.heading and may_be_titles and self._reader.heading(line.cells) == "sure"):
            return ""
        numbers = list(self._reader.numbers_over_counts(line.cells).values())
        are_rising = bool(numbers) and numbers == sorted(set(numbers))
        if repeats_titles or self._reader.are_prizes(numbers) or are_rising:
            return "has titles"
        raise InputError("has other titles, so the rows under it may be in another order")

    def row(self, line: TableLine, stream: int | None) -> PlacedRow:
        cells = [self._name(line), *[""] * (len(self._grid.titles) - 1)]
        if self.outcome_at is None:
            for outcome in range(len(self._grid.outcomes)):
                if Meaning("hits", outcome) in self._at:
                    self._fill(cells, line, outcome, outcome)
        elif len(self._outcomes_at) > 1:
            ends = Counter(
                self._outcome(line, at) for at in self._outcomes_at if not is_blank(line.cells[at])
            )
            for outcome, times in ends.items():
                cells[self._grid.hits_at(outcome)] = str(times)
        elif not is_blank(line.cells[self.outcome_at]):
            self._fill(cells, line, self._outcome(line, self.outcome_at), None)
        elif not is_blank(self._cell(line, Meaning("hits"))):
            raise InputError(f"does not say which {self._reader.game.wording.outcome_noun} it is about")
        if any(len(cell) > LONGEST_CELL for cell in cells):
            raise InputError(f"has a cell of more than {LONGEST_CELL} characters")
        if STREAM in self._at:
            stream = self._reader.stream_named(self._cell(line, STREAM))
            if stream is None and any(cells[1:]) and not is_summary(cells[0]):
                raise InputError(f"names no {self._reader.game.stream_noun} of this game")
        return PlacedRow(line.place, stream, cells)

    def _cell(self, line: TableLine, meaning: Meaning) -> str:
        return line.cells[self._at[meaning]] if meaning in self._at else ""

    def _name(self, line: TableLine) -> str:
        cells = zip(line.cells, self._meanings, strict=True)
        return " ".join(cell for cell, meaning in cells if cell and meaning == NAME)

    def _yes_or_no(self, line: TableLine, at: int) -> bool | None:
        cell = line.cells[at]
        return cell == "1" if cell and at in self._yes_or_no_at else self._reader.yes_or_no(cell)

    def _outcome(self, line: TableLine, at: int) -> int:
        cell = line.cells[at]
        reader = self._reader
        if named := reader.number_named(cell):
            return named - 1
        if reader.vocabulary.numbered:
            number = first_number(cell)
            place = int(number.value) - self._meanings[at].first if number and number.whole else -1
            outcome = place if place in range(reader.vocabulary.numbered) else None
        elif (answer := self._yes_or_no(line, at)) is not None:
            asked = reader.named(self._table.titles[at]).subject
            outcome = reader.outcome_named(asked if answer else f"not {asked}")
        else:
            outcome = reader.outcome_named(cell)
        if outcome is None:
            raise InputError(
                f"has {quoted(cell)}, which is no {reader.game.wording.outcome_noun} of this game"
            )
        return outcome

    def _fill(self, cells: list[str], line: TableLine, outcome: int, titled: int | None) -> None:
        """Copy one outcome's count and trials from a line into `cells`.

        `titled` is that outcome if the table has columns for it, and None if each row names its outcome.
        """
        grid = self._grid
        hits_at = self._at.get(Meaning("hits", titled))
        if not grid.trials_noun:
            cells[grid.hits_at(outcome)] = "1" if hits_at is None else line.cells[hits_at]
            return
        if hits_at is None:
            raise InputError("does not say whether it won")
        wins = line.cells[hits_at]
        trials = self._trials(line, titled, wins)
        if not trials and not is_blank(wins):
            trials = trials_in_title(self._table.titles[hits_at])
        if not (trials or self._has_trials) and (won := self._yes_or_no(line, hits_at)) is not None:
            wins = str(int(won))
            trials = "1"
        elif (both := _WINS_OF_GAMES.fullmatch(wins)) and trials in ("", both[2]):
            wins, trials = both.groups()
        cells[grid.hits_at(outcome)] = wins
        cells[grid.trials_at(outcome)] = trials

    def _trials(self, line: TableLine, titled: int | None, wins: str) -> str:
        """Return the text for an outcome's number of trials: as stated, split evenly, or wins plus losses."""
        stated = self._cell(line, Meaning("of", titled)) or self._cell(line, Meaning("of"))
        if split := self._cell(line, Meaning("split")):
            each, rest = divmod(count_in(split) or 0, len(self._grid.outcomes))
            if rest or count_in(split) is None:
                raise InputError(f"has {quoted(split)} {self._grid.trials_noun}, which do not split evenly")
            stated = str(each)
        losses = self._cell(line, Meaning("misses", titled))
        won = count_in(wins)
        lost = count_in(losses)
        if won is None or lost is None:
            return stated or losses
        if stated and count_in(stated) != won + lost:
            raise InputError(f"has wins and losses that do not add up to its {self._grid.trials_noun}")
        return str(won + lost)


def _one_row_a_name(rows: Sequence[PlacedRow], reader: TitleReader) -> list[PlacedRow]:
    """Add up the rows that share a name and a stream. One with a faulty count stays apart, to be fixed."""
    joined: dict[object, PlacedRow] = {}
    for row in rows:
        name, *cells = row.cells
        counts = [count_in(cell) for cell in cells if cell]
        is_sound = bool(counts) and None not in counts
        if is_sound and reader.grid.trials_noun:
            is_sound = len(counts) == 2 and (counts[0] or 0) <= (counts[1] or 0)
        first = joined.setdefault((name, row.stream) if is_sound else row.place, row)
        if first is not row:
            for at, cell in enumerate(cells, 1):
                if cell:
                    first.cells[at] = str((count_in(first.cells[at]) or 0) + (count_in(cell) or 0))
    return list(joined.values())
