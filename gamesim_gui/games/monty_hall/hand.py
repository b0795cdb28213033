"""The games that the user plays by hand follow the same rules as a run."""

import secrets
from dataclasses import dataclass, replace

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import Model, settings_of
from gamesim_gui.engine.replay import play_from
from gamesim_gui.engine.trial import Trial
from gamesim_gui.games.monty_hall.narration import DoorsScene
from gamesim_gui.games.monty_hall.settings import MontyHallSettings


@dataclass(frozen=True)
class Hand:
    """One game that the user plays, with the step that it has reached.

    Its cars are placed when it is dealt, and stay there whatever the user then chooses.
    """

    game: Model
    trial: Trial
    step: int
    final: int | None = None
    """The door that the player ends with, or None until the game is over."""

    @classmethod
    def deal(cls, game: Model) -> "Hand":
        return cls(game, play_from(game, secrets.randbits(64), 0, 1, []), 1)

    @property
    def scene(self) -> DoorsScene:
        scene: DoorsScene = self.trial.steps[self.step].narration.scene
        return scene._replace(switch=None) if self.final == scene.pick else scene

    @property
    def offered(self) -> bool:
        return self.trial.steps[-1].narration.scene.switch is not None

    @property
    def odds(self) -> Floats:
        return self.game.live_odds(self.trial, self.step)

    @property
    def others(self) -> list[int]:
        """The doors that the player may switch to."""
        scene = self.scene
        doors = settings_of(self.game, MontyHallSettings).doors
        return [door for door in range(doors) if door != scene.pick and door not in scene.opened]

    def choose(self, door: int) -> "Hand":
        """Return the hand after a door is chosen: as the pick, to stay or to switch, or to deal again."""
        scene = self.scene
        if scene.over:
            return Hand.deal(self.game)
        if scene.pick is None:
            picked = self._then(door)
            return replace(picked, step=picked.step - 1) if picked.offered else replace(picked, final=door)
        if door == scene.pick:
            return replace(self, step=self.step + 1, final=door)
        shut = self.others
        return replace(self._then(shut.index(door)), final=door) if door in shut else self

    def _then(self, choice: int) -> "Hand":
        """Return the hand played to its end, with its next choice forced and any others at random."""
        so_far = self.trial.choices[: self.trial.steps[self.step].made]
        trial = play_from(self.game, secrets.randbits(64), 0, 1, [*so_far, choice])
        return Hand(self.game, trial, len(trial.steps) - 1)

    @property
    def sign(self) -> str:
        """The words over the doors."""
        scene = self.scene
        if not scene.over:
            return "Pick a door" if scene.pick is None else f"Stay with door {scene.pick + 1}, or switch?"
        play = "No offer. You"
        if self.offered:
            play = "You stayed, and" if self.final == scene.pick else "You switched, and"
        return f"{play} won {'a car!' if self.final in scene.cars else 'a goat.'}"

    @property
    def narration(self) -> str:
        if self.scene.over:
            return f"{self.sign} Choose any door to reset the stage."
        if self.scene.pick is None:
            return "Everything is in place, and will not move. Pick a door."
        return f"{self.trial.steps[self.step].text}. Stay or switch?"
