"""How teams and scores are held in arrays, so that `rules.py` can speak of them by name."""

from functools import cache
from itertools import permutations
from typing import TypeAlias

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask

PLACES = ("WIN", "PLACE", "SHOW")

Standing: TypeAlias = Array
"""A team and its score in one byte, (score + 1) × teams + team. The greater ranks higher, and 0 is nobody."""
Line: TypeAlias = Array
"""Rows of standings: the team that holds the court, its challenger, and then the queue."""
Podium: TypeAlias = Array
"""The teams placed so far, as the digits of a number in base `teams`."""


def trifectas(teams: int) -> list[tuple[int, ...]]:
    """In the order of the tally's cells, with teams from 1."""
    return list(permutations(range(1, teams + 1), len(PLACES)))


class Court:
    """Teams count from 0 here."""

    def __init__(self, teams: int) -> None:
        self.teams = teams

    def first_line(self) -> Line:
        return np.arange(self.teams, 2 * self.teams, dtype=np.uint8)[:, None]

    def team(self, standing: Standing) -> Array:
        # numpy divides far faster than it takes a remainder.
        return np.asarray(standing - standing // self.teams * self.teams)

    def score(self, standing: Standing) -> Array:
        return np.asarray(standing // self.teams - 1)

    def plus(self, standing: Standing, points: int) -> Standing:
        return standing + np.uint8(points * self.teams)

    def has_reached(self, standing: Standing, score: int) -> Mask:
        return standing >= (score + 1) * self.teams

    def level_with(self, line: Line, best: Standing) -> Mask:
        """The teams that have the best score."""
        return np.asarray(line >= best - self.team(best))

    def pairing(self, line: Line) -> Array:
        """A number for each holder and challenger."""
        return np.asarray(self.team(line[0]) * self.teams + self.team(line[1]))

    def podium_with(self, podium: Podium | int, standing: Standing) -> Podium:
        return np.asarray(podium * self.teams + self.team(standing), np.uint16)

    def trifecta_cell(self, podium: Podium) -> Array:
        return np.asarray(_cell_of_podium(self.teams).take(podium))

    def length_cell(self, points: Array) -> Array:
        """Return each game's cell among the lengths, where a game of one point comes first."""
        return points - 1


@cache
def _cell_of_podium(teams: int) -> Array:
    podiums = (np.array(trifectas(teams)) - 1) @ [teams**2, teams, 1]
    cells = np.zeros(teams**3, np.uint16)
    cells[podiums] = range(len(podiums))
    return cells


def swapped_where(swap: Array, one: Standing, other: Standing) -> tuple[Standing, Standing]:
    """XOR with their difference exchanges the two, with no branch for the processor to mispredict."""
    difference = (one ^ other) * swap
    return one ^ difference, other ^ difference


def line_up(first: Standing, middle: Line, last: Standing) -> Line:
    return np.concatenate([first[None], middle, last[None]])


def leader(line: Line) -> Standing:
    """The best score and, among equals, the highest-numbered team."""
    return np.asarray(line.max(axis=0))


def without(line: Line, standing: Standing) -> Line:
    """Its place in the line is left to nobody."""
    return np.asarray(line * (line != standing))


def to_the_front(line: Line, chosen: Mask) -> Line:
    """The chosen teams of each game at the front of its line, in their queue order."""
    front = np.zeros_like(line)
    rows = np.arange(len(line), dtype=np.uint8)[:, None]
    seen = np.zeros(line.shape[1], np.uint8)
    for row, (standing, wanted) in enumerate(zip(line, chosen, strict=True)):
        front[: row + 1] |= standing * wanted * (rows[: row + 1] == seen)
        seen += wanted
    return front
