"""Gives every numbered outcome its number from 1, whether the file counts from 0, from 1 or by place."""

from collections.abc import Callable, Sequence

from gamesim_gui.grading.doubts import NUMBERED_FROM
from gamesim_gui.grading.reader.ledger import Figure, Ledger
from gamesim_gui.report.vocabulary import Outcome


def renumber(ledger: Ledger) -> None:
    figures = _with_prizes_placed(ledger.figures, ledger.vocabulary.prizes)
    from_1 = _numbering(
        [key for each in figures if each.role != "remark" for key in each.outcome.keys], ledger
    )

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
        ledger.doubts.assume(f"Its numbering starts at {first}.")
    return lambda key: key + 1 - first


def _with_prizes_placed(figures: Sequence[Figure], prizes: Sequence[float]) -> list[Figure]:
    """Take figures that name the game's prizes, in their own order, for its numbered outcomes."""
    placed = list(figures)
    for role in ("hits", "plain", "size", "share"):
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
