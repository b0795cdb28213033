"""Games that the user plays by hand. They follow the same rules as a run, and keep their own score."""

import secrets
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, NonNegativeInt

from gamesim_gui.engine import words
from gamesim_gui.engine.game import Game
from gamesim_gui.engine.stats import binomial_surprise
from gamesim_gui.engine.trial import Trial, play_from
from gamesim_gui.games.monty_hall.narration import StageScene


@dataclass(frozen=True)
class Hand:
    """One game. Its cars are placed when it is dealt, and every later choice is added to those."""

    game: Game[Any]
    trial: Trial
    step: int

    @classmethod
    def deal(cls, game: Game[Any]) -> "Hand":
        return cls(game, play_from(game, secrets.randbits(64), 0, 1, []), 1)

    @property
    def scene(self) -> StageScene:
        scene: StageScene = self.trial.steps[self.step].picture.scene
        return scene

    @property
    def may_switch_to(self) -> list[int]:
        scene = self.scene
        return [
            door
            for door in range(self.game.settings.doors)
            if door != scene.pick and door not in scene.opened
        ]

    def pick(self, door: int) -> "Hand":
        """The game at the host's offer or, if he makes none, at its end."""
        trial = self._then(door)
        offered = trial.steps[-1].picture.scene.switch is not None
        return Hand(self.game, trial, len(trial.steps) - 1 - offered)

    def switch(self, door: int) -> "Hand":
        trial = self._then(self.may_switch_to.index(door))
        return Hand(self.game, trial, len(trial.steps) - 1)

    def stay(self) -> "Hand":
        return Hand(self.game, self.trial, len(self.trial.steps) - 1)

    def _then(self, choice: int) -> Trial:
        so_far = self.trial.choices[: self.trial.steps[self.step].made]
        return play_from(self.game, secrets.randbits(64), 0, 1, [*so_far, choice])


class Record(BaseModel):
    """How one way of playing has gone."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    games: NonNegativeInt = 0
    cars: NonNegativeInt = 0
    expected: float = 0
    """The sum of the chances that the player had, each as things stood when he chose."""

    def plus(self, won: bool, chance: float) -> "Record":
        return Record(games=self.games + 1, cars=self.cars + won, expected=self.expected + chance)

    def describe(self) -> str:
        return f"{words.counted(self.cars, 'car')} in {self.games:,}"

    def surprise(self) -> str:
        """By the binomial test at the average chance, which errs toward no surprise when the chances differ."""
        p_value = binomial_surprise(self.cars, self.games, min(1, self.expected / self.games))
        verdict = (
            "no surprise" if p_value >= 0.05 else f"luck does that 1 time in {1 / max(p_value, 1e-9):,.0f}"
        )
        return f"{self.expected:,.1f} expected: {verdict}"
