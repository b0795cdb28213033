"""Reading the rows of a class's grid as counts. A row that is not counted has a stated reason."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.classroom.classes import MAX_CLASS_ROWS, StudentRow, StudentRows
from gamesim_gui.engine.arrays import Counts
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, quoted, read_cell_count

MOST_IN_A_CELL = MAX_TRIALS // MAX_CLASS_ROWS

_NO_RESULT = re.compile(r"[-–—]*|n/?a|abs\.?|absent|away|excused|(out |off )?(sick|ill)", re.IGNORECASE)
_SUMMARY = re.compile(
    r"((\S+ ){0,3}(sub-?)?totals?|totals? (for|of) .*|totals? (count|wins|games|disks)"
    r"|((class|group|overall) )?(sum|average|avg|mean)|overall|expected( counts?)?|per ?cent(age)?|%"
    r"|all|everyone|(whole )?class|sample( ?\(.*\))?):?|.*\b(example\b|e\.g\.).*",
    re.IGNORECASE,
)
"""The whole name of a row that is no student's own. `Total Recall` is only a group's name."""
_EVERYONE = re.compile(r"\b(total|sum\b|all\b|both\b|class|every|combined|together)", re.IGNORECASE)
_FEWEST_FOR_A_SURE_SUM = 3
"""The fewest rows above one that equals their sum, for it to be left uncounted as their likely total.

With only two above it, that may be luck.
"""

RowState: TypeAlias = Literal["counted", "empty", "summary", "in doubt"]


class GridColumns(NamedTuple):
    """The columns of a class's grid: a name, then a count for each outcome, perhaps with its trials."""

    outcomes: tuple[str, ...]
    trials_noun: str
    """The word, such as `games`, that titles each outcome's column of trials. Empty if there are none."""

    @classmethod
    def of(cls, game: RatedModel) -> "GridColumns":
        return cls(
            tuple(game.measures.class_rates(0)),
            words.plural(game.noun) if game.measures.class_counts_trials else "",
        )

    @property
    def titles(self) -> list[str]:
        if not self.trials_noun:
            return ["Name", *self.outcomes]
        return ["Name", *(f"{each} {part}" for each in self.outcomes for part in ("wins", self.trials_noun))]

    def hits_at(self, outcome: int) -> int:
        return 1 + outcome * (2 if self.trials_noun else 1)

    def trials_at(self, outcome: int) -> int:
        """Return the column that holds an outcome's trials, in a grid that has such columns."""
        return self.hits_at(outcome) + 1


class CellDoubt(NamedTuple):
    row: int
    column: int
    reason: str
    """What is wrong, in words that follow the row's name, such as `has Stay wins but no games`."""


class CountedRows(NamedTuple):
    row_hits: Counts
    row_of: Counts
    """The number of trials that each of `row_hits` is out of."""
    states: Sequence[RowState]
    doubts: Sequence[CellDoubt]
    """The cells that need correcting. Until they are corrected, the totals get no verdict."""
    remarks: Sequence[CellDoubt]
    """Notes on rows that are counted, but are worth a second look."""

    @property
    def hits(self) -> Counts:
        """Each outcome's count, added up over the counted rows."""
        return np.asarray(self.row_hits.sum(axis=0))

    @property
    def of(self) -> Counts:
        """The trials that each outcome's count is out of, added up over the counted rows."""
        return np.asarray(self.row_of.sum(axis=0))


def cells_of_counts(
    game: RatedModel, stream: int, name: str, hits: Mapping[str, int], of: Mapping[str, int]
) -> list[str]:
    """Return the cells of one row of a class's grid. `hits` and `of` give counts and trials by rate name."""
    parts = (hits, of) if game.measures.class_counts_trials else (hits,)
    return [
        name,
        *(
            str(part.get(rate.name, ""))
            for rate in game.measures.class_rates(stream).values()
            for part in parts
        ),
    ]


def is_blank(cell: str) -> bool:
    """Say whether a cell holds no result: nothing, a dash, or a word such as `absent`."""
    return bool(_NO_RESULT.fullmatch(cell))


def is_summary(name: str) -> bool:
    """Say whether a row's name is that of a total, an average or an example, and no student's own."""
    return bool(_SUMMARY.fullmatch(" ".join(name.split())))


@lru_cache(maxsize=4096)
def count_in(cell: str) -> int | None:
    """Return the count that a cell holds, or None if it holds anything else."""
    try:
        return read_cell_count(cell, MOST_IN_A_CELL)
    except InputError:
        return None


@lru_cache(maxsize=32)
def count_rows(columns: GridColumns, rows: StudentRows) -> CountedRows:
    """Add up the rows of a grid, and say of each whether it was counted."""
    width = len(columns.titles)
    figures = np.zeros((len(rows), width), np.int64)
    states: list[RowState] = []
    doubts: list[CellDoubt] = []
    for at, row in enumerate(rows):
        cells = (*row, *[""] * width)[:width]
        if all(map(is_blank, cells[1:])):
            states.append("empty")
        elif is_summary(cells[0]):
            states.append("summary")
        elif found := _doubts_in(columns, at, cells):
            states.append("in doubt")
            doubts += found
        else:
            states.append("counted")
            figures[at, 1:] = [count_in(cell) or 0 for cell in cells[1:]]

    remarks = []
    for at, above in _sums_among(figures, states):
        question = "equals the sum of the rows above it. If it is their total, name it Total"
        if reads_as_everyone(rows[at][0], [rows[other][0] for other in above]):
            states[at] = "summary"
        elif len(above) < _FEWEST_FOR_A_SURE_SUM:
            remarks.append(CellDoubt(at, 0, question))
        else:
            states[at] = "in doubt"
            doubts.append(CellDoubt(at, 0, f"{question}, and otherwise move it up"))
    remarks += _repeats(rows, [at for at, state in enumerate(states) if state == "counted"])

    counted = figures[[state == "counted" for state in states]]
    hits_at = [columns.hits_at(outcome) for outcome in range(len(columns.outcomes))]
    hits = counted[:, hits_at]
    of = np.broadcast_to(hits.sum(axis=1, keepdims=True), hits.shape)
    if columns.trials_noun:
        of = counted[:, np.add(hits_at, 1)]
    return CountedRows(hits, of, states, doubts, remarks)


def _doubts_in(columns: GridColumns, row: int, cells: StudentRow) -> list[CellDoubt]:
    titles = columns.titles
    doubts = [
        CellDoubt(
            row, at, f"has {quoted(cell)} under {titles[at]}, which is not a count. Correct it or clear it"
        )
        for at, cell in enumerate(cells)
        if at and not is_blank(cell) and count_in(cell) is None
    ]
    if doubts or not columns.trials_noun:
        return doubts
    for outcome in range(len(columns.outcomes)):
        won_at, played_at = columns.hits_at(outcome), columns.trials_at(outcome)
        won, played = count_in(cells[won_at]), count_in(cells[played_at])
        if won is None and played:
            reason = f"has {titles[played_at]} but no wins, which may mean 0 or missing. Fill that in"
            doubts.append(CellDoubt(row, won_at, reason))
        elif won is not None and played is None:
            doubts.append(CellDoubt(row, played_at, f"has {titles[won_at]} but no {columns.trials_noun}"))
        elif (won or 0) > (played or 0):
            doubts.append(CellDoubt(row, won_at, f"has more {titles[won_at]} than {columns.trials_noun}"))
    return doubts


def _repeats(rows: StudentRows, counted: Sequence[int]) -> list[CellDoubt]:
    """Find the named rows that are there twice, as when a file is opened again."""
    first_at: dict[StudentRow, int] = {}
    return [
        CellDoubt(at, 0, "is there twice, and is counted twice")
        for at in counted
        if rows[at][0] and first_at.setdefault(rows[at], at) != at
    ]


def _sums_among(figures: Counts, states: Sequence[RowState]) -> list[tuple[int, list[int]]]:
    """Find each row that equals the sum of two or more above it, and return its index with theirs.

    They are all the rows so far, or those of its section, which starts after any row that is not counted.
    """
    found = []
    counted = list[int]()
    running = np.zeros(figures.shape[1], np.int64)
    section_start = 0
    before_section = running
    for at, state in enumerate(states):
        is_a_result = state == "counted" and figures[at].any()
        starts = ((0, running), (section_start, running - before_section)) if is_a_result else ()
        sums = [start for start, total in starts if len(counted) - start > 1 and (figures[at] == total).all()]
        if sums:
            found.append((at, counted[sums[0] :]))
        if is_a_result and not sums:
            counted.append(at)
            running = running + figures[at]
        else:
            section_start = len(counted)
            before_section = running
    return found


def reads_as_everyone(name: str, other_names: Sequence[str]) -> bool:
    """Say whether a row's name suggests that it is the total, as `Whole class` or the only blank does."""
    if not name:
        return all(other_names)
    return bool(_EVERYONE.search(name)) and not any(map(_EVERYONE.search, other_names))
