"""Slots, bins, prizes and paths, as other programs print them; and the boards that they build by mistake."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

import numpy as np

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.rules.play import play
from gamesim_gui.engine.rules.scripted import Ragged, scripted
from gamesim_gui.games.plinko.moves import left_or_right
from gamesim_gui.games.plinko.rules import Disk, Fall
from gamesim_gui.report.vocabulary import Outcome, SettleDoubt, Vocabulary, Words
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import write_number

_BIG = " big money"


class _FlatWalls(Fall):
    def advance(self, state: Disk, step: int, choices: Array) -> Disk:
        return Disk(np.clip(state.x + left_or_right(choices), 0, self.right_end))

    def bin_below(self, state: Disk) -> Array:
        return np.asarray(np.minimum(state.x, self.right_end - self.moves % 2) // 2)


class PlinkoVocabulary(Vocabulary):
    key_nouns = frozenset(
        [
            "bin",
            "slot",
            "cup",
            "tray",
            "bucket",
            "pocket",
            "box",
            "column",
            "position",
            "compartment",
            "rights",
        ]
    )
    trial_columns = MappingProxyType({"prize": "${}", "right": "{} right"})
    money_words = frozenset(
        [
            "prize",
            "prizes",
            "money",
            "winnings",
            "won",
            "score",
            "payout",
            "earnings",
            "earned",
            "dollars",
            "paid",
        ]
    )

    @property
    def numbered(self) -> int:
        return int(self.game.settings.bins)

    @property
    def first_number(self) -> int:
        return int(self.game.settings.bin_numbers[0])

    @property
    def prizes(self) -> tuple[float, ...]:
        return tuple(self.game.settings.bin_prizes)

    def spellings(self) -> Iterable[tuple[str, str]]:
        if not self.game.settings.walls:
            yield from ((f"{right} right", f"A>{right + 1}") for right in range(self.numbered))
        for rate in self.game.rates.values():
            yield from ((text, rate.name) for text in (rate.name, rate.label) if "slot" not in text)

    def subject(self, said: Words) -> str:
        letters = [word for word in said if word.isupper() and word in self.game.stream_names]
        big = re.search(r"\b(big ?money|jackpot|(top|big|grand) prize)", " ".join(said))
        return "".join(letters[-1:]) + _BIG * bool(big)

    def _stream(self, outcome: Outcome, stream: int | None) -> int:
        if letter := outcome.subject.removesuffix(_BIG):
            return self.game.stream(letter)
        if stream is None and len(self.game.rules) > 1:
            raise InputError("from which slot? Add --slot or, for a Galton board, --no-walls and --rows")
        return stream or 0

    def _by_slot_number(self, outcome: Outcome) -> Outcome:
        slot, *rest = outcome.keys
        if not 1 <= slot <= len(self.game.rules):
            raise InputError(f"the board has only {words.counted(len(self.game.rules), 'slot')}")
        return Outcome(self.game.stream_names[slot - 1], tuple(rest))

    def rate(self, outcome: Outcome, stream: int | None, pick: SettleDoubt) -> Rate:
        if len(outcome.keys) == 2 - (outcome.subject == _BIG):
            outcome = self._by_slot_number(outcome)
        slot = self.game.stream_names[self._stream(outcome, stream)]
        if outcome.keys:
            name, lack = f"{slot}>{outcome.keys[0]}", f"has only {words.counted(self.numbered, 'bin')}"
        elif outcome.prize is not None:
            name, lack = f"{slot} prize {write_number(outcome.prize)}", "has no such prize"
        else:
            name, lack = slot + _BIG, "has no prizes, so each count needs its bin"
        if name not in self.game.rates or len(outcome.keys) > 1:
            raise InputError(f"the board {lack}")
        return self.game.rates[name]

    def mean(self, outcome: Outcome, stream: int | None) -> Mean | None:
        outcome = self._by_slot_number(outcome) if outcome.keys else outcome
        found = self.game.summaries[self._stream(outcome, stream)]
        return found if isinstance(found, Mean) else None

    def trials_in(self, lines: Sequence[str], stream: int | None) -> tuple[set[int], list[str]]:
        """Paths such as LRRL, which are played under the rules."""
        path = re.compile(
            rf"(?<![A-Z][ ,])(?<![A-Z])[LR](?:[ ,]?[LR]){{{self.game.settings.rows - 1}}}(?![ ,]?[A-Z])"
        )
        paths = {at: found[0] for at, line in enumerate(lines) if (found := path.search(line))}
        if len(paths) < 5:
            return set(), []
        choices = np.array(
            [move == "R" for each in paths.values() for move in each if move in "LR"], np.uint8
        )
        edges, slot = np.arange(len(paths) + 1) * self.game.settings.rows, self._stream(Outcome(), stream)
        bins = play(self.game.rules[slot], len(paths), scripted(Ragged(choices, edges)))[:, 0]
        return set(paths), [self.game.in_stream(slot, str(bin_ + 1)) for bin_ in bins.tolist()]

    def mistakes(self) -> Mapping[str, RatedModel]:
        kind, settings, found = type(self.game), self.game.settings, {}
        for mistake, change in (("a row too many", 1), ("a row too few", -1)):
            rows = settings.rows + change
            if rows >= 1:
                found[mistake] = kind(settings.model_copy(update={"rows": rows, "prizes": ()}))
        if settings.walls:
            flat = found["the walls stop a disk, and do not bounce it"] = kind(settings)
            vars(flat)["rules"] = [replace(rules, phase=_FlatWalls(settings)) for rules in flat.rules]
        return found
