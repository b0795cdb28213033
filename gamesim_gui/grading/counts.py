"""Reads somebody's table of counts, as people really save them."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gamesim_gui.analysis.rates import Rate
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted, read_count

MAX_LINES = 100_000

_SEPARATORS = ("\t", ";", ",", "|", " ")
_EITHER_TITLES = ("games", "n")
_COUNT_TITLES = (
    "hits",
    "count",
    "counts",
    "occurrences",
    "occurences",
    "frequency",
    "tally",
    "wins",
    "won",
    "times",
    "first",
)
_TOTAL_TITLES = ("of", "out of", "trials", "total", "played")
_MISS_TITLES = ("losses", "lost", "misses")
_FIGURE_TITLES = ("exact", "share", "percent", "expected", "probability", "fraction", "verdict", "95", "")
_SENTENCE = re.compile(r"\s\(?[\d.]+ ?%\)?|\bwon\b|(?<=\d) (wins|times|games)\.?(?=\s*(\(|$))", re.IGNORECASE)
"""What surrounds the count in `Team 1 won 163 games (16.3%)`."""
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_SPREADSHEET_WHOLE = re.compile(r"\d(\.\d)?e\+0[0-2]|\d{1,3}\.0+", re.IGNORECASE)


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
    """Which cells of a row hold what."""

    width: int
    outcome: Sequence[int]
    hits: int
    of: int | None = None
    misses: int | None = None
    unit: str = ""
    """A word that the outcomes lack because their title has it."""
    bins: Sequence[str] = ()
    """For a grid, whose counts start at `hits`: the rest of each column's outcome."""


def _words(text: str, unit: str = "") -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", text.casefold().replace("$", f" {unit} "))


def read_counts(text: str, game: Game, stream: int | None = None) -> CountTable:
    """Titles, totals and footnotes are passed over. A row that is meant as data is read, or is an error."""
    text = unicodedata.normalize("NFKC", text)
    heading = r"\s+".join(game.vocabulary.listing_title.split())
    listing = re.search(rf"{heading}\W*(\d[\d,]*)", text, re.IGNORECASE) if heading else None
    skipped = len(text[: listing.end()].splitlines()) if listing else 0
    lines = text.splitlines()[skipped:]
    if listing and not "".join(lines).strip():  # it was pasted as one line
        lines = re.findall(r"\d+(?:\s+\d+){3}", text[listing.end() :])
    if len(lines) > MAX_LINES:
        raise InputError(f"it has more than {MAX_LINES:,} lines")
    failures = []
    for separator in _SEPARATORS:
        reader = _Reader(game, stream, ends_at_text=bool(listing))
        problem = reader.read(enumerate(lines, skipped + 1), separator)
        if reader.rows and not problem:
            return CountTable(reader.rows, read_count(listing[1].rstrip(",")) if listing else None)
        # The problem to report is that of the likeliest separator.
        failures.append(
            (bool(problem), separator != " " and text.count(separator), len(reader.rows), problem)
        )
    example = f"{game.listed_rates.names[0]},12"
    raise InputError(
        max(failures)[-1] or f"no counts found: each row is an outcome and a count, like {example}"
    )


class _Reader:
    def __init__(self, game: Game, stream: int | None, ends_at_text: bool) -> None:
        self._game, self._stream, self._ends_at_text = game, stream, ends_at_text
        self._rates = {
            tuple(_words(text, game.vocabulary.unit)): rate
            for rate in game.rates.values()
            for text in (rate.label, rate.name)
        }
        self._layout: _Layout | None = None
        self.rows: list[CountRow] = []

    def read(self, lines: Iterable[tuple[int, str]], separator: str) -> str:
        """Fills `rows` as far as the first problem, and returns that."""
        above: tuple[int, list[str]] = (0, [])
        for number, line in lines:
            try:
                cells = _cells(line, separator)
                if not cells or _words(cells[0])[:1] in (["total"], ["totals"], ["sum"]):
                    continue
                if header := self._header(cells):
                    self._layout = header
                elif rows := list(self._rows(number, cells)):
                    if not self._layout:
                        # With no header, a like line just above is a row gone wrong, not a title.
                        if (
                            above[0] == number - 1
                            and len(above[1]) == len(cells)
                            and _ends_in_count(above[1])
                        ):
                            return _unknown(*above)
                        self._layout = _bare_layout(cells)
                    self.rows += rows
                elif self.rows and self._ends_at_text:
                    break
                elif self._is_meant_as_data(cells):
                    return _unknown(number, cells)
                above = (number, cells)
            except InputError as error:
                return f"line {number}: {error}"
        return ""

    def _is_meant_as_data(self, cells: list[str]) -> bool:
        text = " ".join(cells)
        bare = bool(re.search(r"\d", text)) and not re.search(r"[^\W\d_]{2}", text)
        if not self._layout:
            return bare and (len(cells) > 1 or any(separator in text for separator in _SEPARATORS))
        counted = len(cells) > max(1, self._layout.hits) and cells[self._layout.hits][:1].isdecimal()
        return bare or counted or self._rate(cells) is not None

    def _header(self, cells: list[str]) -> _Layout | None:
        titles = [" ".join(_words(cell)) for cell in cells]
        own, either = self._game.vocabulary, (f"{self._game.noun}s", *_EITHER_TITLES)
        bins = [title.removeprefix(f"{own.cell_noun} ") for title in titles[1:]]
        if self._game.stream_noun and not self.rows and len(bins) > 2 and bins == list(self._game.cell_names):
            return _Layout(len(cells), [0], 1, bins=bins)
        hits = next((titles.index(title) for title in _COUNT_TITLES + either if title in titles), None)
        if hits is None or any(cell.isdecimal() for cell in cells):
            return None
        others = {at: title for at, title in enumerate(titles) if at != hits}
        of = next((at for at, title in others.items() if title in _TOTAL_TITLES + either), None)
        parts = [titles.index(title) for title in own.parts if title in titles]
        named = [at for at, title in others.items() if at != of and title not in _FIGURE_TITLES]
        outcome = parts if len(parts) > 1 else [at for at in named if at < hits] or named[:1]
        misses = next((at for at, title in others.items() if title in _MISS_TITLES), None)
        return (
            _Layout(len(cells), outcome, hits, of, misses, own.unit * (own.unit in titles))
            if outcome
            else None
        )

    def _rows(self, line: int, cells: list[str]) -> Iterator[CountRow]:
        layout = self._layout or _bare_layout(cells)
        padded = cells + [""] * (layout.width - len(cells))
        outcome = [padded[at] for at in layout.outcome]
        for column, last_part in enumerate(layout.bins or [""], layout.hits):
            if (
                all(outcome)
                and (padded[column] or not layout.bins)
                and (rate := self._rate([layout.unit, *outcome, last_part]))
            ):
                if len(cells) > layout.width:
                    raise InputError(
                        "it has more cells than the rows above; put a number like 1,234 in quotes"
                    )
                hits, of = _count(padded[column]), None if layout.of is None else _count(padded[layout.of])
                if of is None and layout.misses is not None:
                    of = hits + _count(padded[layout.misses])
                yield CountRow(line, rate, hits, of)

    def _rate(self, cells: Sequence[str]) -> Rate | None:
        parts = _words(
            " ".join(f"{float(cell):g}" if _SPREADSHEET_WHOLE.fullmatch(cell) else cell for cell in cells),
            self._game.vocabulary.unit,
        )
        if not parts:
            return None
        return self._rates.get(tuple(parts)) or self._rates.get(
            tuple(_words(self._game.outcome_name(parts, self._stream)))
        )


def _bare_layout(cells: list[str]) -> _Layout:
    """With no header, the count is the last cell and the outcome is the rest."""
    return _Layout(len(cells), range(len(cells) - 1), len(cells) - 1)


def _unknown(line: int, cells: list[str]) -> str:
    return f"line {line}: {quoted(', '.join(cells))} is not an outcome of this game with its count"


def _ends_in_count(cells: list[str]) -> bool:
    return cells[-1].replace(",", "").isdecimal()


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [cell.rstrip(":") for cell in _SENTENCE.sub(" ", line).split() if cell not in (":", "=")]
    try:
        cells = [
            cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        ]
    except csv.Error as error:
        raise InputError(str(error)) from None
    filled = [at for at, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else []


def _count(cell: str) -> int:
    cell = cell.lstrip("'")
    # A count is whole, so dots before groups of three digits part its thousands. Only 12.000 is in doubt.
    dotted = _DOTTED_THOUSANDS.fullmatch(cell) and (cell.count(".") > 1 or not cell.endswith(".000"))
    return read_count(cell.replace(".", "") if dotted else cell)
