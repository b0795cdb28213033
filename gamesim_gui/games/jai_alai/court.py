"""One point of jai-alai, and how teams and scores are held in arrays."""

from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask
from gamesim_gui.engine.chances import FAIR_COIN, Chances, coin
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings

Standing: TypeAlias = Array
"""A team and its score in one byte, (score + 1) × teams + team. The greater ranks higher, and 0 is nobody."""
Line: TypeAlias = Array
"""Rows of standings: the team that holds the court, its challenger, and then the queue."""


class Court:
    """Teams count from 0 here."""

    def __init__(self, settings: JaiAlaiSettings) -> None:
        self.teams = settings.teams
        self.target = settings.target
        self._doubling_point = settings.doubling_point or np.inf
        # Fractions, because the sum of two large skills may overflow.
        skills = [Fraction(skill) for skill in settings.skills]
        upsets = [float(challenger / (holder + challenger)) for holder in skills for challenger in skills]
        self._upsets = coin(upsets) if len(set(skills)) > 1 else None

    def first_line(self) -> Line:
        return np.arange(self.teams, 2 * self.teams, dtype=np.uint8)[:, None]

    def team(self, standing: Standing) -> Array:
        # numpy divides far faster than it takes a remainder.
        return np.asarray(standing - standing // self.teams * self.teams)

    def score(self, standing: Standing) -> Array:
        return np.asarray(standing // self.teams - 1)

    def has_reached(self, standing: Standing, score: int) -> Mask:
        return standing >= (score + 1) * self.teams

    def worth(self, point: Any) -> Any:
        """What a point adds, by its number from 1."""
        return 1 + (point >= self._doubling_point)

    def chances(self, line: Line) -> Chances:
        """Choice 1 is a win for the challenger."""
        if self._upsets is None:
            return FAIR_COIN
        return self._upsets.in_case(self.team(line[0]) * self.teams + self.team(line[1]))

    def play_point(self, line: Line, challenger_wins: Array, worth: int) -> Line:
        """The winner scores and holds the court, the loser goes to the back, and the queue moves up."""
        swap = (line[0] ^ line[1]) * challenger_wins  # XOR with this exchanges the two, where it is not 0
        after = np.empty_like(line)
        np.add(line[0] ^ swap, worth * self.teams, out=after[0])
        after[1:-1] = line[2:]
        np.bitwise_xor(line[1], swap, out=after[-1])
        return after
