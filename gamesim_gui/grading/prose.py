"""Lines with no titles over them. A number's words are those around it, and the heading's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from gamesim_gui.grading.figures import (
    INDEX_NOUNS,
    LOSSES,
    SIZE_NOUNS,
    TOTAL_WORDS,
    WINS,
    Figure,
    Namer,
    Role,
    is_setting,
)
from gamesim_gui.grading.tokens import Line, Number, Token, is_word, numbers_in, words_in
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.negation import is_negated
from gamesim_gui.text.words import counted

_BREAKS = frozenset(
    [*",;|/()[]{}.?!\t", "and", "but", "while", "whereas", "versus", "vs", "compared", "against"]
)
_OUT_OF = re.compile(r"(^| )(/|of|in|from|over)( (the|a|total|of))*$")
_COMPARING = frozenset(["better", "worse", "more", "fewer", "as", "advantage"])
_ORDER = re.compile(r"s[-,\t]?s[-,\t]?s[)\]]?[:=,\t*w]{0,3}[nsd]")
_LIST = re.compile(r"[ns](?:\.?[,\t]?[ns]){2,}")


def _signature(tokens: Sequence[Token]) -> str:
    """A letter for each token: w is a word, s a number that could be a team, n a whole number, d any
    other.
    """
    return "".join(
        ("s" if 0 <= each.value <= 12 else "n")
        if isinstance(each, Number) and each.whole
        else "d"
        if isinstance(each, Number)
        else "w"
        if is_word(each)
        else each
        for each in tokens
    )


def _opening(tokens: Sequence[Token]) -> tuple[str, ...] | None:
    """The words before its first number, without any label of a letter."""
    first = next((at for at, token in enumerate(tokens) if isinstance(token, Number)), None)
    return None if first is None else tuple(word for word in words_in(tokens[:first]) if len(word) > 1)


class Prose:
    """Reads a file's lines in turn, remembering the heading that they are under."""

    def __init__(self, lines: Sequence[Line], namer: Namer) -> None:
        self._namer, self._vocabulary = namer, namer.vocabulary
        self._openings = Counter(_opening(line.tokens) for line in lines if len(numbers_in(line.tokens)) > 1)
        self._subject, self._last_subject = "", ""
        self._heading: list[str] = []
        self.trials: list[Figure] = []
        """Lines that tell of one trial. They count only in a file that has no counts."""

    def figures(self, lines: Sequence[Line]) -> Iterator[Figure]:
        def bare(line: Line) -> bool:
            return bool(
                self._vocabulary.numbered and re.fullmatch(r"[*=#(]*[ns][)*]*", _signature(line.tokens))
            )

        for is_bare, group in groupby(lines, bare):
            run = list(group)
            if is_bare and len(run) > 2:
                yield from self._listed(run[0], [numbers_in(line.tokens)[0] for line in run], [])
            else:
                yield from (figure for line in run for figure in self._line(line))

    def under_heading(self, figure: Figure) -> Figure:
        """A table's figure, with the heading's subject if it lacks one."""
        outcome = figure.outcome
        lacks = not (outcome.subject or outcome.name) and (outcome.keys or outcome.prize is not None)
        return (
            figure._replace(outcome=outcome._replace(subject=self._subject))
            if lacks and len(self._vocabulary.game.rules) > 1
            else figure
        )

    def _listed(self, line: Line, numbers: Sequence[Number], words: Sequence[str]) -> Iterator[Figure]:
        """A count for each outcome in order, or the outcome of each trial."""
        wanted, subject = self._vocabulary.numbered, self._vocabulary.subject(words) or self._subject
        values = [int(number.value) for number in numbers]
        if values in (list(range(wanted)), list(range(1, wanted + 1))):
            return  # only their numbers, as titles
        if len(numbers) > wanted + 1 and max(number.value for number in numbers) <= wanted:
            yield from (
                Figure(line.number, Outcome(subject, (int(each.value),)), "trial", Number("1", 1))
                for each in numbers
            )
        elif len(numbers) == wanted:
            yield from (
                Figure(line.number, Outcome(subject, (at,)), "hits", each, ["listed"])
                for at, each in enumerate(numbers)
            )
        else:
            noun = counted(wanted, self._vocabulary.game.outcome_noun)
            raise InputError(
                f"line {line.number}: this list has {len(numbers):,} counts, but these rules have {noun}"
            )

    def _line(self, line: Line) -> Iterator[Figure]:
        tokens, vocabulary = line.tokens, self._vocabulary
        said, signature = words_in(tokens), _signature(tokens)
        if (
            said[:1]
            and self._namer.role(said[:1]) == "aside"
            and ":" in tokens[:6]
            and numbers_in(tokens)
            and signature.count(":") == 1
        ):
            return
        listed = _LIST.search(signature) if vocabulary.numbered else None
        if listed and self._namer.role(said) != "aside":
            numbers = numbers_in(tokens[listed.start() : listed.end()])
            in_orders = (
                vocabulary.order_titles and len(numbers) % 4 == 0 and len(numbers) != vocabulary.numbered
            )
            if not in_orders and (
                len(numbers) > 4
                or (
                    len(numbers) == vocabulary.numbered
                    and not _ORDER.fullmatch(signature * bool(vocabulary.order_titles))
                )
            ):
                skipped = (
                    len(numbers) == vocabulary.numbered + 1
                    and line.cells
                    and self._openings[_opening(tokens)] > 1
                )
                yield from self._listed(line, numbers[bool(skipped) :], said)
                return
        own, keys = self._own_name(tokens), self._keys(tokens, signature)
        values = [
            at
            for at, token in enumerate(tokens)
            if isinstance(token, Number) and at >= own[0] and at not in keys and not _is_aside(tokens, at)
        ]
        if own[1]:
            keys = {}
        if not values:
            self._take_heading(line, keys)
            return
        figures = list(self._figures(line, values, keys, own[1]))
        named = [figure for figure in figures if figure.outcome.subject and figure.role != "aside"]
        if named and vocabulary.subject(said):
            self._last_subject = named[-1].outcome.subject
            self._subject = (
                self._last_subject
                if all(figure.role == "size" for figure in named)
                else self._subject
                if vocabulary.numbered
                else ""
            )
        yield from figures

    def _own_name(self, tokens: Sequence[Token]) -> tuple[int, str]:
        """Where it ends, if the line starts with one."""
        ends = [at for at, token in enumerate(tokens[:24]) if isinstance(token, Number)]
        return next(
            ((end, name) for end in reversed(ends) if (name := self._namer.own_name(tokens[:end]))), (0, "")
        )

    def _keys(self, tokens: Sequence[Token], signature: str) -> dict[int, Number]:
        """The numbers that name outcomes, by their places."""
        vocabulary = self._vocabulary
        if not vocabulary.numbered:
            return {}
        places = [at for at, letter in enumerate(signature) if letter in "nsd"]
        found = []
        if vocabulary.order_titles:
            found = [
                at
                for order in _ORDER.finditer(signature)
                for at in range(order.start(), order.end() - 1)
                if signature[at] == "s"
            ]
            found = found or [
                at
                for pair in re.finditer(r"s-s(-s)?", signature)
                for at in range(pair.start(), pair.end(), 2)
            ]
        for at in [] if found else places:
            number, before, after = tokens[at], signature[at - 1 : at], signature[at + 1 : at + 4]
            assert isinstance(number, Number)
            noun = tokens[at - 1 - (before == "#")] if at else ""
            labels = (
                after[:1] in (":", "=", "*")
                and before not in (":", "=", "*")
                and (at != places[-1] or after[:1] == "*" or noun in vocabulary.key_nouns)
            )
            pair = (before == "(" and re.fullmatch(r"[,\t][ns]\)", after)) or (
                before == "[" and after[:2] in ("]=", "]:")
            )
            if (
                number.whole
                and noun not in INDEX_NOUNS
                and (noun in vocabulary.key_nouns or before == ">" or labels or pair)
            ) or (
                number.money and vocabulary.prizes and at == places[0] != places[-1] and not _opening(tokens)
            ):
                found.append(at)
        if (
            not found
            and len(places) > 1
            and self._openings[_opening(tokens)] > 1
            and self._starts_with_key(tokens, signature, places)
        ):
            found = places[:1]
        return {at: number for at in found if isinstance(number := tokens[at], Number)}

    def _starts_with_key(self, tokens: Sequence[Token], signature: str, places: Sequence[int]) -> bool:
        first = places[0]
        before, after = words_in(tokens[:first]), tokens[first + 1]
        is_count = (
            after in SIZE_NOUNS | {"/", "of", "out", "times"}
            or ":" in signature[:first]
            or "=" in signature[:first]
        )
        alone = self._vocabulary.subject(before) and signature[places[1]] == "d"
        return (
            signature[first] != "d"
            and not (is_count or alone or _is_aside(tokens, first))
            and self._namer.role(before) in ("plain", "hits")
        )

    def _take_heading(self, line: Line, keys: dict[int, Number]) -> None:
        said, vocabulary = words_in(line.tokens), self._vocabulary
        subject, outcome = vocabulary.subject(said), tuple(int(key.value) for key in keys.values())
        if outcome and "*" in line.tokens:
            raise InputError(f"line {line.number}: a bar may be drawn to scale, so print its count beside it")
        won = [
            not is_negated(said, at) if word in WINS else False
            for at, word in enumerate(said)
            if word in WINS | LOSSES
        ]
        if outcome or (subject and won and not vocabulary.numbered):
            result = Number("", float(bool(outcome) or won[-1]))
            self.trials.append(
                Figure(line.number, Outcome(subject or self._subject, outcome), "trial", result)
            )
        titles = len(said) <= 3 or line.text.rstrip().endswith(":")
        self._heading = said if titles and not numbers_in(line.tokens) else []
        self._subject = subject if titles or len(said) <= 8 else ""

    def _figures(
        self, line: Line, values: Sequence[int], keys: dict[int, Number], own: str
    ) -> Iterator[Figure]:
        tokens, vocabulary = line.tokens, self._vocabulary
        gaps = [
            [each for each in tokens[start + 1 : end] if isinstance(each, str)]
            for start, end in zip([-1, *values], [*values, len(tokens)], strict=True)
        ]
        if own:
            gaps[0] = []
        tails = [_first_clause(gap) for gap in gaps[1:]]
        # In "667 switch wins 333 stay wins", each number's words come after it.
        leading = not words_in(gaps[0]) and vocabulary.subject(words_in(tails[-1])) and len(values) > 1
        role: Role = "plain"
        so_far: list[str] = []  # a slot and its big money may be named far apart
        subject, carried, key_places = "", list[str](), list(keys)
        named: list[Number] = [] if key_places[:1] < [values[-1]] or len(keys) > 3 else [*keys.values()]
        for index, at in enumerate(values):
            number, gap, tail = tokens[at], gaps[index], tails[index]
            assert isinstance(number, Number)
            broken = index and len(tails[index - 1]) < len(gap)
            head = carried + words_in(
                gap[len(tails[index - 1]) :] if broken or (index and leading) else _last_sentence(gap)
            )
            is_closed = index + 1 == len(values) or leading or len(tail) < len(gaps[index + 1])
            after = words_in(tail if is_closed else tail[:1])
            said = self._role(number, head, after, gap, index > 0)
            role = (
                "aside"
                if role == "aside"
                and not vocabulary.prizes
                and (said == "of" or not _BREAKS.intersection(gap))
                else said
            )
            carried = (
                head
                if (role == "size" and not is_closed) or (role == "size" and ":" in gaps[index + 1])
                else []
            )
            if (
                not is_closed
                and role in ("hits", "misses")
                and self._namer.role(head) not in ("hits", "misses")
            ):
                gaps[index + 1] = gaps[index + 1][1:]  # that word was this number's
                tails[index] = tail[1:]
            fresh = []
            while key_places and key_places[0] < at:
                fresh.append(keys[key_places.pop(0)])
            named = fresh or named
            so_far += [*head, *after] if vocabulary.prizes else []
            subject = (
                vocabulary.subject(so_far[-40:])
                or vocabulary.subject(head)
                or vocabulary.subject(after if is_closed else [])
                or subject
            )
            found = (
                subject
                or (vocabulary.subject(words_in(tokens)) if len(values) < 4 else "")
                or self._inherited(role, bool(named), [*head, *after])
            )
            prize = named[0].value if named and named[0].money else None
            outcome = Outcome(found, tuple(int(key.value) for key in named if not key.money), prize)
            yield Figure(line.number, Outcome(name=own) if own else outcome, role, number, [*head, *after])

    def _role(
        self, number: Number, head: list[str], after: list[str], gap: Sequence[str], follows: bool
    ) -> Role:
        both = WINS.intersection(head) and LOSSES.intersection(head)
        if follows and number.whole and _OUT_OF.search(" ".join(gap[-5:])) and ":" not in gap and not both:
            return "of"
        names_a_prize = number.money and number.value in self._vocabulary.prizes and head[-1:] == ["the"]
        if names_a_prize or _COMPARING.intersection(after[:2]):
            return "aside"
        told = ":" in gap[-1:] or "=" in gap[-1:] or (WINS | LOSSES).intersection(head[-2:])
        if (
            number.whole
            and SIZE_NOUNS.intersection(after[:2])
            and not told
            and not (WINS | LOSSES).intersection(after)
        ):
            return "aside" if self._namer.role(head[-3:]) == "aside" else "size"
        role = self._namer.role([*head, *after[:4]], number)
        inherited = self._namer.role(self._heading, number)
        if role == "sum" and inherited == "mean" and self._namer.role(head) != "sum":
            return inherited
        return (
            inherited
            if inherited not in ("size", "plain")
            and (role == "plain" or (inherited == "aside" and role == "share"))
            else role
        )

    def _inherited(self, role: Role, keyed: bool, words: Sequence[str]) -> str:
        if TOTAL_WORDS.intersection(words) and role == "hits":
            return ""
        if self._subject and (keyed or role != "plain" or not words):
            return self._subject
        return self._last_subject if role in ("share", "misses", "mean", "sum") and not keyed else ""


def _first_clause(gap: Sequence[str]) -> list[str]:
    return list(gap[: next((at for at, token in enumerate(gap) if token in _BREAKS), len(gap))])


def _last_sentence(gap: Sequence[str]) -> Sequence[str]:
    ends = [at for at, token in enumerate(gap[:-1]) if token in ".?!" and words_in(gap[at : at + 3])]
    return gap[ends[-1] :] if ends and len(gap) - ends[-1] > 2 else gap


def _is_aside(tokens: Sequence[Token], at: int) -> bool:
    """As in `Game 3`, `3 doors` and `± 2`."""
    before, after = (
        [each for each in tokens[max(0, at - 2) : at] if each != "#"][-1:],
        tokens[at + 1 : at + 2],
    )
    following = after[0] if after and isinstance(after[0], str) else ""
    which = INDEX_NOUNS.intersection(before) and following not in SIZE_NOUNS | {"times"}
    return bool(which or before == ["±"] or is_setting(following))
