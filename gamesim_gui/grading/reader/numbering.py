"""This module numbers outcomes from 1, whether the file counts from 0, from 1 or by place."""

import math
from collections.abc import Callable, Sequence

from gamesim_gui.grading.doubts import NUMBERED_FROM
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text.words import plural

_COUNTING_ROLES = ("hits", "plain", "share")


def renumber(ledger: Ledger) -> None:
    """Rewrite the ledger's quantities and mentions so that numbered outcomes count from 1."""
    quantities = _with_prizes_placed(_with_letters_placed(ledger), ledger.vocabulary.prizes)
    quantities = _with_streams_in_order(quantities, ledger)
    keys = [key for each in quantities if each.role != "remark" for key in each.outcome.keys]
    from_1 = _numbering(keys, ledger)

    def renumbered(outcome: Outcome, position: int = 0) -> Outcome:
        keys = (*map(from_1, outcome.keys), *([position] if position else []))
        return outcome._replace(keys=keys, prize=None) if keys else outcome

    ledger.quantities = [
        each._replace(outcome=renumbered(each.outcome, each.position)) for each in quantities
    ]
    ledger.mentions = {renumbered(outcome): line for outcome, line in ledger.mentions.items()}


def _numbering(keys: Sequence[int], ledger: Ledger) -> Callable[[int], int]:
    """Return a function that turns the file's number for an outcome into its number from 1."""
    vocabulary = ledger.vocabulary
    usual = ledger.vocabulary.first_number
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


def _with_letters_placed(ledger: Ledger) -> list[Quantity]:
    """Return the quantities with rows `A` to `I` read as bins and not slots, if a heading names the slot."""
    quantities = ledger.quantities
    outcomes = ledger.vocabulary.numbered
    rows = [each for each in quantities if each.role in _COUNTING_ROLES and each.outcome.is_only_a_stream]
    if not rows or len({each.outcome for each in rows if not each.position}) != outcomes:
        return quantities
    line = rows[0].number.line
    total = sum(each.number.value for each in rows if each.role == rows[0].role)
    sizes = [each.number.value for each in quantities if each.role == "size"]
    sizes += filter(None, [ledger.doubts.hints.trials])
    adds_up = any(math.isclose(total, whole, rel_tol=0.005) for whole in (1, 100, *sizes))
    headed = [named for named, first in ledger.mentions.items() if named.is_only_a_stream and first < line]
    if adds_up and len(headed) == 1:
        ledger.mentions = {}
        placed = {
            row: row._replace(outcome=headed[0], position=(row.outcome.stream or 0) + 1) for row in rows
        }
        return [placed.get(each, each) for each in quantities]
    if adds_up or headed or not sizes:
        ledger.doubts.guess(f"its letters do not name {plural(ledger.vocabulary.game.wording.outcome_noun)}")
    return quantities


def _with_streams_in_order(quantities: list[Quantity], ledger: Ledger) -> list[Quantity]:
    """Return the quantities with an unlabelled matrix read as a row for each stream, if it has that many."""
    game = ledger.vocabulary.game
    listed = [each for each in quantities if each.position and not each.outcome._replace(subject="")]
    streams = {line: at for at, line in enumerate(sorted({each.number.line for each in listed}))}
    full_rows = len(listed) / (ledger.vocabulary.numbered or 1)
    has_a_row_for_each_stream = len(streams) == len(game.rules) == full_rows > 1
    if not has_a_row_for_each_stream:
        return quantities
    ledger.doubts.guess(f"its rows are for the {plural(game.stream_noun)} in order")
    placed = {each: each._replace(outcome=Outcome(streams[each.number.line])) for each in listed}
    return [placed.get(each, each) for each in quantities]


def _with_prizes_placed(quantities: Sequence[Quantity], prizes: Sequence[float]) -> list[Quantity]:
    """Give quantities that are labelled by prize their bins' positions, if they list every prize in order."""
    placed = list(quantities)
    for role in (*_COUNTING_ROLES, "size"):
        priced = [
            at
            for at, each in enumerate(quantities)
            if each.role == role and each.outcome.prize is not None and not each.outcome.keys
        ]
        named = [quantities[at].outcome.prize for at in priced]
        if named and named == [*prizes] * (len(named) // (len(prizes) or 1)):
            for place, at in enumerate(priced):
                placed[at] = quantities[at]._replace(position=place % len(prizes) + 1)
    return placed
