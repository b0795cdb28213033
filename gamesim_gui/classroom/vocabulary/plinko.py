"""The words that other programs use for slots, bins and prizes, for reading their output."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.classroom.vocabulary.outcomes import Outcome, SettleDoubt, Vocabulary, Words, word_set
from gamesim_gui.games.plinko.settings import PlinkoSettings
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError, LackError
from gamesim_gui.text.typed import write_number

_BIG = "big money"
_BIN = "bin"
_BIN_NOUNS = word_set("bin cup tray bucket pocket box compartment rights")
_MONEY = word_set("prize prizes money winnings won score payout earnings earned dollars paid")
_BEFORE_A_SLOT = word_set("slot from start position column")
_DROPPING = re.compile(r"\b(drop|start|releas|from|enter|choose|select|pick|which)")
_BEFORE_A_SLOTS_NUMBER = re.compile(r"(?<!per )(?<!each )\b(slot|column|position)( number)?$|which slot")
_MIDDLE = re.compile(r"\b(from|in|into|at|start|slot|position)( the)? (middle|center|centre)( slot)?$")
_AFTER_A_SLOT = word_set("big mean prize won hit hits average")
"""Words before which `A` and `I` are slots, and not English words."""


class PlinkoVocabulary(Vocabulary):
    settings: PlinkoSettings
    key_nouns = _BIN_NOUNS | word_set("slot column col position pos")
    trial_nouns = word_set("disk disc ball marble bean bead chip puck token drop")
    detail_words = word_set("path")
    plain_words = word_set("plinko board big top grand start starting left right middle center centre")
    usual_subjects = frozenset([_BIN, _BIG])
    other_rules = re.compile(r"\b(biased|tilted|weighted) (board|pegs|bounce)", re.IGNORECASE)
    trial_columns = MappingProxyType({"prize": "${}", "right": "{} right"})

    @property
    def numbered(self) -> int:
        return self.settings.bins

    @property
    def first_number(self) -> int:
        return self.settings.bin_numbers[0]

    @property
    def prizes(self) -> tuple[float, ...]:
        return tuple(self.settings.bin_prizes)

    @cached_property
    def echoed_settings(self) -> Mapping[str, float | None]:
        settings = self.settings
        moves = dict.fromkeys(["rows", "levels", "moves", "steps", "bounces", "layers"], settings.rows)
        return moves | {"bins": settings.bins, "slots": settings.bins, "pegs": None}

    def spellings(self) -> Iterable[tuple[str, str]]:
        if not self.settings.walls:
            yield from ((f"{right} right", f"A>{right + 1}") for right in range(self.numbered))
        for rate in self.game.measures.rates.values():
            yield from ((text, rate.name) for text in (rate.name, rate.label) if "slot" not in text)

    def clean_name(self, measure: Rate | Mean) -> str:
        if isinstance(measure, Rate) and "bin" in measure.parts and not self.settings.walls:
            return f"{measure.hits[0]} right"
        return measure.name

    def outcome(self, said: Words) -> Outcome:
        slots = [word.upper() for at, word in enumerate(said) if self._is_a_slot(said, at)]
        text = " ".join(said)
        is_big = re.search(r"\b(big ?money|jackpot|(top|big|grand) prize)", text)
        subject = _BIG if is_big else ""
        if _BIN_NOUNS.intersection(said):
            subject = _BIN
        if not slots and not subject and _MIDDLE.search(text) and _DROPPING.search(text):
            return Outcome(self.game.middle_stream if len(self.game.rules) % 2 else None)
        return Outcome(self.game.stream(slots[-1]) if slots else None, subject)

    def leads_to_a_stream(self, said: Words) -> bool:
        text = " ".join(said)
        return bool(_DROPPING.search(text) and _BEFORE_A_SLOTS_NUMBER.search(text))

    def _is_a_slot(self, said: Words, at: int) -> bool:
        word = said[at]
        is_last = at + 1 == len(said)
        if word.upper() not in self.game.stream_names or len(self.game.rules) == 1:
            return False
        follows_its_noun = at > 0 and said[at - 1] in _BEFORE_A_SLOT
        if word in "aAiI" and not is_last and said[at + 1] not in _AFTER_A_SLOT:
            return follows_its_noun and word.isupper()
        return at == 0 or follows_its_noun or (is_last and "slot" in said)

    def is_money(self, said: Words) -> bool:
        return not _MONEY.isdisjoint(said) and self.outcome(said).subject != _BIG

    def renumbered(self, keys: Sequence[int]) -> Mapping[int, int]:
        """Map a program's bin numbers to numbers from 1, if it counts steps from the middle, as in -4, -2, 0.

        The map is empty if no number is negative, or the board has walls.
        """
        rows = self.settings.rows
        if self.settings.walls or min(keys, default=0) >= 0:
            return {}
        return {steps: at for at, steps in enumerate(range(-rows, rows + 1, 2), 1)}

    def _slot(self, outcome: Outcome) -> int:
        if outcome.stream is None:
            raise LackError("it is not clear which slot these disks were dropped from", "stream")
        return outcome.stream

    def _by_slot_number(self, outcome: Outcome) -> Outcome:
        slot, *rest = outcome.keys
        if not 1 <= slot <= len(self.game.rules):
            raise InputError(f"the board has only {words.counted(len(self.game.rules), 'slot')}")
        return Outcome(slot - 1, keys=tuple(rest))

    def rate(self, outcome: Outcome, pick: SettleDoubt) -> Rate:
        if len(outcome.keys) == 2 - (outcome.subject == _BIG):
            outcome = self._by_slot_number(outcome)
        if len(outcome.keys) > 1 or not all(0 < key <= self.numbered for key in outcome.keys):
            raise InputError(f"the board has only {words.counted(self.numbered, 'bin')}")
        slot = self.game.stream_names[self._slot(outcome)]
        if outcome.keys:
            return self.game.measures.rates[f"{slot}>{outcome.keys[0]}"]
        name = f"{slot} {_BIG}" if outcome.prize is None else f"{slot} prize {write_number(outcome.prize)}"
        if name not in self.game.measures.rates or (outcome.subject == _BIN and outcome.prize is None):
            raise InputError("it is not clear which bin this counts")
        return self.game.measures.rates[name]

    def mean(self, outcome: Outcome) -> Mean | None:
        if not self.prizes or outcome.subject == _BIN or outcome.prize is not None or len(outcome.keys) > 1:
            return None
        found = self.game.measures.summaries[
            self._slot(self._by_slot_number(outcome) if outcome.keys else outcome)
        ]
        return found if isinstance(found, Mean) else None
