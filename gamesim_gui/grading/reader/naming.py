"""This module finds the numbers that name things, such as a team or a run, and are not amounts."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeAlias

from gamesim_gui.grading.doubts import NUMBERED_FROM
from gamesim_gui.grading.reader.ledger import Ledger
from gamesim_gui.grading.reader.lexicon import spelling
from gamesim_gui.grading.reader.tokens import SPACE, TAB, WIDE_GAP, Number, Token, numbers_in, words_in
from gamesim_gui.report.vocabulary import Outcome, word_set

_AFTER_A_NAME = frozenset([":", "=", TAB, WIDE_GAP])
_LINKS = frozenset([*_AFTER_A_NAME, "[", "(", "number"])
_WITHIN_AN_ORDER = frozenset([*_AFTER_A_NAME, "-", ",", ">"])
_OF_A_SUM = word_set("total average avg mean winnings")
_NEAR = 12
"""Up to this many tokens on each side of a number are read to decide whether it names something."""
_TIME_UNITS = word_set("s ms us ns sec secs seconds milliseconds min minute minutes hour hours days")


class Key(NamedTuple):
    """A key holds printed numbers that name an outcome, such as the 3 of `Team 3`, and that outcome.

    They may be a bin's or a team's number, an order of finish, or a prize.
    """

    numbers: tuple[Number, ...]
    outcome: Outcome

    @classmethod
    def of(cls, *numbers: Number, is_a_prize: bool = False) -> "Key":
        if is_a_prize or numbers[0].money:
            return cls(numbers, Outcome(prize=numbers[0].value))
        return cls(numbers, Outcome(keys=tuple(int(number.value) for number in numbers)))


Part: TypeAlias = Token | Key


class _Spot(NamedTuple):
    """A spot holds a printed number with the tokens around it, including the noun before and the unit after.

    In `wins per game: 3 cars`, the noun is `game` and the unit is `cars`.
    """

    before: Sequence[Token]
    before_noun: str
    noun: str
    link: str
    number: Number
    unit: str
    after: Sequence[Token]

    @classmethod
    def of(cls, before: Sequence[Token], number: Number, after: Sequence[Token]) -> "_Spot":
        leading = ["", "", *before]
        link = ""
        while leading[-1] in _LINKS:
            link = str(leading.pop())
        before_noun, noun = (
            token if isinstance(token, str) and token.isalnum() else "" for token in leading[-2:]
        )
        labels_the_next = ":" in after[:2] or "=" in after[:2]
        unit = "" if labels_the_next else "".join(words_in(after[:1]))
        return cls(before, before_noun, noun, link, number, unit, after)

    @property
    def is_named_by_noun(self) -> bool:
        """This is true if the noun is all that labels the number, which is not so in `wins per game: 3`."""
        return self.before_noun in ("", "of", "num") or self.link in ("", "number")


def could_be_key(number: Number, ledger: Ledger) -> bool:
    """Say whether a number is whole, and small enough to name an outcome such as a team or a bin.

    One that is a little too large passes, so that it can be reported as an error later.
    """
    return number.whole and abs(number.value) < 2 * ledger.vocabulary.numbered


def parts_of(tokens: Sequence[Token], ledger: Ledger, keys: Collection[Number] = ()) -> list[Part]:
    """Return the tokens with each number that names an outcome, as in `Team 3`, wrapped in a `Key`.

    Numbers that are labels or settings are dropped. `keys` are numbers already known to name outcomes.
    """
    tokens = [token for token in tokens if token != SPACE]
    end = next((at for at, token in enumerate(tokens) if at and token in _AFTER_A_NAME), len(tokens))
    if name := ledger.lexicon.names.get(spelling(tokens[:end])):
        return [Key(tuple(numbers_in(tokens[:end])), Outcome(name=name)), *parts_of(tokens[end:], ledger)]
    parts: list[Part] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        at += 1
        if not isinstance(token, Number):
            parts.append(token)
            continue
        before = tokens[max(0, at - _NEAR) : at - 1]
        after = tokens[at : at + _NEAR]
        if order := _order(before, [token, *after], ledger):
            parts.append(Key.of(*numbers_in(order)))
            at += len(order) - 1
            continue
        if token in keys:
            parts.append(Key.of(token))
            continue
        spot = _Spot.of(before, token, after)
        if stream := _stream(spot, ledger):
            parts.append(Key((token,), stream))
        elif _is_a_key(spot, ledger):
            parts.append(Key.of(token))
        elif spot.unit in _TIME_UNITS:
            ledger.mark([token], "set aside", "a time taken")
            parts.append(token)  # it stays, to keep its words from the next number
            at += 1  # its unit goes, since `seconds` could be taken for an outcome
        elif _is_a_setting(spot, ledger) or _is_a_label(spot, ledger):
            ledger.mark([token], "set aside", "a label or a setting")
        else:
            parts.append(token)
    return parts


def _order(before: Sequence[Token], rest: Sequence[Token], ledger: Ledger) -> Sequence[Token]:
    """Return the order of finish that opens `rest`, if any: `1-2-3`, `(1, 2, 3)`, or `1 2 3` and a count."""
    titles = ledger.vocabulary.order_titles
    placed: set[float] = set()
    for end, token in enumerate(rest if titles else (), 1):
        if isinstance(token, Number) and could_be_key(token, ledger) and token.value not in placed:
            placed.add(token.value)
        elif token not in _WITHIN_AN_ORDER and token not in titles:
            break
        if len(placed) == len(titles):
            is_marked_off = rest[1] == "-" or rest[end : end + 1] in ([")"], ["]"])
            opens_the_line = set(before) <= {*_WITHIN_AN_ORDER, *titles} and "-" not in rest
            return rest[:end] if is_marked_off or (opens_the_line and numbers_in(rest[end:])) else []
    return []


def _stream(spot: _Spot, ledger: Ledger) -> Outcome:
    """Return the stream that a number names, if it is as in `Dropped from slot 4`."""
    number = spot.number.value
    streams = len(ledger.vocabulary.game.rules)
    if numbers_in(spot.after) or not (streams > 1 and spot.number.whole and 0 <= number <= streams):
        return Outcome()
    is_a_distance = spot.unit in ("from", "left", "right")
    if is_a_distance or not ledger.vocabulary.leads_to_a_stream(words_in(spot.before)):
        return Outcome()
    if number in (0, streams):
        return Outcome(0 if number == 0 else streams - 1)
    way, *others = (NUMBERED_FROM[first] for first in ledger.first_numbers)
    way = ledger.doubts.pick(way, others[0]) if others else way
    return Outcome(int(number) - NUMBERED_FROM.index(way))


def _is_a_key(spot: _Spot, ledger: Ledger) -> bool:
    """Say whether a number names an outcome, as in `Team 3`, `tally[3]` or a prize beside its count."""
    if spot.number.money:
        is_counted = not all(number.money for number in numbers_in([*spot.before, *spot.after]))
        return (
            spot.number.value in ledger.vocabulary.prizes and is_counted and _OF_A_SUM.isdisjoint(spot.before)
        )
    follows_its_noun = spot.noun in ledger.vocabulary.key_nouns and spot.before_noun not in ("per", "each")
    return (follows_its_noun or (bool(spot.noun) and spot.link == "[")) and could_be_key(spot.number, ledger)


def _is_a_setting(spot: _Spot, ledger: Ledger) -> bool:
    """Say whether a number repeats a setting, as in `12 rows` or `rows: 12`.

    If it differs from the rules, note a guess that they still apply.
    """
    number = spot.number
    settings = ledger.vocabulary.echoed_settings
    word = spot.noun if spot.link and spot.is_named_by_noun and spot.noun in settings else spot.unit
    if word not in settings or not number.whole:
        return False
    if settings[word] not in (None, number.value):
        ledger.doubts.guess(f"these rules apply, though line {number.line} says {number.text} {word}")
    return True


def _is_a_label(spot: _Spot, ledger: Ledger) -> bool:
    """Say whether a number only labels something, as in `Run 3` or `3) Quit` but not `play 500 games`."""
    is_a_bullet = set(spot.before) <= {WIDE_GAP} and len(spot.after) > 1 and spot.after[0] in (".", ")")
    is_labelled = spot.noun in ledger.lexicon.label_nouns and spot.is_named_by_noun and spot.unit != "times"
    if spot.noun in ledger.vocabulary.detail_nouns:
        is_labelled &= spot.number.value <= ledger.vocabulary.largest_detail
    return spot.number.whole and spot.unit not in ledger.lexicon.trials and (is_a_bullet or is_labelled)
