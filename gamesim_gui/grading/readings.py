"""One way to read a table: its counts, who they came from, and what was assumed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from gamesim_gui.analysis.class_rows import reads_as_everyone
from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.grading.counts import Count, counts_of, rival_families
from gamesim_gui.grading.doubts import Doubts
from gamesim_gui.grading.tallies import FileTally
from gamesim_gui.report.vocabulary import Vocabulary
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError

_MOST_SPELLED_OUT = 9


class Reading(NamedTuple):
    counts: list[Count]
    rows: list[tuple[str, list[Count]]]
    """Before they were pooled, by name."""
    is_listing: bool
    doubts: Doubts

    def said(self) -> str:
        def one(count: Count) -> str:
            measure = count.measure
            if isinstance(measure, Mean):
                return (
                    f"{measure.name} {words.figure(count.hits / max(1, count.of), measure.unit)} over"
                    f" {count.of:,}"
                )
            name = (
                measure.name if measure.name[-1].isalpha() else f"{measure.label.removeprefix('Exactly ')}:"
            )
            return f"{name} {count.hits:,} of {count.of:,}"

        counts, rest = self.counts, ""
        if len(counts) > _MOST_SPELLED_OUT:
            counts, rest = counts[:3], f"; and {len(counts) - 3:,} more counts"
        return f"Read: {'; '.join(map(one, counts))}{rest}."


def reading_of(table: Sequence[FileTally], vocabulary: Vocabulary, doubts: Doubts) -> Reading:
    first = _first_number(table, vocabulary, doubts)
    rows = [(tally.row or "", counts_of(tally, first, vocabulary, doubts)) for tally in table]
    if not any(counts for _, counts in rows):
        raise InputError(
            f"line {table[0].first_line}: no counts were found, only numbers of trials or losses"
        )
    is_sum = len(rows) > 2 and _figures(_pooled(rows[:-1], vocabulary.game)) == _figures(rows[-1][1])
    if is_sum and reads_as_everyone(rows[-1][0], [name for name, _ in rows[:-1]]):
        doubts.assume("The last row is the sum of the others, and was left out.")
        rows = rows[:-1]
    elif is_sum:
        raise InputError(
            f"line {table[-1].first_line}: it equals the sum of the rows above it. If it is their total,"
            " delete it, and otherwise move it up"
        )
    if len(rows) > 1 and _may_be_running(rows):
        even_steps = (
            len({now[0].of - then[0].of for (_, then), (_, now) in pairwise(rows)}) == 1 and len(rows) > 2
        )
        if doubts.pick(*(("running", "separate") if even_steps else ("separate", "running"))) == "running":
            doubts.assume("The rows look like running totals, so the last was taken.")
            rows = rows[-1:]
    if len(rows) > 1:
        doubts.assume(f"{len(rows):,} rows or rounds were added up.")
    return Reading(_pooled(rows, vocabulary.game), rows, table[0].is_listing, doubts)


def _figures(counts: Sequence[Count]) -> set[tuple[str, float, int]]:
    return {(count.measure.name, count.hits, count.of) for count in counts}


def _first_number(table: Sequence[FileTally], vocabulary: Vocabulary, doubts: Doubts) -> int:
    keys = {key for tally in table for outcome in tally.figures for key in outcome.keys}
    usual = vocabulary.first_number
    if not keys or 0 in keys or max(keys) >= vocabulary.numbered:
        first = int(0 not in keys)
        listed = any(
            each.words == ["listed"] for roles in table[0].figures.values() for each in roles.values()
        )
        if (
            keys
            and first != usual
            and not listed
            and not any(each.prize is not None for each in table[0].figures)
        ):
            doubts.assume(f"Its numbering starts at {first}.")
        return first
    # Nobody numbers teams from 0 without team 0 ever appearing, but an end bin is often empty.
    even = not vocabulary.order_titles
    return int(doubts.pick(f"from-{usual}", f"from-{1 - usual}", even)[-1])


def _may_be_running(rows: Sequence[tuple[str, list[Count]]]) -> bool:
    return not any(name for name, _ in rows) and all(
        len(then) == len(now) > 0
        and all(
            a.measure.name == b.measure.name
            and a.of < b.of
            and b.hits - a.hits >= 0
            and (isinstance(a.measure, Mean) or b.hits - a.hits <= b.of - a.of)
            for a, b in zip(then, now, strict=True)
        )
        for (_, then), (_, now) in pairwise(rows)
    )


def _pooled(rows: Sequence[tuple[str, list[Count]]], game: RatedModel) -> list[Count]:
    """In the game's own order. A row that leaves out a bin or a team has still had its trials."""
    pooled: dict[str, Count] = {}
    for _, counts in rows:
        for count in counts:
            old = pooled.get(count.measure.name)
            pooled[count.measure.name] = (
                count
                if old is None
                else replace(
                    old, hits=old.hits + count.hits, of=old.of + count.of, slack=old.slack + count.slack
                )
            )
    for rates in rival_families(game, pooled) if len(rows) > 1 and not game.class_counts_trials else ():
        names = {rate.name for rate in rates}
        trials = sum(
            next((count.of for count in counts if count.measure.name in names), 0) for _, counts in rows
        )
        pooled |= {name: replace(pooled[name], of=trials) for name in names & pooled.keys()}
    order = {name: at for at, name in enumerate(game.measures)}
    return sorted(pooled.values(), key=lambda count: order.get(count.measure.name, len(order)))
