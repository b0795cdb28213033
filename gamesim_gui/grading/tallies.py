"""Gathers a file's figures into tallies, and those into the tables that each get a verdict."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from gamesim_gui.grading.figures import Figure, Namer
from gamesim_gui.grading.prose import Prose
from gamesim_gui.grading.tables import table_at, table_figures
from gamesim_gui.grading.tokens import Line, Number, lines_of
from gamesim_gui.report.vocabulary import Outcome, Vocabulary
from gamesim_gui.text.errors import InputError

MAX_LINES = 100_000
_LONGEST_LINE = 200_000
_LISTING = re.compile(r"(better\W{1,3}than|above)\W{1,3}average", re.IGNORECASE)
_NOTHING = Outcome()


@dataclass
class FileTally:
    """One set of results, in which no figure is given twice."""

    first_line: int
    last_line: int
    row: str | None
    figures: dict[Outcome, dict[str, Figure]] = field(default_factory=dict)
    """By role. A second number with no telling word is under `extra`."""
    totals: list[Figure] = field(default_factory=list)
    """Numbers of trials that belong to no one outcome."""
    strays: list[Figure] = field(default_factory=list)
    """Numbers near it whose words are not understood."""
    is_listing: bool = False
    """Whether it claims to have only the outcomes that beat the average."""


def tables_in(text: str, namer: Namer, stream: int | None) -> list[list[FileTally]]:
    """Each table has a tally for each student, round or running total in it."""
    texts = text.splitlines()
    narrated, played = namer.vocabulary.trials_in(texts, stream)
    kept = [(at + 1, line) for at, line in enumerate(texts) if line and at not in narrated]
    if len(kept) > MAX_LINES or any(len(line) > _LONGEST_LINE for _, line in kept):
        raise InputError(
            f"it has more than {MAX_LINES:,} lines, or a line of more than {_LONGEST_LINE:,} characters"
        )
    lines = lines_of(kept)
    prose = Prose(lines, namer)
    figures = _by_position(
        [each for each in _figures(lines, prose, namer) if each.role != "aside"], namer.vocabulary
    )
    if not any(_is_result(figure) for figure in figures):
        told = [Figure(min(narrated) + 1, Outcome(name=name), "trial", Number("1", 1)) for name in played]
        figures = told or (prose.trials if len(prose.trials) >= 5 else figures)
    tallies = _gathered(figures)
    if not tallies:
        game = namer.vocabulary.game
        where = next(
            (f"line {each.line}: no outcome is named here, and " for each in figures if each.role != "size"),
            "",
        )
        example = next(iter(game.class_rates(stream or game.middle_stream).values())).name
        raise InputError(f"{where}no counts were found. Give each outcome a line like '{example}: 12'")
    _refuse_a_lost_rival(figures)
    _share_out([figure for figure in figures if not _is_result(figure)], tallies)
    starts = [tally.first_line for tally in tallies]
    for line in lines:
        if (
            _LISTING.search(line.text)
            and namer.vocabulary.order_titles
            and (at := bisect_left(starts, line.number)) < len(tallies)
        ):
            tallies[at].is_listing |= any(len(outcome.keys) == 3 for outcome in tallies[at].figures)
    return list(_grouped(tallies))


def _figures(lines: Sequence[Line], prose: Prose, namer: Namer) -> Iterator[Figure]:
    at = done = 0
    while at < len(lines):
        if table := table_at(lines, at, namer):
            yield from prose.figures(lines[done:at])
            yield from (prose.under_heading(figure) for figure in table_figures(table, namer))
            done = at = at + 1 + len(table.rows)
        else:
            at += 1
    yield from prose.figures(lines[done:])


def _refuse_a_lost_rival(figures: Sequence[Figure]) -> None:
    """Where just one outcome is named, a result beside it is likely to be its rival's, in unknown words."""
    named = [figure for figure in figures if _is_result(figure)]
    if len({figure.outcome for figure in named}) == 1 and named[0].outcome != _NOTHING:
        lines = {figure.line for figure in named}
        for line, group in groupby(
            (each for each in figures if each.line not in lines), lambda each: each.line
        ):
            roles = [figure.role for figure in group]
            if {"hits", "misses", "of", "share"} & set(roles) or (
                "plain" in roles and {line - 1, line + 1} & lines
            ):
                raise InputError(f"line {line}: this looks like a result, but names no outcome of this game")


def _is_result(figure: Figure) -> bool:
    return figure.outcome != _NOTHING or figure.role in ("mean", "sum")


def _by_position(figures: list[Figure], vocabulary: Vocabulary) -> list[Figure]:
    """Prizes in the board's own order are its bins, and as many bare lists as it has slots are its slots."""
    prizes, streams = list(vocabulary.prizes), vocabulary.game.stream_names
    priced = [
        at for at, each in enumerate(figures) if each.outcome.prize is not None and each.role != "share"
    ]
    if priced and [figures[at].outcome.prize for at in priced] == prizes * (len(priced) // len(prizes)):
        for place, at in enumerate(priced):
            figures[at] = figures[at]._replace(
                outcome=Outcome(figures[at].outcome.subject, (place % len(prizes),))
            )
        figures = [figure for figure in figures if figure.outcome.prize is None]
    listed = [
        at for at, figure in enumerate(figures) if figure.words == ["listed"] and not figure.outcome.subject
    ]
    if len(streams) > 1 and len(listed) == len(streams) * vocabulary.numbered:
        for place, at in enumerate(listed):
            figures[at] = figures[at]._replace(
                outcome=Outcome(streams[place // vocabulary.numbered], figures[at].outcome.keys)
            )
    return figures


def _gathered(figures: Sequence[Figure]) -> list[FileTally]:
    tallies: list[FileTally] = []
    after_total = False
    for line, on_line in groupby(figures, lambda figure: figure.line):
        whole = list(on_line)
        if not (group := list(filter(_is_result, whole))):
            after_total |= any(figure.role == "size" for figure in whole)
            continue
        if not tallies or _starts_afresh(group, tallies[-1], after_total):
            tallies.append(FileTally(line, line, group[0].row))
        tallies[-1].last_line, after_total = line, False
        for figure in group:
            _add(tallies[-1].figures.setdefault(figure.outcome, {}), figure)
    return tallies


def _starts_afresh(group: Sequence[Figure], last: FileTally, after_total: bool) -> bool:
    first, earlier = group[0], next(reversed(last.figures))
    if first.role == "trial":
        return False
    repeats = any(each.role in last.figures.get(each.outcome, ()) for each in group)
    other_kind = (len(earlier.keys) == 3) != (len(first.outcome.keys) == 3)
    # Tables with many outcomes are sparse, so the next may be under way before any repeats.
    next_table = after_total and len(earlier.keys) == 3
    other_row = bool(first.row) and first.row != last.row and first.outcome in last.figures
    return repeats or other_kind or next_table or other_row


def _add(roles: dict[str, Figure], figure: Figure) -> None:
    if figure.role == "trial":
        for role, more in (("trial", figure.number.value), ("trials", 1)):
            so_far = roles[role].number.value if role in roles else 0
            roles[role] = figure._replace(number=Number("", so_far + more))
    elif figure.role not in roles:
        roles[figure.role] = figure
    elif figure.role in ("hits", "plain", "size") and figure.number.whole:
        if "extra" in roles and not figure.outcome.keys:
            raise InputError(
                f"line {figure.line}: it has more numbers than an outcome's wins and trials. Add titles"
            )
        roles.setdefault("extra", figure)


def _share_out(others: Sequence[Figure], tallies: Sequence[FileTally]) -> None:
    """A total belongs to the tally after it if the file's first total leads, and otherwise to the one
    before.
    """
    ends = [tally.last_line for tally in tallies]
    totals = [each for each in others if each.role in ("size", "of") and each.number.whole]
    leading = bool(totals) and totals[0].line <= tallies[0].first_line
    for figure in others:
        at = bisect_left(ends, figure.line)
        trails = at == len(tallies) or (
            figure.line < tallies[at].first_line and at > 0 and (not leading or figure.words == ["total"])
        )
        tally = tallies[at - trails]
        if figure.role in ("size", "of") and figure.number.whole:
            tally.totals.append(figure)
        elif (
            figure.role == "plain"
            and figure.number.whole
            and 0 < len(figure.words) <= 2
            and not _is_year(figure)
        ):
            tally.strays.append(figure)
    for before, tally in pairwise(tallies):
        if not tally.totals and leading:
            tally.totals = [total for total in before.totals if total.line < tallies[0].first_line]


def _is_year(figure: Figure) -> bool:
    return bool(re.fullmatch(r"20[1-9]\d", figure.number.text))


def _grouped(tallies: Sequence[FileTally]) -> Iterator[list[FileTally]]:
    """Rows of a table, single lines and doubling rounds belong together."""
    table = [tallies[0]]
    for before, tally in pairwise(tallies):
        adjacent = tally.first_line - before.last_line <= 2
        sizes = [[total.number.value for total in each.totals[-1:]] for each in (before, tally)]
        doubling = (
            all(sizes) and sizes[1][0] == 2 * sizes[0][0] and before.figures.keys() == tally.figures.keys()
        )
        in_rows = (
            adjacent
            and before.row is not None
            and tally.row is not None
            and tally.first_line - before.last_line == 1
        )
        one_liners = adjacent and all(each.first_line == each.last_line for each in (before, tally))
        if (
            tally.first_line == before.last_line + 1
            and not tally.row
            and 2 * len(tally.figures) < len(before.figures)
            and (
                twice := next(
                    (each for each in tally.figures if each in before.figures and (each.keys or each.name)),
                    None,
                )
            )
        ):
            earlier = next(iter(before.figures[twice].values())).line
            raise InputError(f"line {tally.first_line}: this outcome was already counted on line {earlier}")
        if (doubling or in_rows or one_liners) and not (tally.is_listing or before.is_listing):
            table.append(tally)
        else:
            yield table
            table = [tally]
    yield table
