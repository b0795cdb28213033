"""Games that a person plays by hand, under the same rules as a run, and their score."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import BaseModel, ConfigDict, NonNegativeFloat, NonNegativeInt, ValidationError

from gamesim_gui.analysis.stats import binomial_surprise
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import Model, settings_of
from gamesim_gui.engine.replay import play_from
from gamesim_gui.engine.trial import Trial
from gamesim_gui.games.monty_hall.narration import DoorsScene
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.text import words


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


class Record(BaseModel):
    """The games played, the cars won and the cars expected, for staying or for switching."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    games: NonNegativeInt = 0
    cars: NonNegativeInt = 0
    expected: NonNegativeFloat = 0
    """The cars that the player could expect: the sum of the chances of winning at each choice."""

    def __add__(self, other: "Record") -> "Record":
        return Record(
            games=self.games + other.games,
            cars=self.cars + other.cars,
            expected=self.expected + other.expected,
        )

    @property
    def brief(self) -> str:
        return f"won {self.cars:,} of {self.games:,}"

    def __str__(self) -> str:
        # The binomial test at the average chance errs toward no surprise when the chances differ.
        p_value = float(binomial_surprise(self.cars, self.games, min(1, self.expected / self.games)))
        verdict = (
            "no surprise"
            if p_value >= 0.05
            else f"luck strays so far 1 time in {1 / max(p_value, 1e-9):,.0f}"
        )
        return f"{self.brief}, with {words.fixed(self.expected, 1)} expected: {verdict}"


class HandScore(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    stayed: Record = Record()
    switched: Record = Record()
    no_offer: NonNegativeInt = 0

    @property
    def games(self) -> int:
        return self.stayed.games + self.switched.games + self.no_offer

    def __add__(self, other: "HandScore") -> "HandScore":
        return HandScore(
            stayed=self.stayed + other.stayed,
            switched=self.switched + other.switched,
            no_offer=self.no_offer + other.no_offer,
        )

    def plus(self, hand: Hand) -> "HandScore":
        if not hand.offered:
            return self + HandScore(no_offer=1)
        chance = float(hand.game.live_odds(hand.trial, hand.step - 1)[hand.final])
        game = Record(games=1, cars=int(hand.final in hand.scene.cars), expected=chance)
        return self + (HandScore(stayed=game) if hand.final == hand.scene.pick else HandScore(switched=game))

    def summary(self) -> str:
        """Describe the records of staying and of switching, with how surprising each is."""
        records = {"Staying": self.stayed, "Switching": self.switched}
        lines = [f"{play}: {record}." for play, record in records.items() if record.games]
        if self.no_offer:
            lines.append(f"{words.counted(self.no_offer, 'game')} had no offer.")
        return "\n".join(lines)


def read_scores(saved: Mapping[str, object]) -> dict[str, HandScore]:
    """Load a class's scores, each under its `host_key`. One that is damaged is passed over."""
    scores = {}
    for host, score in saved.items():
        with suppress(ValidationError):
            scores[host] = HandScore.model_validate(score)
    return scores
