"""Parting a line or a cell into phrases: each has one number, and the words that belong to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gamesim_gui.classroom.vocabulary.lexicon import OBSERVED, Label, Lexicon
from gamesim_gui.classroom.vocabulary.outcomes import Outcome, word_set
from gamesim_gui.classroom.vocabulary.tokens import TAB, WIDE_GAP, Number, words_in
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.naming import LinePart, OutcomeKey

_BREAKS = frozenset([*",|/()[]{}.?!", TAB, WIDE_GAP, "and", "but", "while", "whereas", "vs", "versus"])
_JOINS = word_set("of out in over from after across the")
"""Words that can link a count to its number of trials, as in `3 out of 10`."""
_LARGEST_DENOMINATOR = 4
"""A fraction with at most this denominator, such as 2/3, is a chance and not a count of trials."""


@dataclass
class Phrase:
    """At most one number, the words before and after it, and any trials that it is out of."""

    before: list[LinePart] = field(default_factory=list)
    number: Number | None = None
    after: list[LinePart] = field(default_factory=list)
    of: Number | None = None

    @property
    def words(self) -> list[str]:
        return words_in(self.before + self.after)

    def label(self, ledger: Ledger) -> Label:
        """Return the outcome and role that this phrase gives, and mark the outcome's numbers as used."""
        outcome, role = ledger.lexicon.label(self.words)
        for part in self.before + self.after:
            if isinstance(part, OutcomeKey):
                ledger.mark(part.numbers, "used", "it names an outcome")
                outcome = outcome.joined(part.outcome)
        return Label(outcome, role)

    def goes_on_with(self, previous: Label) -> bool:
        """Say whether this phrase keeps the role of the one before it, whose label is `previous`."""
        is_bare = set(self.words) <= {"to", "and"}
        starts_afresh = not {":", "=", *OBSERVED}.isdisjoint(self.before)
        if previous.role in ("theory", "mean"):  # as in `expected: stay 33%, switch 67%`
            return not starts_afresh
        if previous.role == "aside":  # as in `interval: 0.32 to 0.35`
            return is_bare and not starts_afresh
        return previous.role == "remark" and is_bare  # as in `wins:losses 331:669`

    def counts_trials(self, lexicon: Lexicon) -> bool:
        return not self.of and bool(self.after) and self.after[0] in lexicon.trials

    def is_introduced_as_a_size(self, lexicon: Lexicon) -> bool:
        """Say whether this phrase is as in `best of 1000 games`, whose other words are not about 1000."""
        is_introduced = bool(self.before) and self.before[-1] in (*_JOINS, "for", "with", "on", "(")
        return is_introduced and self.counts_trials(lexicon)


def phrases_of(parts: Sequence[LinePart], lexicon: Lexicon) -> list[Phrase]:
    """Return a phrase for each number, or one without a number if there is none."""
    phrases = [Phrase()]
    for at, part in enumerate(parts):
        last = phrases[-1]
        if not isinstance(part, Number):
            (last.after if last.number else last.before).append(part)
        elif not last.number:
            last.number = part
        elif part.whole and not last.of and _joins(last.after, lexicon):
            last.of = part
            last.before = [*last.before, *last.after]
            last.after = []
        else:
            kept = _kept_by_the_last(last.after, bool(words_in(parts[at + 1 : at + 2])), lexicon)
            kept = max(kept, last.is_introduced_as_a_size(lexicon))  # it keeps its `games`
            phrases.append(Phrase(last.after[kept:], part))
            del last.after[kept:]
    ending = phrases[-1].after
    if stops := [at for at, part in enumerate(ending) if part in (".", "!")]:  # the next sentence is apart
        phrases.append(Phrase(ending[stops[0] :]))
        del ending[stops[0] :]
    return phrases


def _joins(between: Sequence[LinePart], lexicon: Lexicon) -> bool:
    """Say whether two numbers are a result and its trials, as in `3/10` and `3 wins out of 10`."""
    parts = [part for part in between if part not in (WIDE_GAP, "(", ")")]
    unit = [part for part in parts if part not in _JOINS]
    is_one_word = len(unit) <= 1 and unit == words_in(unit) and not lexicon.label(words_in(unit)).outcome
    ends_in_a_join = bool(parts) and parts[-1] in _JOINS and parts[0] not in ("runs", "batches")
    return parts == ["/"] or (is_one_word and ends_in_a_join)


def _kept_by_the_last(between: Sequence[LinePart], has_next_a_unit: bool, lexicon: Lexicon) -> int:
    """Return how many of the parts between two numbers belong to the first of them."""
    start = between.index(")") if between[:1] == ["("] and ")" in between else 0  # as in `3 (stay)`
    if breaks := [at for at in range(start, len(between)) if between[at] in _BREAKS]:
        return breaks[0]
    # One word is the first number's in `3 wins 7 losses`, and the second's in `wins 3 losses 7`.
    can_spare_one = (len(between) > 1 or has_next_a_unit) and ":" not in between and "=" not in between
    return int(can_spare_one and lexicon.label(words_in(between[:1])).role != "plain")


def quantities_of(phrases: Sequence[Phrase], line: int, wider: Label, ledger: Ledger) -> Iterator[Quantity]:
    """Yield each phrase's number with its outcome and role.

    What a phrase does not say is taken from the phrase before it, and then from `wider`, such as a heading.
    Under `Slot E`, the 44 of `bin 2: 44 (4%)` gets its stream from there, and 4% gets its bin from the 44.
    """
    lexicon = ledger.lexicon
    labels = [phrase.label(ledger) for phrase in phrases]
    named = {label.outcome for each, label in zip(phrases, labels, strict=True) if each.number} - {Outcome()}
    # A sentence's only outcome is that of all its numbers, even those before it.
    previous = Label(named.pop() if len(named) == 1 else Outcome())
    for phrase, own in zip(phrases, labels, strict=True):
        if phrase.number or own.role not in ("remark", "theory"):
            ledger.mentions.setdefault(own.outcome, line)
        label = own.within(previous if phrase.goes_on_with(previous) else Label(previous.outcome))
        previous = label
        is_a_result = own.outcome._replace(stream=None) or own.role in ("hits", "misses", "theory")
        if phrase.is_introduced_as_a_size(lexicon) or (phrase.counts_trials(lexicon) and not is_a_result):
            strategy = label.outcome.subject if ledger.vocabulary.outcomes_have_own_trials else ""
            label = Label(Outcome(label.outcome.stream, strategy), "size")
        if phrase.number and not ledger.marks.get(phrase.number):
            yield _quantity(phrase, phrase.number, label, wider)


def _quantity(phrase: Phrase, number: Number, label: Label, wider: Label) -> Quantity:
    """Return a phrase's number with its outcome and its role, filled in from the `wider` label."""
    # A heading's outcome is not lent to a number that has words of its own, none of which is understood.
    is_foreign = phrase.words and not label.outcome and label.within(wider).role_of(number) == "plain"
    if not (is_foreign and number.text and not phrase.of):
        label = label.within(wider)
    is_a_simple_fraction = phrase.of and phrase.of.value <= _LARGEST_DENOMINATOR and "/" in phrase.before
    role = "theory" if is_a_simple_fraction else label.role_of(number, bool(phrase.of))
    outcome = label.outcome._replace(prize=None) if role == "mean" else label.outcome  # a prize has no mean
    return Quantity(number, outcome, role, phrase.of)
