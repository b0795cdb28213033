"""A host drawn in secret, and what Bayes' rule makes of the games played against him."""

import re
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.stats import ratio
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.presets import presets
from gamesim_gui.engine.rules.exhaustive import exact_odds
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, NO_OFFER, OFFER, all_cells
from gamesim_gui.games.monty_hall.rules import OpenDoors, monty_hall_rules
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.text.errors import InputError

SECRET, SEEN, GUESS = "mystery", "seen", "revealed-guess"
"""The choices that hold a mystery: a random token, the games so far, and the guess that ended it."""


class Sighting(NamedTuple):
    """All that a player knows when a game is over. Doors count from 1, and 0 is none."""

    pick: int
    opened: int
    car: int

    def __str__(self) -> str:
        return f"{self.pick}{self.opened}{self.car}"


def sightings(text: str) -> list[Sighting]:
    """From three digits a game, such as `132 202`."""
    games = text.split()
    if not all(re.fullmatch("[123][0123][123]", game) for game in games):
        raise InputError("each game is three digits: the pick, the door opened or 0, and the car")
    return [Sighting(*map(int, game)) for game in games]


@cache
def hosts() -> dict[str, MontyHallSettings]:
    named = {preset.title: MontyHallSettings.read(preset.values) for preset in presets("monty-hall").values()}
    return {title.removesuffix(" host"): settings for title, settings in named.items() if settings.doors == 3}


def secret_host(choices: Mapping[str, str]) -> str:
    return list(hosts())[zlib.crc32(choices[SECRET].encode()) % len(hosts())]


@cache
def _chances() -> dict[Sighting, Floats]:
    """Of each sighting, under each host."""
    odds = np.array([exact_odds(monty_hall_rules(host, OpenDoors)) for host in hosts().values()])
    chances: dict[Sighting, Floats] = {}
    for cell, column in zip(all_cells(3), odds.T, strict=True):
        opened = {OFFER: cell.opened + 1, NO_OFFER: 0, CAR_SHOWN: cell.odd_door + 1}[cell.host]
        seen = Sighting(cell.pick + 1, opened, cell.odd_door + 1)
        chances[seen] = chances.get(seen, 0) + column
    return chances


def posterior(seen: Sequence[Sighting]) -> Floats:
    """Each host's chance, from an even start. NaN if no one host could have played these games."""
    weights = np.ones(len(hosts()))
    for game in seen:
        weights = weights * _chances()[game]
        weights = ratio(weights, weights.sum())
    return ratio(weights, weights.sum())


def switch_wins_next(beliefs: Floats) -> float:
    """Given that he next makes an offer, which is itself a clue."""
    offers = {
        seen: float(beliefs @ chance)
        for seen, chance in _chances().items()
        if seen.opened not in (0, seen.car)
    }
    return float(
        ratio(sum(chance for seen, chance in offers.items() if seen.pick != seen.car), sum(offers.values()))
    )
