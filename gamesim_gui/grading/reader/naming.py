"""Finds the numbers that name things, such as a team or a run, and are not amounts of anything."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from gamesim_gui.grading.reader.ledger import Ledger
from gamesim_gui.grading.reader.lexicon import spelling
from gamesim_gui.grading.reader.tokens import (
    SPACE,
    TAB,
    WIDE_GAP,
    Number,
    Token,
    is_word,
    numbers_in,
    words_in,
)
from gamesim_gui.report.vocabulary import Outcome, word_set

_AFTER_A_NAME = frozenset([":", "=", TAB, WIDE_GAP])
_LINKS = frozenset([*_AFTER_A_NAME, "[", "(", "number"])
_WITHIN_AN_ORDER = frozenset([*_AFTER_A_NAME, "-", ",", ">"])
_TIME_UNITS = word_set("s ms us ns sec secs seconds milliseconds minutes")


class Key(NamedTuple):
    """Numbers that name an outcome: that of a bin or a team, those of an order, or a prize."""

    numbers: tuple[Number, ...]
    outcome: Outcome

    @classmethod
    def of(cls, *numbers: Number, is_a_prize: bool = False) -> "Key":
        keys = tuple(int(number.value) for number in numbers)
        return cls(
            numbers, Outcome(prize=numbers[0].value) if is_a_prize or numbers[0].money else Outcome(keys=keys)
        )


Part: TypeAlias = Token | Key


class _Spot(NamedTuple):
    """A number with its neighbours. In `wins per game: 3 cars`, the noun is `game` and the unit is `cars`."""

    number: Number
    before_noun: str
    noun: str
    link: str
    unit: str

    @classmethod
    def at(cls, tokens: Sequence[Token], place: int, number: Number) -> "_Spot":
        before, link = ["", "", *tokens[max(0, place - 5) : place]], ""
        while before[-1] in _LINKS:
            link = str(before.pop())
        earlier, noun = (str(token) if is_word(token) else "" for token in before[-2:])
        after = tokens[place + 1 : place + 3]
        unit = "" if ":" in after or "=" in after else "".join(words_in(after[:1]))
        return cls(number, earlier, noun, link, unit)

    @property
    def is_named_by_noun(self) -> bool:
        """Whether its noun is all that labels it. That is not so in `wins per game: 3`."""
        return self.before_noun in ("", "of", "num") or self.link in ("", "number")


def could_be_key(number: Number, ledger: Ledger) -> bool:
    """Say whether a number is small enough. One that is a little too large passes, to be refused later."""
    return number.whole and abs(number.value) < 2 * ledger.vocabulary.numbered


def parts_of(tokens: Sequence[Token], ledger: Ledger, keys: Sequence[Number] = ()) -> list[Part]:
    """Return tokens with their keys picked out, and without labels or settings. `keys` are known already."""
    tokens = [token for token in tokens if token != SPACE]
    end = next((at for at, token in enumerate(tokens) if at and token in _AFTER_A_NAME), len(tokens))
    if name := ledger.lexicon.names.get(spelling(tokens[:end])):
        return [Key(tuple(numbers_in(tokens[:end])), Outcome(name=name)), *parts_of(tokens[end:], ledger)]
    parts: list[Part] = []
    at = 0
    while at < len(tokens):
        token, end = tokens[at], at + 1
        if not isinstance(token, Number):
            parts.append(token)
        elif order := _order_at(tokens, at, ledger):
            parts.append(Key.of(*numbers_in(order)))
            end = at + len(order)
        elif token in keys or _is_a_key(spot := _Spot.at(tokens, at, token), tokens, ledger):
            parts.append(Key.of(token))
        elif reason := _reason_to_set_aside(spot, tokens[:at], tokens[end:], ledger):
            ledger.mark([token], "set aside", reason)
            parts += [token] if spot.unit in _TIME_UNITS else []  # it keeps its words from the next number
        else:
            parts.append(token)
        at = end
    return parts


def _order_at(tokens: Sequence[Token], at: int, ledger: Ledger) -> Sequence[Token]:
    """Return the order of finish that starts here, if any: `1-2-3`, `(1, 2, 3)`, or `1 2 3` before a count."""
    titles, teams = ledger.vocabulary.order_titles, set[float]()
    for end, token in enumerate(tokens[at : at + 5 * len(titles)], at + 1):
        if isinstance(token, Number) and could_be_key(token, ledger) and token.value not in teams:
            teams.add(token.value)
        elif token not in _WITHIN_AN_ORDER and token not in titles:
            break
        if len(teams) == len(titles):
            is_marked_off = tokens[at + 1] == "-" or tokens[end : end + 1] in ([")"], ["]"])
            opens_the_line = set(tokens[:at]) <= {*_WITHIN_AN_ORDER, *titles} and "-" not in tokens
            return tokens[at:end] if is_marked_off or (opens_the_line and numbers_in(tokens[end:])) else []
    return []


def _is_a_key(spot: _Spot, tokens: Sequence[Token], ledger: Ledger) -> bool:
    """Say whether a number is as in `Team 3` or `tally[3]`, or is a prize whose count is beside it."""
    if spot.number.money:
        is_counted = not all(number.money for number in numbers_in(tokens))
        is_a_sum = {"total", "average", "avg", "mean", "winnings"}.intersection(
            tokens[: tokens.index(spot.number)]
        )
        return spot.number.value in ledger.vocabulary.prizes and is_counted and not is_a_sum
    follows_its_noun = spot.noun in ledger.vocabulary.key_nouns and spot.before_noun not in ("per", "each")
    return (follows_its_noun or (bool(spot.noun) and spot.link == "[")) and could_be_key(spot.number, ledger)


def _reason_to_set_aside(spot: _Spot, before: Sequence[Token], after: Sequence[Token], ledger: Ledger) -> str:
    number, settings = spot.number, ledger.vocabulary.echoed_settings
    if spot.unit in _TIME_UNITS:
        return "a time taken"
    setting = spot.noun if spot.link and spot.is_named_by_noun and spot.noun in settings else spot.unit
    if setting in settings and number.whole:
        if settings[setting] not in (None, number.value):
            ledger.doubts.guess(f"these rules apply, though line {number.line} says {number.text} {setting}")
        return "a setting"
    is_a_bullet = not set(before) - {WIDE_GAP} and len(after) > 1 and after[0] in (".", ")")
    is_labelled = spot.noun in ledger.lexicon.label_nouns and spot.is_named_by_noun
    return (
        "a label"
        if number.whole and spot.unit not in ledger.lexicon.trials and (is_a_bullet or is_labelled)
        else ""
    )
