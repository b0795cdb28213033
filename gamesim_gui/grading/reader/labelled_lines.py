"""Reading lines in which words say what each number is, and the headings above them."""

from collections.abc import Sequence

from gamesim_gui.classroom.vocabulary.lexicon import OBSERVED, Label, Role
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.classroom.vocabulary.tokens import SPACE, WIDE_GAP, Number, numbers_in
from gamesim_gui.grading.reader.ledger import Ledger
from gamesim_gui.grading.reader.lines import PrintedLine
from gamesim_gui.grading.reader.lists import folded, unfolded
from gamesim_gui.grading.reader.naming import could_be_key, parts_of
from gamesim_gui.grading.reader.phrases import Phrase, phrases_of, quantities_of

_MOST_WORDS_OF_A_TITLE = 6
_MOST_WORDS_OF_A_RESULT = 14


class LabelledLines:
    """Reads lines such as `Wins: 331` in order, and applies the latest heading to their numbers.

    `Slot E` lends its stream, `Always switch` its subject, `Team 3` its key, and `Expected:` its role.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.heading = Label()
        self.has_lent_a_subject = False
        self._last_result_line = 0  # it is 0 until the heading has a result under it

    def read(self, line: PrintedLine, neighbours: Sequence[PrintedLine] = ()) -> None:
        """Enter a line's quantities in the ledger or, if it has no results, take it as a heading."""
        ledger = self._ledger
        if 0 < self._last_result_line < line.number - 1:  # a heading's role and key end at a gap
            self.heading = Label(self.heading.outcome._replace(keys=()))
        if "?" in line.tokens and self._last_result_line:  # a prompt starts the next run
            self.heading = Label()
        follows_a_trial = neighbours and ledger.vocabulary.detail_words.intersection(neighbours[0].words)
        is_a_prize = len(line.numbers) == 1 and line.numbers[0].value in ledger.vocabulary.prizes
        if follows_a_trial and is_a_prize and line.numbers[0].money:
            ledger.mark(line.numbers, "set aside", "the prize of a single trial")
            ledger.mentions.pop(self.heading.outcome, None)
            return
        tokens, lists = folded(line, ledger.vocabulary.numbered)
        parts = parts_of(tokens, ledger, set(self._bare_keys(line, neighbours)))
        phrases = phrases_of(parts, ledger.lexicon)
        quantities = list(quantities_of(phrases, line.number, self.heading, ledger))
        for each in quantities:
            items = lists.get(each.number)
            ledger.quantities += unfolded(each, items, ledger) if items else [each]
        if all(each.role == "size" for each in quantities):  # it has none, or only numbers of trials
            self._take_heading(line, Phrase(parts).label(ledger))
            return
        if len(line.words) > _MOST_WORDS_OF_A_RESULT:
            ledger.doubts.guess(f"line {line.number} is the program's output, and not a comment on it")
        self.note_results(line.number, ledger.lexicon.label(line.words).outcome.subject)

    def note_results(self, line: int, subject: str = "") -> None:
        """Note that results stand under the heading. A `subject` of their own ends the heading's."""
        self._last_result_line = line
        self.has_lent_a_subject |= bool(self.heading.outcome.subject and not subject)
        if subject not in ("", self.heading.outcome.subject):
            self.heading = self.heading._replace(outcome=Outcome(self.heading.outcome.stream))

    def _bare_keys(self, line: PrintedLine, neighbours: Sequence[PrintedLine]) -> list[Number]:
        """Return the numbers that name outcomes without a word like `Team`: 3 and 4 in `3: 153`, `4: 118`."""
        tokens = [token for token in line.tokens if token not in (SPACE, WIDE_GAP)]
        threes = zip(tokens, tokens[1:], tokens[2:], strict=False)
        paired = numbers_in(key for key, link, value in threes if link in (":", "=") and numbers_in([value]))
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

    def _opening(self, line: PrintedLine) -> tuple[list[str], float] | None:
        """Return the word, if any, and the small number with which a line like `Lane 3: 153` opens."""
        if len(line.numbers) < 2 or not could_be_key(line.numbers[0], self._ledger):
            return None
        is_a_label = len(line.opening) > 1 or self._ledger.lexicon.label_nouns.intersection(line.opening)
        has_a_key = self._ledger.vocabulary.key_nouns.intersection(line.words)  # as in `5 disks in bin 9`
        return None if is_a_label or has_a_key else (line.opening, line.numbers[0].value)

    def _take_heading(self, line: PrintedLine, label: Label) -> None:
        """Make a line without results the heading, whose outcome and role apply to the numbers below."""
        outcome, role = label
        ending = line.text.rstrip()[-1]
        is_a_comment = ending in "?!" or role == "remark" or (ending == "." and role == "theory")
        if is_a_comment and outcome.stream is None:
            return
        above = Outcome(self.heading.outcome.stream) if outcome else self.heading.outcome
        if self._last_result_line:  # the next results may be from another stream, which it does not name
            above = above._replace(stream=None)
        self._last_result_line = 0
        if len(line.words) > 1:
            outcome = Outcome(outcome.stream, outcome.subject)
        self.heading = Label(outcome.within(above), self._role_to_lend(line, role))

    def _role_to_lend(self, line: PrintedLine, role: Role) -> Role:
        """Return the role that a heading gives to the numbers below it. Only a title gives one."""
        follows_results = role == "theory" and bool(self._ledger.quantities)  # as a table of exact odds does
        is_brief = len(line.words) <= _MOST_WORDS_OF_A_TITLE or line.tokens[-1] == ":" or follows_results
        is_a_title = is_brief and not line.numbers and {".", "!", "?", *OBSERVED}.isdisjoint(line.tokens)
        if not is_a_title or line.number in self._ledger.new_runs:
            return "plain"
        if role == "aside" and self._ledger.lexicon.is_a_statistic(line.words):
            return "theory"  # a heading alone cannot set results aside, so arithmetic must agree
        return "plain" if role in ("size", "share", "aside", "remark") else role
