"""The rules of jai-alai: the winner stays on until a team reaches the target, and then ties are settled."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple, TypeAlias

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask, S, take
from gamesim_gui.engine.chances import Chances
from gamesim_gui.engine.rules import ALL, Ending, Handover, Phase, Rules, Which
from gamesim_gui.games.jai_alai.court import Court, Line, Standing
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings

PLACES = ("WIN", "PLACE", "SHOW")
Exits: TypeAlias = Iterator[Ending | Handover]


class Playing(NamedTuple):
    line: Line


class Placing(NamedTuple):
    """A game that has been won, with places still to give."""

    line: Line
    podium: Array
    """The teams placed so far, as the digits of a number in base `teams`."""
    points: Array
    """How long the game lasted."""


def jai_alai_rules(settings: JaiAlaiSettings) -> Rules:
    """A game marks its trifecta, and then its length in points before any playoff."""
    judge = Judge(settings)
    measures = (len(trifectas(settings.teams)), most_points(settings))
    return Rules(MainGame(judge), Playing(judge.court.first_line()), measures)


def trifectas(teams: int) -> list[tuple[int, ...]]:
    """In the order of the tally's cells, with teams from 1."""
    return list(permutations(range(1, teams + 1), len(PLACES)))


def most_points(settings: JaiAlaiSettings) -> int:
    return settings.teams * (settings.target - 1) + 1


class Rally(Phase[S]):
    """A phase made of points between the first two teams in the line."""

    winner_stays = True
    """If not, he joins the back of the line."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.court = judge.court

    def chances(self, state: S, step: int) -> Chances:
        return self.court.chances(state[0])

    def worth(self, step: int) -> int:
        return int(self.court.worth(step + 1))


class MainGame(Rally[Playing]):
    def advance(self, state: Playing, step: int, choices: Array) -> Playing:
        return Playing(self.court.play_point(state.line, choices, self.worth(step)))

    def over(self, state: Playing, step: int) -> Mask:
        return self.court.has_reached(state.line[0], self.court.target)

    def close(self, state: Playing, steps: Array) -> Exits:
        winner = self.court.team(state.line[0]).astype(np.uint16)
        return self.judge.settle(Placing(state.line[1:], winner, steps), placed=1)


class Procedure(NamedTuple):
    """How a playoff goes. It lasts a number of points, or else until a team reaches a score."""

    tied: int
    worth: int
    points: int = 0
    score: int = 0
    in_pairs: bool = False


def procedure(tied: int, score: int, worth: int, target: int) -> Procedure:
    """The fronton-style playoff among so many teams tied on a score."""
    if tied == 2 or score + worth >= target:
        return Procedure(tied, worth, points=1)
    if tied == 3:
        return Procedure(tied, worth, points=2)
    if tied % 2 == 0:
        return Procedure(tied, worth, points=tied // 2, in_pairs=True)
    return Procedure(tied, worth, score=min(score + tied - 1, target))


class Playoff(Rally[Placing]):
    """The winner stays on. The last winner takes the position, and the rest go by score."""

    def __init__(self, judge: Judge, procedure: Procedure, placed: int) -> None:
        super().__init__(judge)
        self.procedure = procedure
        self.placed = placed
        self.order = judge.court.teams - procedure.tied

    def worth(self, step: int) -> int:
        return self.procedure.worth

    def advance(self, state: Placing, step: int, choices: Array) -> Placing:
        return state._replace(line=self.court.play_point(state.line, choices, self.worth(step)))

    def over(self, state: Placing, step: int) -> Mask | bool:
        if self.procedure.points:
            return step == self.procedure.points
        return self.court.has_reached(state.line[0], self.procedure.score)

    def close(self, state: Placing, steps: Array) -> Exits:
        return self.judge.settle(self.judge.place(state, state.line[0], state.line[1:]), self.placed + 1)


class PairedPlayoff(Playoff):
    """Neighbours play one point each. The losers drop out, and the winners are tied again."""

    winner_stays = False

    def advance(self, state: Placing, step: int, choices: Array) -> Placing:
        line = super().advance(state, step, choices).line
        return state._replace(line=np.concatenate([line[1:-1], line[:1]]))

    def close(self, state: Placing, steps: Array) -> Exits:
        return self.judge.settle(state, self.placed)


class Judge:
    """Gives place and show."""

    def __init__(self, settings: JaiAlaiSettings) -> None:
        self.court = Court(settings)
        teams = settings.teams
        podiums = (np.array(trifectas(teams)) - 1) @ [teams**2, teams, 1]
        self._cell_of_podium = np.zeros(teams**3, np.uint16)
        self._cell_of_podium[podiums] = range(len(podiums))
        self._cell_before_lengths = len(podiums) - 1

        # Every tie is looked up in a table, since each procedure is played by many games at once.
        self._playoffs: dict[int, list[Playoff]] = {}
        if settings.ties == "playoff":
            ties = product(range(2, teams), range(_SCORES), (1, 2))
            of_tie = [procedure(*tie, settings.target) for tie in ties]
            distinct = {found: index for index, found in enumerate(dict.fromkeys(of_tie))}
            self._procedure_of_tie = np.array([distinct[found] for found in of_tie], np.uint8)
            for placed in (1, 2):
                self._playoffs[placed] = [
                    (PairedPlayoff if found.in_pairs else Playoff)(self, found, placed) for found in distinct
                ]

    def place(self, game: Placing, standing: Standing, others: Line) -> Placing:
        return Placing(others, game.podium * self.court.teams + self.court.team(standing), game.points)

    def settle(self, game: Placing, placed: int, which: Which = ALL) -> Exits:
        """Give the remaining places by score. A tie goes to the higher-numbered team, or to a playoff."""
        if placed == len(PLACES):
            yield Ending(
                which, (self._cell_of_podium.take(game.podium), game.points + self._cell_before_lengths)
            )
            return
        best = game.line.max(axis=0)
        if self._playoffs and len(game.line) > 1:
            level = game.line >= best - self.court.team(best)
            tied = level.sum(axis=0, dtype=np.uint8)
            contested, clear = np.flatnonzero(tied > 1), np.flatnonzero(tied == 1)
            if len(contested):
                line = _bring_forward(game.line.take(contested, axis=1), level.take(contested, axis=1))
                ties = Placing(line, game.podium.take(contested), game.points.take(contested))
                yield from self._call_playoffs(ties, tied.take(contested), placed, _among(which, contested))
                game, best, which = take(game, clear), best.take(clear), _among(which, clear)
        if len(best):
            yield from self.settle(self.place(game, best, game.line * (game.line != best)), placed + 1, which)

    def _call_playoffs(self, game: Placing, tied: Array, placed: int, which: Array) -> Iterator[Handover]:
        """Every point of a playoff adds what the game's next point would have been worth."""
        worth = self.court.worth(game.points + 1)
        procedures = self._procedure_of_tie.take(
            ((tied - 2) * _SCORES + self.court.score(game.line[0])) * np.intp(2) + worth - 1
        )
        for index in np.flatnonzero(np.bincount(procedures)).tolist():
            playoff, alike = self._playoffs[placed][index], np.flatnonzero(procedures == index)
            state = take(game._replace(line=game.line[: playoff.procedure.tied]), alike)
            yield Handover(which.take(alike), playoff, state)


_SCORES = 17
"""From 0 to a doubled point past the highest target."""


def _among(which: Which, places: Array) -> Array:
    return places if isinstance(which, slice) else which.take(places)


def _bring_forward(line: Line, chosen: Mask) -> Line:
    """The chosen teams of each game at the front of its line, in their queue order."""
    front = np.zeros_like(line)
    rows = np.arange(len(line), dtype=np.uint8)[:, None]
    seen = np.zeros(line.shape[1], np.uint8)
    for row, (standing, wanted) in enumerate(zip(line, chosen, strict=True)):
        front[: row + 1] |= standing * wanted * (rows[: row + 1] == seen)
        seen += wanted
    return front
