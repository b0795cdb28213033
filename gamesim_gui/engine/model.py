"""A model says how a game is played. `report/game.py` shows all that a whole game adds to it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from threading import Event
from typing import ClassVar, TypeVar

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
from gamesim_gui.text.typed import match

S = TypeVar("S", bound=Settings)


class Model(ABC):
    """How a game is played under one set of settings.

    It must have a `name`, a `settings_type`, `rules` and `cell_names`. The rest has defaults.
    """

    name: ClassVar[str]
    """The game's name in the command and in saved runs."""
    settings_type: ClassVar[type[Settings]]
    noun: ClassVar[str] = "game"
    """The word for one trial."""
    stream_noun: ClassVar[str] = ""
    """The word for one stream, in a game that has several. It also names a flag and a choice."""
    checkpoints: ClassVar[tuple[int, ...]] = CHECKPOINTS

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or self.settings_type()

    @property
    @abstractmethod
    def rules(self) -> Sequence[Rules]:
        """The rules of each stream, such as each Plinko slot. All have tallies of one shape."""

    @property
    @abstractmethod
    def cell_names(self) -> Sequence[str]:
        """A name for each cell (counter) of the tally, in the tally's order."""

    @property
    def stream_names(self) -> Sequence[str]:
        return ("all",)

    def narrator(self, stream: int, numbers: range) -> Narrator:
        """Return a narrator that puts the steps of some of a stream's trials into words."""
        return PlainNarrator(self.noun, numbers, self.cell_names)

    def exact(self, stop: Event | None = None) -> Floats:
        """Return the chance of each cell in each stream, or raise TooLargeError if the tree is too large."""
        return np.stack([exact_odds(rules, stop=stop) for rules in self.rules])

    def live_odds(self, trial: Trial, step: int, stop: Event | None = None) -> Floats:
        """Return the chances that matter to a spectator after a trial's step: by default, every cell's."""
        rules = self.rules[trial.stream]
        made = trial.steps[step].made
        if made == len(trial.choices):
            return np.bincount(trial.cells, minlength=rules.cells).astype(np.float64)
        move = moves_of(rules, trial.choices)[made]
        return exact_odds(rules, Batch(move.phase, move.step, move.before, np.ones(1)), stop)

    @cached_property
    def streams(self) -> Sequence[Stream]:
        """A `Stream` for each set of rules, which makes its random trials in blocks."""
        jump_tables = JumpTables(self.rules)
        return [Stream(rules, index, len(self.rules), jump_tables) for index, rules in enumerate(self.rules)]

    def stream(self, name: str) -> int:
        """Return the index of the stream that a person has named, or raise InputError."""
        return self.stream_names.index(match(name, self.stream_names, self.stream_noun or "stream"))

    @property
    def middle_stream(self) -> int:
        return (len(self.rules) - 1) // 2

    def size(self, trials: Sequence[int], per: str = "a") -> str:
        """Give the size of a run in words, such as `1,000 games` or `1,000 disks a slot`."""
        if len(trials) > 1 and len(set(trials)) == 1 and trials[0]:
            return f"{words.counted(trials[0], self.noun)} {per} {self.stream_noun}"
        return words.counted(sum(trials), self.noun)


def settings_of(game: Model, kind: type[S]) -> S:
    """Return a game's settings as their own type, for code that serves only that game."""
    if not isinstance(game.settings, kind):
        raise TypeError(f"{game.name} does not have {kind.__name__}")
    return game.settings
