"""Teams and scores in arrays, so that `rules.py` can speak of them by name."""

from functools import cache
from itertools import permutations
from typing import TypeAlias

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask

PLACES = ("WIN", "PLACE", "SHOW")

Standing: TypeAlias = Array
"""A team and its score in one byte: (score + 1) × teams + team. The greater ranks higher, and 0 is nobody."""
Lineup: TypeAlias = Array
"""Rows of standings: the team that holds the court, its challenger, and then the queue."""
Podium: TypeAlias = Array
"""The teams placed so far, as the digits of a number in base `teams`."""


def trifectas(teams: int) -> list[tuple[int, ...]]:
    """Return every trifecta in the order of the tally's cells, with teams counted from 1."""
    return list(permutations(range(1, teams + 1), len(PLACES)))


class Court:
    """Packs and unpacks standings, bytes that each hold a team and its score. Teams count from 0."""

    def __init__(self, teams: int) -> None:
        self.teams = teams

    def first_line(self) -> Lineup:
        return np.arange(self.teams, 2 * self.teams, dtype=np.uint8)[:, None]

    def team(self, standing: Standing) -> Array:
        # numpy divides far faster than it takes a remainder.
        return np.asarray(standing - standing // self.teams * self.teams)

    def score(self, standing: Standing) -> Array:
        return np.asarray(standing // self.teams - 1)

    def plus(self, standing: Standing, points: int) -> Standing:
        """Return the standings with points added to their scores."""
        return standing + np.uint8(points * self.teams)

    def has_reached(self, standing: Standing, score: int) -> Mask:
        return standing >= (score + 1) * self.teams

    def level_with(self, line: Lineup, best: Standing) -> Mask:
        """Return a mask of the teams in the line that have the same score as the best."""
        return np.asarray(line >= best - self.team(best))

    def pairing(self, line: Lineup) -> Array:
        """Return a number for each game that tells which team holds the court and which challenges."""
        return np.asarray(self.team(line[0]) * self.teams + self.team(line[1]))

    def podium_with(self, podium: Podium | int, standing: Standing) -> Podium:
        """Return the podium with a standing's team in the next place."""
        return np.asarray(podium * self.teams + self.team(standing), np.uint16)

    def trifecta_cell(self, podium: Podium) -> Array:
        return np.asarray(_cell_of_podium(self.teams).take(podium))

    def length_cell(self, points: Array) -> Array:
        """Return the index at which each game's length in points is counted: 0 for a game of one point."""
        return points - 1


@cache
def _cell_of_podium(teams: int) -> Array:
    podiums = (np.array(trifectas(teams)) - 1) @ [teams**2, teams, 1]
    cells = np.zeros(teams**3, np.uint16)
    cells[podiums] = range(len(podiums))
    return cells


def swapped_where(swap: Array, one: Standing, other: Standing) -> tuple[Standing, Standing]:
    """Return two standings, exchanged in the games where `swap` is 1.

    XOR with their difference exchanges the two, with no branch for the processor to mispredict.
    """
    difference = (one ^ other) * swap
    return one ^ difference, other ^ difference


def line_up(first: Standing, middle: Lineup, last: Standing) -> Lineup:
    return np.concatenate([first[None], middle, last[None]])


def leader(line: Lineup) -> Standing:
    """Return the standing with the best score and, among equals, the highest-numbered team."""
    return np.asarray(line.max(axis=0))


def without(line: Lineup, standing: Standing) -> Lineup:
    """Return the line with this team's entry set to zero, which stands for nobody."""
    return np.asarray(line * (line != standing))


def to_the_front(line: Lineup, chosen: Mask) -> Lineup:
    """Return lines with each game's chosen teams at the front in their queue order, and nobody behind."""
    front = np.zeros_like(line)
    rows = np.arange(len(line), dtype=np.uint8)[:, None]
    seen = np.zeros(line.shape[1], np.uint8)
    for row, (standing, wanted) in enumerate(zip(line, chosen, strict=True)):
        front[: row + 1] |= standing * wanted * (rows[: row + 1] == seen)
        seen += wanted
    return front
