"""Gives every numbered outcome its number from 1, whether the file counts from 0, from 1 or by place."""

import math
from collections.abc import Callable, Sequence

from gamesim_gui.grading.doubts import NUMBERED_FROM
from gamesim_gui.grading.reader.ledger import Figure, Ledger
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text.words import plural

_COUNTING_ROLES = ("hits", "plain", "share")


def renumber(ledger: Ledger) -> None:
    figures = _with_prizes_placed(_with_letters_placed(ledger), ledger.vocabulary.prizes)
    figures = _with_streams_in_order(figures, ledger)
    keys = [key for each in figures if each.role != "remark" for key in each.outcome.keys]
    from_1 = _numbering(keys, ledger)

    def renumbered(outcome: Outcome, position: int = 0) -> Outcome:
        keys = (*map(from_1, outcome.keys), *([position] if position else []))
        return outcome._replace(keys=keys, prize=None) if keys else outcome

    ledger.figures = [each._replace(outcome=renumbered(each.outcome, each.position)) for each in figures]
    ledger.mentions = {renumbered(outcome): line for outcome, line in ledger.mentions.items()}


def _numbering(keys: Sequence[int], ledger: Ledger) -> Callable[[int], int]:
    vocabulary, usual = ledger.vocabulary, ledger.vocabulary.first_number
    if own := vocabulary.renumbered(keys):
        return lambda key: own.get(key, 0)
    if not keys or 0 in keys or max(keys) >= vocabulary.numbered:
        first = int(0 not in keys)
    else:
        # Nobody numbers teams from 0 without team 0 ever appearing, but an end bin is often empty.
        way = ledger.doubts.pick(NUMBERED_FROM[usual], NUMBERED_FROM[1 - usual], not vocabulary.order_titles)
        first = NUMBERED_FROM.index(way)
    if keys and first != usual:
        ledger.doubts.renumbered = f"Its numbering starts at {first}, and that used here at {usual}."
    return lambda key: key + 1 - first


def _with_letters_placed(ledger: Ledger) -> list[Figure]:
    """Take rows `A` to `I` for numbered outcomes, and not for streams, if a heading names the one stream."""
    figures, outcomes = ledger.figures, ledger.vocabulary.numbered
    rows = [each for each in figures if each.role in _COUNTING_ROLES and each.outcome.is_only_a_stream]
    if not rows or len({each.outcome for each in rows if not each.position}) != outcomes:
        return figures
    line, total = rows[0].number.line, sum(each.number.value for each in rows if each.role == rows[0].role)
    sizes = [each.number.value for each in figures if each.role == "size"]
    sizes += filter(None, [ledger.doubts.hints.trials])
    adds_up = any(math.isclose(total, whole, rel_tol=0.005) for whole in (1, 100, *sizes))
    headed = [named for named, first in ledger.mentions.items() if named.is_only_a_stream and first < line]
    if adds_up and len(headed) == 1:
        ledger.mentions = {}
        placed = {
            row: row._replace(outcome=headed[0], position=(row.outcome.stream or 0) + 1) for row in rows
        }
        return [placed.get(each, each) for each in figures]
    if adds_up or headed or not sizes:
        ledger.doubts.guess(f"its letters do not name {plural(ledger.vocabulary.game.outcome_noun)}")
    return figures


def _with_streams_in_order(figures: list[Figure], ledger: Ledger) -> list[Figure]:
    """Take a matrix without labels to have a row for each stream."""
    game = ledger.vocabulary.game
    listed = [each for each in figures if each.position and not each.outcome._replace(subject="")]
    streams = {line: at for at, line in enumerate(sorted({each.number.line for each in listed}))}
    if not len(streams) == len(game.rules) == len(listed) / (ledger.vocabulary.numbered or 1) > 1:
        return figures
    ledger.doubts.guess(f"its rows are for the {plural(game.stream_noun)} in order")
    placed = {each: each._replace(outcome=Outcome(streams[each.number.line])) for each in listed}
    return [placed.get(each, each) for each in figures]


def _with_prizes_placed(figures: Sequence[Figure], prizes: Sequence[float]) -> list[Figure]:
    """Take figures that name the game's prizes, in their own order, for its numbered outcomes."""
    placed = list(figures)
    for role in (*_COUNTING_ROLES, "size"):
        priced = [
            at
            for at, each in enumerate(figures)
            if each.role == role and each.outcome.prize is not None and not each.outcome.keys
        ]
        named = [figures[at].outcome.prize for at in priced]
        if named and named == [*prizes] * (len(named) // (len(prizes) or 1)):
            for place, at in enumerate(priced):
                placed[at] = figures[at]._replace(position=place % len(prizes) + 1)
    return placed
