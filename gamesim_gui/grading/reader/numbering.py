"""Numbering outcomes from 1, whether the file counts from 0, from 1, by letter or by prize."""

import math
from collections.abc import Callable, Sequence

from gamesim_gui.classroom.vocabulary.doubts import NUMBERED_FROM
from gamesim_gui.classroom.vocabulary.lexicon import NO_RESULT
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.grading.reader.ledger import Ledger, Quantity

_COUNTING = ("hits", "plain", "share")


def renumber(ledger: Ledger) -> None:
    """Rewrite the ledger's quantities and mentions so that numbered outcomes count from 1."""
    placed = _placed_by_letter(ledger) | _placed_by_prize(ledger)
    quantities = [placed.get(each, each) for each in ledger.quantities]
    keys = [key for each in quantities if each.role not in NO_RESULT for key in each.outcome.keys]
    from_1 = _numbering(keys, ledger)

    def renumbered(outcome: Outcome, position: int = 0) -> Outcome:
        keys = (*map(from_1, outcome.keys), *([position] if position else []))
        return outcome._replace(keys=keys, prize=None) if keys else outcome

    ledger.quantities = [it._replace(outcome=renumbered(it.outcome, it.position)) for it in quantities]
    ledger.mentions = {renumbered(outcome): line for outcome, line in ledger.mentions.items()}


def _numbering(keys: Sequence[int], ledger: Ledger) -> Callable[[int], int]:
    """Return a function that turns the file's number for an outcome into its number from 1."""
    vocabulary = ledger.vocabulary
    usual = vocabulary.first_number
    if own := vocabulary.renumbered(keys):
        return lambda key: own.get(key, 0)
    first = int(0 not in keys)
    if keys and first and max(keys) < vocabulary.numbered:
        # Nobody numbers teams from 0 without team 0 ever appearing, but an end bin is often empty.
        way = ledger.doubts.pick(NUMBERED_FROM[usual], NUMBERED_FROM[1 - usual], not vocabulary.order_titles)
        first = NUMBERED_FROM.index(way)
    if keys and first != usual:
        ledger.doubts.renumbered = f"Its numbering starts at {first}, and that used here at {usual}."
    return lambda key: key + 1 - first


def _placed_by_letter(ledger: Ledger) -> dict[Quantity, Quantity]:
    """Map rows `A` to `I` to bins and not slots, if they add up to the trials or to 100%."""
    rows = [each for each in ledger.quantities if each.outcome.is_only_a_stream and each.role in _COUNTING]
    if not rows or len({each.outcome for each in rows if not each.position}) != ledger.vocabulary.numbered:
        return {}
    total = sum(each.number.value for each in rows if each.role == rows[0].role)
    sizes = [each.number.value for each in ledger.quantities if each.role == "size"]
    is_all_shares = any(math.isclose(total, whole, rel_tol=0.005) for whole in (1, 100))
    if not is_all_shares and total not in (*sizes, ledger.doubts.hints.trials):
        return {}
    above = [named for named, line in ledger.mentions.items() if line < rows[0].number.line]
    slots = [named for named in above if named.is_only_a_stream]
    if len(slots) != 1:
        ledger.refuse(rows[0].number, "these add up, so it is not clear what their letters name")
        return {}
    ledger.mentions = {}
    return {row: row._replace(outcome=slots[0], position=(row.outcome.stream or 0) + 1) for row in rows}


def _placed_by_prize(ledger: Ledger) -> dict[Quantity, Quantity]:
    """Map quantities that are labelled by prize to their bins, if they list every prize in order."""
    prizes = [*ledger.vocabulary.prizes]
    priced = [each for each in ledger.quantities if each.outcome.prize is not None and not each.outcome.keys]
    placed: dict[Quantity, Quantity] = {}
    for role in (*_COUNTING, "size"):
        rows = [each for each in priced if each.role == role]
        if rows and [each.outcome.prize for each in rows] == prizes * (len(rows) // (len(prizes) or 1)):
            placed |= {row: row._replace(position=at % len(prizes) + 1) for at, row in enumerate(rows)}
    return placed
