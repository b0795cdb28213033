"""A mystery host is drawn in secret, and Bayes' rule weighs the games played against him."""

import re
import secrets
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.stats import ratio
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.presets import presets
from gamesim_gui.engine.rules.exhaustive import exact_odds
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, NO_OFFER, OFFER, all_cells
from gamesim_gui.games.monty_hall.hand import HandScore, Record
from gamesim_gui.games.monty_hall.rules import OpenDoors, monty_hall_rules
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.text.errors import InputError


class Sighting(NamedTuple):
    """One finished game: the door picked, the door that the host opened, and the car's.

    Doors count from 1, and 0 is none.
    """

    pick: int
    opened: int
    car: int

    @property
    def had_offer(self) -> bool:
        return self.opened not in (0, self.car)

    def __str__(self) -> str:
        return f"{self.pick}{self.opened}{self.car}"


def sightings(text: str) -> list[Sighting]:
    """Read games that are written as three digits each, such as `132 202`, or raise InputError."""
    games = text.split()
    if not all(re.fullmatch("[123][0123][123]", game) for game in games):
        raise InputError("each game is three digits: the pick, the door opened or 0, and the car")
    return [Sighting(*map(int, game)) for game in games]


@cache
def hosts() -> dict[str, MontyHallSettings]:
    """Return the hosts that a mystery host may be, by name. They are the presets with three doors."""
    named = {preset.title: MontyHallSettings.read(preset.values) for preset in presets("monty-hall").values()}
    return {title.removesuffix(" host"): settings for title, settings in named.items() if settings.doors == 3}


def can_be_played(settings: MontyHallSettings) -> bool:
    """Say whether a mystery host can take the stage, which needs three doors and one car."""
    return settings.doors == 3 and settings.cars == 1


@dataclass(frozen=True)
class Mystery:
    """The games played against a secret host, and the player's guess at who he is.

    It has no host while its `token` is empty.
    """

    token: str = ""
    """Random text that decides the host, without naming him in a saved file."""
    seen: str = ""
    """The games so far, such as `132 202`: each is the pick, the door opened and the car."""
    guess: str = ""
    """The host whom the player has guessed, or "" until there is a guess."""
    is_revealed: bool = False
    ends: str = ""
    """The doors that the player ended the latest games on, one digit each. Earlier releases kept none."""

    def __post_init__(self) -> None:
        # A damaged file must not hold a game that never was.
        if len(self.ends) > len(sightings(self.seen)) or not re.fullmatch("[123]*", self.ends):
            raise InputError("each game ends on one of the three doors")

    @classmethod
    def drawn(cls) -> "Mystery":
        return cls(secrets.token_hex(8))

    @property
    def host(self) -> str:
        return list(hosts())[zlib.crc32(self.token.encode()) % len(hosts())]

    def after(self, game: Sighting, end: int) -> "Mystery":
        """Return the mystery with one more game seen, which the player ended on a door."""
        return replace(self, seen=f"{self.seen} {game}".strip(), ends=f"{self.ends}{end}")

    @cached_property
    def _played(self) -> list[tuple[Sighting, int]]:
        """The games whose end is known, each with the door that the player ended on."""
        return list(zip(reversed(sightings(self.seen)), map(int, reversed(self.ends)), strict=False))

    @property
    def cars_won(self) -> int:
        return sum(end == game.car for game, end in self._played)

    @cached_property
    def score(self) -> HandScore:
        """The games and cars of staying and of switching.

        The cars expected are left out, since they would give the host away.
        """
        offers = [(game, end) for game, end in self._played if game.had_offer]
        stayed = [end == game.car for game, end in offers if end == game.pick]
        switched = [end == game.car for game, end in offers if end != game.pick]
        return HandScore(
            stayed=Record(games=len(stayed), cars=sum(stayed)),
            switched=Record(games=len(switched), cars=sum(switched)),
            no_offer=len(self._played) - len(offers),
        )


@cache
def _chances() -> dict[Sighting, Floats]:
    """Return the chance of each sighting under each of the hosts."""
    odds = np.array([exact_odds(monty_hall_rules(host, OpenDoors)) for host in hosts().values()])
    chances: dict[Sighting, Floats] = {}
    for cell, column in zip(all_cells(3), odds.T, strict=True):
        opened = {OFFER: cell.opened + 1, NO_OFFER: 0, CAR_SHOWN: cell.odd_door + 1}[cell.host]
        seen = Sighting(cell.pick + 1, opened, cell.odd_door + 1)
        chances[seen] = chances.get(seen, 0) + column
    return chances


def posterior(seen: Sequence[Sighting]) -> Floats:
    """Return each host's chance after some games, from an even start. All are NaN if no host fits them."""
    weights = np.ones(len(hosts()))
    for game in seen:
        weights = weights * _chances()[game]
        weights = ratio(weights, weights.sum())
    return ratio(weights, weights.sum())


def switch_wins_next(beliefs: Floats) -> float:
    """Return the chance that switching wins the next game that has an offer, given each host's chance."""
    offers = {seen: float(beliefs @ chance) for seen, chance in _chances().items() if seen.had_offer}
    return float(
        ratio(sum(chance for seen, chance in offers.items() if seen.pick != seen.car), sum(offers.values()))
    )
