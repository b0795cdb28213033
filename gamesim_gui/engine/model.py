"""How a game is played. `RatedModel` adds what is measured, and `Game` what is said about it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from threading import Event
from typing import Any, ClassVar

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.checkpoints import CHECKPOINTS
from gamesim_gui.engine.rules.exhaustive import exact_odds
from gamesim_gui.engine.rules.phases import Batch, Rules
from gamesim_gui.engine.rules.scripted import moves_of
from gamesim_gui.engine.sampling.blocks import JumpTables, Stream
from gamesim_gui.engine.settings import Settings
from gamesim_gui.engine.trial import Narrator, PlainNarrator, Trial
from gamesim_gui.text import words
from gamesim_gui.text.names import match


class Model(ABC):
    """A game under one set of settings. It must have a `name`, a `settings_type`, `rules` and
    `cell_names`.
    """

    name: ClassVar[str]
    """As the command spells it."""
    settings_type: ClassVar[type[Settings]]
    noun: ClassVar[str] = "game"
    """What one trial is called."""
    stream_noun: ClassVar[str] = ""
    """What a stream is called, in a game that can have several. It names a flag and a page choice."""
    checkpoints: ClassVar[tuple[int, ...]] = CHECKPOINTS

    def __init__(self, settings: Any = None) -> None:
        self.settings: Any = settings or self.settings_type()

    @property
    @abstractmethod
    def rules(self) -> Sequence[Rules]:
        """Of each stream. All have the same partitions."""

    @property
    @abstractmethod
    def cell_names(self) -> Sequence[str]: ...

    @property
    def stream_names(self) -> Sequence[str]:
        return ("all",)

    def narrator(self, stream: int, numbers: range) -> Narrator:
        return PlainNarrator(self.noun, numbers, self.cell_names)

    def exact(self, stop: Event | None = None) -> Floats:
        """The chance of each cell in each stream. Raises TooLargeError past the limit."""
        return np.stack([exact_odds(rules, stop=stop) for rules in self.rules])

    def live_odds(self, trial: Trial, step: int, stop: Event | None = None) -> Floats:
        """The chances that matter to a spectator after one of a trial's steps: by default, each cell's."""
        rules, made = self.rules[trial.stream], trial.steps[step].made
        if made == len(trial.choices):
            return np.bincount(trial.cells, minlength=rules.cells).astype(np.float64)
        move = moves_of(rules, trial.choices)[made]
        return exact_odds(rules, Batch(move.phase, move.step, move.before, np.ones(1)), stop)

    @cached_property
    def streams(self) -> Sequence[Stream]:
        if len(self.cell_names) != self.rules[0].cells:
            raise ValueError(
                f"{self.name} names {len(self.cell_names)} cells, but its partitions have"
                f" {self.rules[0].cells}"
            )
        jump_tables = JumpTables(self.rules)
        return [Stream(rules, index, len(self.rules), jump_tables) for index, rules in enumerate(self.rules)]

    def stream(self, name: str) -> int:
        return self.stream_names.index(match(name, self.stream_names, self.stream_noun or "stream"))

    @property
    def middle_stream(self) -> int:
        return (len(self.rules) - 1) // 2

    def size(self, trials: Sequence[int]) -> str:
        """`1,000 games`, or `1,000 disks a slot`."""
        if len(trials) > 1 and len(set(trials)) == 1 and trials[0]:
            return f"{words.counted(trials[0], self.noun)} a {self.stream_noun}"
        return words.counted(sum(trials), self.noun)
