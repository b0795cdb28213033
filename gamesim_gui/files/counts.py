"""Reads somebody's table of counts, as people really save them."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gamesim_gui.engine.errors import InputError
from gamesim_gui.engine.game import Game
from gamesim_gui.engine.rates import Rate
from gamesim_gui.engine.typed import quoted, read_count

MAX_LINES = 100_000

_COUNT_TITLES = (
    "hits",
    "count",
    "counts",
    "occurrences",
    "frequency",
    "tally",
    "wins",
    "times",
    "games",
    "disks",
    "n",
)
_TOTAL_TITLES = ("of", "out of", "trials", "total", "played", "games", "disks", "n")
_LISTING = re.compile(r"better\s+than\s+average\s+trifectas\W*(\d[\d,]*)", re.IGNORECASE)
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")


class CountRow(NamedTuple):
    line: int
    rate: Rate
    hits: int
    of: int | None


class CountTable(NamedTuple):
    rows: list[CountRow]
    listing_of: int | None = None
    """For a listing of only the outcomes that beat the average: its number of trials."""


class _Layout(NamedTuple):
    """Which cells of a row hold what. With no header, the count is the last and the outcome is the rest."""

    hits: int = -1
    of: int | None = None
    width: int | None = None
    bins: Sequence[str] = ()
    """For a grid: the rest of each column's outcome."""


def words_of(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", text.casefold())


def read_counts(text: str, game: Game[Any], stream: int | None = None) -> CountTable:
    """Lines above the table are passed over. Within it, a line that cannot be read is an error."""
    listing = _LISTING.search(text)
    skipped = len(text[: listing.end()].splitlines()) if listing else 0
    lines = text.splitlines()[skipped:]
    if len(lines) > MAX_LINES:
        raise InputError(f"it has more than {MAX_LINES:,} lines")
    reader = _Reader(game, stream, ends_at_text=bool(listing))
    outcomes = []
    for separator in ("\t", ";", ",", "|", " "):
        reader.read(enumerate(lines, skipped + 1), separator)
        if reader.rows and not reader.problem:
            return CountTable(reader.rows, read_count(listing[1].rstrip(",")) if listing else None)
        # The problem to report is that of the likeliest separator.
        outcomes.append(
            (len(reader.rows), bool(reader.problem), separator.strip(" ") in set(text), reader.problem)
        )
    example = f"{game.listed_rates.names[0]},12"
    raise InputError(
        max(outcomes)[-1] or f"no counts found: a row holds an outcome and its count, like {example}"
    )


class _Reader:
    def __init__(self, game: Game[Any], stream: int | None, ends_at_text: bool) -> None:
        self._game, self._stream, self._ends_at_text = game, stream, ends_at_text
        self._rates = {
            tuple(words_of(text)): rate for rate in game.rates.values() for text in (rate.label, rate.name)
        }
        self.rows: list[CountRow] = []
        self.problem = ""

    def read(self, lines: Iterator[tuple[int, str]], separator: str) -> None:
        """Fills `rows` as far as the first problem."""
        self.rows, self.problem, layout = [], "", _Layout()
        for number, line in lines:
            try:
                cells = _cells(line, separator)
                if not cells or words_of(cells[0])[:1] in (["total"], ["sum"], ["totals"]):
                    continue
                if header := self._header(cells):
                    layout = header
                elif rows := list(self._rows(number, cells, layout)):
                    self.rows += rows
                    layout = layout._replace(width=layout.width or len(cells))
                elif self.rows and self._ends_at_text:
                    return
                elif _looks_like_data(cells, started=bool(self.rows)):
                    raise InputError(f"{quoted(line.strip())} is not an outcome of this game with its count")
            except InputError as error:
                self.problem = f"line {number}: {error}"
                return

    def _header(self, cells: list[str]) -> _Layout | None:
        titles = [" ".join(words_of(cell)) for cell in cells]
        count = next((titles.index(title, 1) for title in _COUNT_TITLES if title in titles[1:]), None)
        if count is not None and not any(cell.isdecimal() for cell in cells):
            of = next(
                (at for at, title in enumerate(titles) if title in _TOTAL_TITLES and at not in (0, count)),
                None,
            )
            return _Layout(count, of, len(cells))
        numbers = [title.removeprefix("bin ") for title in titles[1:]]
        if (
            self._game.stream_noun
            and not self.rows
            and len(numbers) > 2
            and numbers == list(self._game.cell_names)
        ):
            return _Layout(width=len(cells), bins=numbers)
        return None

    def _rows(self, line: int, cells: list[str], layout: _Layout) -> Iterator[CountRow]:
        if layout.bins:
            for bin_, cell in zip(layout.bins, cells[1:], strict=False):
                if cell and (rate := self._rate([cells[0], bin_])):
                    yield CountRow(line, rate, _count(cell), None)
            return
        if len(cells) < 2 or len(cells) <= layout.hits:
            return
        label_end = layout.hits if layout.of is None else min(layout.hits, layout.of)
        labels = [cells[:label_end]] if layout.hits < 0 else [cells[:end] for end in range(label_end, 0, -1)]
        if rate := next(filter(None, map(self._rate, labels)), None):
            if layout.width and len(cells) > layout.width:
                raise InputError("it has more cells than the rows above; put a number like 1,234 in quotes")
            of = None if layout.of is None else _count(cells[layout.of] if layout.of < len(cells) else "")
            yield CountRow(line, rate, _count(cells[layout.hits]), of)

    def _rate(self, label: Sequence[str]) -> Rate | None:
        if not (parts := words_of(" ".join(label))):
            return None
        named = self._game.outcome_name(parts, self._stream)
        return self._rates.get(tuple(parts)) or self._rates.get(tuple(words_of(named)))


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [cell.rstrip(":") for cell in line.split() if cell not in (":", "=")]
    try:
        cells = [
            cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        ]
    except csv.Error as error:
        raise InputError(str(error)) from None
    filled = [at for at, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else []


def _looks_like_data(cells: list[str], started: bool) -> bool:
    """A title or a footnote is passed over, but a row that is meant as data must never be dropped."""
    text = " ".join(cells)
    has_words = bool(re.search(r"[^\W\d_]{2,}", text))
    if not started:
        return len(cells) > 1 and not has_words and bool(re.search(r"\d", text))
    return bool(re.search(r"\d", text)) and (not has_words or (len(cells) > 1 and cells[-1][:1].isdecimal()))


def _count(cell: str) -> int:
    cell = cell.lstrip("'")
    # A count is whole, so dots before groups of three digits part its thousands. Only 12.000 is in doubt.
    dotted = _DOTTED_THOUSANDS.fullmatch(cell) and (cell.count(".") > 1 or not cell.endswith(".000"))
    return read_count(cell.replace(".", "") if dotted else cell)
