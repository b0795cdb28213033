"""The games that the user plays by hand follow the same rules as a run, and keep their own score."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import BaseModel, ConfigDict, NonNegativeFloat, NonNegativeInt, ValidationError

from gamesim_gui.analysis.stats import binomial_surprise
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.replay import play_from
from gamesim_gui.engine.trial import Trial
from gamesim_gui.games.monty_hall.narration import DoorsScene
from gamesim_gui.report.game import Game
from gamesim_gui.text import words


@dataclass(frozen=True)
class Hand:
    """A hand is one game. Its cars are placed when it is dealt, and every later choice is added to those."""

    game: Game
    trial: Trial
    step: int
    final: int | None = None
    """The player ends with this door. It is None until the game is over."""

    @classmethod
    def deal(cls, game: Game) -> "Hand":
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
        """The player may switch to these doors."""
        scene = self.scene
        return [
            door
            for door in range(self.game.settings.doors)
            if door != scene.pick and door not in scene.opened
        ]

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
        """These words stand over the doors."""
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
            return f"{self.sign} Choose any door to play again."
        if self.scene.pick is None:
            return "Everything is in place, and will not move. Pick a door."
        return f"{self.trial.steps[self.step].text}. Stay or switch?"


class Record(BaseModel):
    """A record says how one way of playing has gone."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    games: NonNegativeInt = 0
    cars: NonNegativeInt = 0
    expected: NonNegativeFloat = 0
    """This is the sum of the chances that the player had, each as things stood when he chose."""

    def brief(self, hidden: bool) -> str:
        won = f"{words.counted(self.cars, 'car')} in {self.games:,}"
        return won if hidden or not self.games else f"{won}; {words.fixed(self.expected, 1)} expected"

    def __str__(self) -> str:
        # The binomial test at the average chance errs toward no surprise when the chances differ.
        p_value = float(binomial_surprise(self.cars, self.games, min(1, self.expected / self.games)))
        verdict = (
            "no surprise"
            if p_value >= 0.05
            else f"luck strays so far 1 time in {1 / max(p_value, 1e-9):,.0f}"
        )
        won = words.counted(self.cars, "car")
        return f"{won} in {self.games:,}, with {words.fixed(self.expected, 1)} expected: {verdict}"


class Score(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    stayed: Record = Record()
    switched: Record = Record()
    no_offer: NonNegativeInt = 0

    def plus(self, hand: Hand) -> "Score":
        if not hand.offered:
            return self.model_copy(update={"no_offer": self.no_offer + 1})
        play = "stayed" if hand.final == hand.scene.pick else "switched"
        old = getattr(self, play)
        chance = float(hand.game.live_odds(hand.trial, hand.step - 1)[hand.final])
        new = Record(
            games=old.games + 1,
            cars=old.cars + (hand.final in hand.scene.cars),
            expected=old.expected + chance,
        )
        return self.model_copy(update={play: new})

    def summary(self) -> str:
        """Describe the records of staying and of switching, with how surprising each is."""
        records = {"Staying": self.stayed, "Switching": self.switched}
        lines = [f"{play}: {record}." for play, record in records.items() if record.games]
        if self.no_offer:
            lines.append(f"{words.counted(self.no_offer, 'game')} had no offer.")
        return "\n".join(lines)


def read_scores(saved: Mapping[str, object]) -> dict[str, Score]:
    """Load a class's scores, by the description of the host. One that is damaged is passed over."""
    scores = {}
    for host, score in saved.items():
        with suppress(ValidationError):
            scores[host] = Score.model_validate(score)
    return scores
