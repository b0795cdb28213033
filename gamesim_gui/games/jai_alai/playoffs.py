"""In fronton-style playoffs only the tied teams play, in their queue order."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask, take
from gamesim_gui.engine.rules.phases import Exits, Handover, Which
from gamesim_gui.games.jai_alai.court import leader, to_the_front
from gamesim_gui.games.jai_alai.rules import Judge, Placing, Rally, point_worth
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings

_SCORES = 17
"""How many scores the table of playoffs covers: from 0 to a doubled point past the highest target."""


class Procedure(NamedTuple):
    """How a playoff goes: for a number of points, or else until a team reaches a score."""

    tied: int
    worth: int
    points: int = 0
    score: int = 0
    in_pairs: bool = False


def procedure(tied: int, score: int, worth: int, target: int) -> Procedure:
    """Return the fronton-style playoff among so many teams tied on a score."""
    if tied == 2 or score + worth >= target:
        return Procedure(tied, worth, points=1)
    if tied == 3:
        return Procedure(tied, worth, points=2)
    if tied % 2 == 0:
        return Procedure(tied, worth, points=tied // 2, in_pairs=True)
    return Procedure(tied, worth, score=min(score + tied - 1, target))


class Playoff(Rally[Placing]):
    """In a playoff the winner stays on. The last winner takes the position, and the rest go by score."""

    def __init__(self, judge: Judge, procedure: Procedure, placed: int) -> None:
        super().__init__(judge)
        self.procedure = procedure
        self.placed = placed
        self.order = judge.court.teams - procedure.tied

    def worth(self, step: int) -> int:
        return self.procedure.worth

    def advance(self, state: Placing, step: int, choices: Array) -> Placing:
        return state._replace(line=self.play_point(state.line, step, choices))

    def over(self, state: Placing, step: int) -> Mask | bool:
        if self.procedure.points:
            return step == self.procedure.points
        return self.court.has_reached(state.line[0], self.procedure.score)

    def close(self, state: Placing, steps: Array) -> Exits:
        return self.judge.settle(self.judge.place(state, state.line[0], state.line[1:]), self.placed + 1)


class PairedPlayoff(Playoff):
    """A playoff in which neighbours play one point each. The losers drop out, and the winners tie again."""

    winner_stays = False

    def advance(self, state: Placing, step: int, choices: Array) -> Placing:
        line = self.play_point(state.line, step, choices)
        winner = line[:1]
        waiting = line[1:-1]
        return state._replace(line=np.concatenate([waiting, winner]))

    def close(self, state: Placing, steps: Array) -> Exits:
        return self.judge.settle(state, self.placed)


class PlayoffJudge(Judge):
    """A judge who sends each tie for place or show to its playoff."""

    def __init__(self, settings: JaiAlaiSettings) -> None:
        super().__init__(settings)
        # Every tie is looked up in a table, since each procedure is played by many games at once.
        ties = product(range(2, settings.teams), range(_SCORES), (1, 2))
        of_tie = [procedure(*tie, settings.target) for tie in ties]
        distinct = {found: index for index, found in enumerate(dict.fromkeys(of_tie))}
        self._procedure_of_tie = np.array([distinct[found] for found in of_tie], np.uint8)
        self._playoffs = {
            placed: [
                (PairedPlayoff if found.in_pairs else Playoff)(self, found, placed) for found in distinct
            ]
            for placed in (1, 2)
        }

    def give_next_place(self, game: Placing, placed: int, which: Which) -> Exits:
        level = self.court.level_with(game.line, leader(game.line))
        tied = level.sum(axis=0, dtype=np.uint8)
        contested, clear = np.flatnonzero(tied > 1), np.flatnonzero(tied == 1)
        if len(contested):
            ties = take(game, contested)
            ties = ties._replace(line=to_the_front(ties.line, level.take(contested, axis=1)))
            yield from self._call_playoffs(ties, tied.take(contested), placed, _among(which, contested))
            game = take(game, clear)
            which = _among(which, clear)
        if len(clear):
            yield from super().give_next_place(game, placed, which)

    def _call_playoffs(self, game: Placing, tied: Array, placed: int, which: Array) -> Iterator[Handover]:
        """Hand each tied game over to its playoff.

        Every point of a playoff adds what the game's next point would have been worth.
        """
        score = self.court.score(game.line[0])
        worth = point_worth(self.settings, game.points + 1)
        procedures = self._procedure_of_tie.take(((tied - 2) * _SCORES + score) * np.intp(2) + worth - 1)
        for index in np.flatnonzero(np.bincount(procedures)).tolist():
            playoff = self._playoffs[placed][index]
            alike = np.flatnonzero(procedures == index)
            state = take(game._replace(line=game.line[: playoff.procedure.tied]), alike)
            yield Handover(which.take(alike), playoff, state)


def _among(which: Which, places: Array) -> Array:
    """Convert indices within the subset of games `which` into indices among all the games."""
    return places if isinstance(which, slice) else which.take(places)
