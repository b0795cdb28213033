"""Reading lists, in which a number's place names its outcome: `[7, 33, 58, 66, 29, 7]`."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from gamesim_gui.classroom.vocabulary.lexicon import Label
from gamesim_gui.classroom.vocabulary.tokens import SPACE, TAB, WIDE_GAP, Number, Token, numbers_in
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.lines import PrintedLine

_BETWEEN_ITEMS = frozenset([",", ".", "|", SPACE, WIDE_GAP, TAB])
_SHORTEST = 5
"""Fewer numbers than this, without brackets, are more likely an outcome's number, count and share."""
_SHORTEST_IN_BRACKETS = 3


def only_names_outcomes(numbers: Sequence[Number], ledger: Ledger) -> bool:
    """Say whether numbers are only labels for the outcomes: consecutive numbers, or the prizes in order."""
    values = tuple(number.value for number in numbers)
    vocabulary = ledger.vocabulary
    counts_up = all(value == values[0] + at for at, value in enumerate(values))
    is_long = len(values) >= min(_SHORTEST, vocabulary.numbered) > 0
    return is_long and (values == vocabulary.prizes or (counts_up and values[-1] <= vocabulary.numbered))


def lines_of_a_list(lines: Sequence[PrintedLine]) -> Sequence[PrintedLine]:
    """Return the first lines that each have one number and no word."""
    return list(takewhile(lambda line: len(line.numbers) == 1 and not line.words, lines))


def folded(line: PrintedLine, outcomes: int) -> tuple[list[Token], dict[Number, list[Number]]]:
    """Replace each list of numbers in a line with one placeholder, so that it is labelled as one number is.

    Return the new tokens, and a map from each placeholder to its list.
    """
    shortest = max(outcomes - 2, _SHORTEST_IN_BRACKETS if "[" in line.tokens else _SHORTEST)
    if not outcomes or len(line.numbers) < shortest:
        return line.tokens, {}
    tokens: list[Token] = []
    lists = {}
    for _, group in groupby(line.tokens, lambda token: isinstance(token, Number) or token in _BETWEEN_ITEMS):
        stretch = list(group)
        numbers = numbers_in(stretch)
        if len(numbers) >= shortest:
            stand_in = Number(line.number, numbers[0].start, "", 1.5)  # no key, label or share has this value
            lists[stand_in] = numbers
            stretch = [stand_in]
        tokens += stretch
    return tokens, lists


def unfolded(stand_in: Quantity, numbers: Sequence[Number], ledger: Ledger) -> Iterator[Quantity]:
    """Yield a quantity for each number of a list of results, with the label of `stand_in` and its place."""
    label = Label(stand_in.outcome, stand_in.role)
    outcomes = ledger.vocabulary.numbered
    if only_names_outcomes(numbers, ledger):
        ledger.mark(numbers, "set aside", "the numbers or prizes of the outcomes")
    elif len(numbers) == outcomes:
        for position, number in enumerate(numbers, 1):
            yield Quantity(number, label.outcome, label.role_of(number), position=position)
    elif len(numbers) <= outcomes + 2 or any(each.value > outcomes for each in numbers):  # or it is a log
        ledger.refuse(numbers[0], f"this list has {len(numbers)} numbers, but there are {outcomes} outcomes")
