"""This module reads lines in which words say what each number is, and the headings above them."""

from collections.abc import Sequence

from gamesim_gui.grading.reader.ledger import Ledger
from gamesim_gui.grading.reader.lexicon import OBSERVED, Label
from gamesim_gui.grading.reader.lines import PrintedLine
from gamesim_gui.grading.reader.lists import folded, unfolded
from gamesim_gui.grading.reader.naming import could_be_key, parts_of
from gamesim_gui.grading.reader.phrases import Phrase, phrases_of, quantities_of
from gamesim_gui.grading.reader.tokens import SPACE, WIDE_GAP, Number, numbers_in, words_in
from gamesim_gui.report.vocabulary import Outcome

_MOST_WORDS_TO_GIVE_A_KEY = 1
_MOST_TO_GIVE_A_ROLE = 6
_MOST_TO_GIVE_A_SUBJECT = 12
_MOST_WORDS_OF_A_RESULT = 14


class LabelledLines:
    """This reads lines such as `Wins: 331` in order, and applies the latest heading to their numbers."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.heading = Label()
        self.has_lent_a_subject = False
        self._is_a_sentence = False
        self._last_result_line = 0  # it is 0 until the heading has a result under it

    def read(self, line: PrintedLine, neighbours: Sequence[PrintedLine] = ()) -> None:
        """Enter a line's quantities in the ledger or, if it has no results, take it as a heading."""
        ledger = self._ledger
        if 0 < self._last_result_line < line.number - 1:  # a heading's role and key end at a gap
            self.heading = Label(self.heading.outcome._replace(keys=()))
        if "?" in line.tokens and self._last_result_line:  # a prompt starts the next run
            self.heading = Label(Outcome(self.heading.outcome.stream))
            ledger.prompts.add(line.number)
        detail_words = ledger.vocabulary.detail_words
        follows_a_trial = len(neighbours) > 1 and not detail_words.isdisjoint(neighbours[0].words)
        is_only_money = len(line.numbers) == 1 and line.numbers[0].money
        if follows_a_trial and is_only_money and ledger.is_a_detail(line.numbers[0]):
            ledger.mark(line.numbers, "set aside", "the prize of a single trial")
            ledger.mentions.pop(self.heading.outcome, None)
            return
        tokens, lists = folded(line, ledger.vocabulary.numbered)
        parts = parts_of(tokens, ledger, set(self._bare_keys(line, neighbours)))
        phrases = phrases_of(parts, ledger.lexicon)
        quantities = list(quantities_of(phrases, line.number, self._lent_to(line), ledger))
        for quantity in quantities:
            items = lists.get(quantity.number)
            ledger.add(unfolded(quantity, items, ledger) if items else [quantity])
        if all(quantity.role == "size" for quantity in quantities):  # it has none, or only numbers of trials
            self._take_heading(line, Phrase(parts).label(ledger))
            return
        if len(line.words) > _MOST_WORDS_OF_A_RESULT:
            ledger.doubts.guess(f"line {line.number} is the program's output, and not a comment on it")
        named = ledger.lexicon.label(line.words)
        self._last_result_line = line.number
        self.has_lent_a_subject |= bool(self.heading.outcome.subject and not named.outcome.subject)
        if named.outcome.subject not in ("", self.heading.outcome.subject):
            self.heading = self.heading._replace(outcome=Outcome(self.heading.outcome.stream))

    def _lent_to(self, line: PrintedLine) -> Label:
        """Return the outcome and role that a line inherits from its heading.

        A line that gives only a number of trials may inherit just the stream, or nothing.
        """
        if self._ledger.lexicon.label(line.words).role != "size" or len(line.numbers) > 1:
            return self.heading
        if line.number in self._ledger.prompts:
            return Label()
        return Label(Outcome(self.heading.outcome.stream)) if self._is_a_sentence else self.heading

    def _bare_keys(self, line: PrintedLine, neighbours: Sequence[PrintedLine]) -> list[Number]:
        """Return the numbers that name outcomes without a word like `Team`: 3 and 4 in `3: 153`, `4: 118`."""
        tokens = [token for token in line.tokens if token not in (SPACE, WIDE_GAP)]
        threes = zip(tokens, tokens[1:], tokens[2:], strict=False)
        paired = numbers_in(
            key for key, colon, value in threes if colon in (":", "=") and isinstance(value, Number)
        )
        if len(paired) > 2 and {key.value for key in paired} == set(self._ledger.vocabulary.prizes):
            for key in paired:
                key.money = True
        if len(paired) > 2 and all(key.money or could_be_key(key, self._ledger) for key in paired):
            return paired
        # A line's first number is a key if a line beside it has the same word before another.
        opening = self._opening(line)
        others = filter(None, map(self._opening, neighbours))
        is_alike = opening and any(word == opening[0] and key != opening[1] for word, key in others)
        return line.numbers[:1] if is_alike else []

    def _opening(self, line: PrintedLine) -> tuple[str, float] | None:
        """Return the word, if any, and the small number with which a line like `Lane 3: 153` opens."""
        ledger = self._ledger
        if len(line.numbers) < 2 or not could_be_key(line.numbers[0], ledger) or "-" in line.tokens:
            return None
        said = words_in(line.tokens[: line.tokens.index(line.numbers[0])])
        is_named = ledger.lexicon.label_nouns.intersection(said) or ledger.vocabulary.key_nouns.intersection(
            line.words
        )
        return None if len(said) > 1 or is_named else ("".join(said), line.numbers[0].value)

    def _take_heading(self, line: PrintedLine, label: Label) -> None:
        """Make a line without results the heading, whose outcome and role apply to the numbers below."""
        ending = line.text.rstrip()[-1]
        outcome, role = label
        if ending == "?" or role == "remark" or (ending == "." and role == "theory"):
            return  # a question or a conclusion is no heading
        if len(line.words) > _MOST_WORDS_TO_GIVE_A_KEY:
            outcome = Outcome(outcome.stream, outcome.subject)
        if len(line.words) > _MOST_TO_GIVE_A_SUBJECT:
            outcome = Outcome(outcome.stream)
        is_a_title = (
            ending not in ".!"
            and "?" not in line.tokens
            and len(line.words) <= _MOST_TO_GIVE_A_ROLE
            and not line.numbers
        )
        if role == "aside" and self._ledger.lexicon.is_a_statistic(line.words):
            role = "theory"  # a heading alone cannot set results aside, so arithmetic must agree
        if not is_a_title or role in ("size", "share", "aside") or OBSERVED.intersection(line.words):
            role = "plain"
        if outcome.stream is None and self.heading.outcome.stream is not None:
            self._ledger.headings_without_streams.add(line.number)
        if outcome.subject:
            self._is_a_sentence = len(line.words) > _MOST_TO_GIVE_A_ROLE
        above = Outcome(self.heading.outcome.stream) if outcome else self.heading.outcome
        self.heading = Label(outcome.within(above), role)
        self._last_result_line = 0
