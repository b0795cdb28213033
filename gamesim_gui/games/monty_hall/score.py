"""A score counts the games that a class has played by hand against one host."""

from collections.abc import Mapping
from contextlib import suppress

from pydantic import BaseModel, ConfigDict, NonNegativeFloat, NonNegativeInt, ValidationError

from gamesim_gui.analysis.stats import binomial_surprise
from gamesim_gui.games.monty_hall.hand import Hand
from gamesim_gui.text import words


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
        return f"{words.counted(self.cars, 'car')} in {self.games:,}"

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
