"""Finding the numbers that name things, such as a team or a run, and are not amounts."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeAlias

from gamesim_gui.classroom.vocabulary.doubts import NUMBERED_FROM
from gamesim_gui.classroom.vocabulary.lexicon import spelling
from gamesim_gui.classroom.vocabulary.outcomes import Outcome, word_set
from gamesim_gui.classroom.vocabulary.tokens import SPACE, TAB, WIDE_GAP, Number, Token, numbers_in, words_in
from gamesim_gui.grading.reader.ledger import Ledger

_AFTER_A_NAME = frozenset([":", "=", TAB, WIDE_GAP])
_LINKS = frozenset([*_AFTER_A_NAME, "[", "(", "number"])
_WITHIN_AN_ORDER = frozenset([*_AFTER_A_NAME, "-", ",", ">"])
_OF_A_SUM = word_set("total average avg mean winnings")
_TIME_UNITS = word_set("s ms us ns sec secs seconds milliseconds min minute minutes hour hours days")
_TOKENS_NEARBY = 12


class OutcomeKey(NamedTuple):
    """Printed numbers that name an outcome, such as the 3 of `Team 3`, and that outcome."""

    numbers: tuple[Number, ...]
    outcome: Outcome

    @classmethod
    def of(cls, *numbers: Number, is_a_prize: bool = False) -> "OutcomeKey":
        if is_a_prize or numbers[0].money:
            return cls(numbers, Outcome(prize=numbers[0].value))
        return cls(numbers, Outcome(keys=tuple(int(number.value) for number in numbers)))


LinePart: TypeAlias = Token | OutcomeKey


def could_be_key(number: Number, ledger: Ledger) -> bool:
    """Say whether a number could name a team or a bin. A near miss passes, and is refused later."""
    return number.is_up_to(2 * ledger.vocabulary.numbered - 1)


def parts_of(tokens: Sequence[Token], ledger: Ledger, keys: Collection[Number] = ()) -> list[LinePart]:
    """Return the tokens with each number that names an outcome, as in `Team 3`, wrapped in a `OutcomeKey`.

    Numbers that are labels or settings are dropped. `keys` are numbers already known to name outcomes.
    """
    tokens = [token for token in tokens if token != SPACE]
    end = next((at for at, token in enumerate(tokens) if at and token in _AFTER_A_NAME), len(tokens))
    if name := ledger.lexicon.names.get(spelling(tokens[:end])):
        return [
            OutcomeKey(tuple(numbers_in(tokens[:end])), Outcome(name=name)),
            *parts_of(tokens[end:], ledger),
        ]
    parts: list[LinePart] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        at += 1
        if not isinstance(token, Number):
            parts.append(token)
            continue
        before, after = tokens[max(0, at - _TOKENS_NEARBY) : at - 1], tokens[at : at + _TOKENS_NEARBY]
        if order := _order(before, [token, *after], ledger):
            parts.append(OutcomeKey.of(*numbers_in(order)))
            at += len(order) - 1
        elif key := (OutcomeKey.of(token) if token in keys else _key(before, token, after, ledger)):
            parts.append(key)
        elif _unit(after) in _TIME_UNITS:
            ledger.mark([token], "set aside", "a time taken")
            parts.append(token)  # it stays, to keep its words from the next number
            at += 1  # its unit goes, since `seconds` could be taken for an outcome
        elif token.whole and _is_a_label_or_setting(before, token, _unit(after), ledger):
            ledger.mark([token], "set aside", "a label or a setting")
        else:
            parts.append(token)
    return parts


def _unit(after: Sequence[Token]) -> str:
    """Return the word after a number, unless that word labels the next number."""
    return "" if ":" in after[:2] or "=" in after[:2] else "".join(words_in(after[:1]))


def _noun(before: Sequence[Token]) -> tuple[str, str, str]:
    """Return the two words before a number and the mark that links them to it, as in `per game: 3`."""
    leading, link = ["", "", *before], ""
    while leading[-1] in _LINKS:
        link = str(leading.pop())
    return "".join(words_in(leading[-2:-1])), "".join(words_in(leading[-1:])), link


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


def _key(
    before: Sequence[Token], number: Number, after: Sequence[Token], ledger: Ledger
) -> OutcomeKey | None:
    """Return a number as a key if it is as in `$500: 61`, `from slot 4`, `Team 3` or `bins[3]`."""
    vocabulary = ledger.vocabulary
    streams = len(vocabulary.game.rules)
    if number.money:
        is_counted = not all(each.money for each in numbers_in([*before, *after]))
        is_a_prize = number.value in vocabulary.prizes and _OF_A_SUM.isdisjoint(before)
        return OutcomeKey.of(number) if is_a_prize and is_counted else None
    is_last = not numbers_in(after) and _unit(after) not in ("from", "left", "right")
    may_be_a_stream = is_last and streams > 1 and number.is_up_to(streams)
    if may_be_a_stream and vocabulary.leads_to_a_stream(words_in(before)):
        return OutcomeKey((number,), Outcome(_stream(int(number.value), streams, ledger)))
    earlier, noun, _ = _noun(before)
    is_named = noun in vocabulary.key_nouns and earlier not in ("per", "each")
    return OutcomeKey.of(number) if is_named and could_be_key(number, ledger) else None


def _stream(number: int, streams: int, ledger: Ledger) -> int:
    """Return the stream that a number names. Only a prompt's range, such as `(0-8)`, settles that."""
    if not 0 < number < streams:
        return streams - 1 if number == streams else 0
    texts = ledger.number_texts
    if offered := [first for first in (0, 1) if f"({first}-{first + streams - 1})" in texts]:
        return number - offered[0]
    usual, other = NUMBERED_FROM if "0" in texts else reversed(NUMBERED_FROM)
    return number - NUMBERED_FROM.index(ledger.doubts.pick(usual, other))


def _is_a_label_or_setting(before: Sequence[Token], number: Number, unit: str, ledger: Ledger) -> bool:
    """Say whether a number is as in `Run 3` or `12 rows`. Note a guess if such a setting is not ours."""
    vocabulary = ledger.vocabulary
    earlier, noun, link = _noun(before)
    if earlier not in ("", "of", "num") and link not in ("", "number"):
        noun = ""  # it is not all that labels the number, as in `wins per game: 3`
    setting = noun if link and noun in vocabulary.echoed_settings else unit
    if setting in vocabulary.echoed_settings:
        if vocabulary.echoed_settings[setting] not in (None, number.value):
            ledger.doubts.guess(f"these rules apply, though line {number.line} says {number.text} {setting}")
        return True
    return noun in ledger.lexicon.label_nouns and unit != "times" and unit not in ledger.lexicon.trials
