"""A trace's games played under the rules, on the trace's own point winners."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask, join, join_arrays
from gamesim_gui.engine.model import Model, settings_of
from gamesim_gui.engine.rules.phases import Batch
from gamesim_gui.engine.rules.play import Listener, Move, play
from gamesim_gui.engine.rules.scripted import Ragged, collate, scripted
from gamesim_gui.games.jai_alai.court import Court, trifectas
from gamesim_gui.games.jai_alai.narration import points_of
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.grading.traces.claims import Claim

_GAMES_AT_ONCE = 1024


class Point(NamedTuple):
    holder: int
    challenger: int
    winner: int
    score: int
    choice: int


class Replay(NamedTuple):
    """The points and the order of finish that the rules give for a trace's point winners.

    Where the trace's winner is not on court, the team that holds the court wins.
    """

    points: list[Point]
    order: tuple[int, ...]

    def scores(self, points: int | None = None) -> dict[int, int]:
        """Return the score of each team that has won a point, after so many points or at the end."""
        return {point.winner: point.score for point in self.points[:points]}


def replays_of(games: Sequence[Sequence[Claim]], played: Model) -> Iterator[Replay]:
    for first in range(0, len(games), _GAMES_AT_ONCE):
        yield from _replay_together(games[first : first + _GAMES_AT_ONCE], played)


def _replay_together(games: Sequence[Sequence[Claim]], played: Model) -> Iterator[Replay]:
    winners = [[min(claim.numbers[0], 255) for claim in game if claim.kind == "wins"] for game in games]
    edges = np.cumsum([0, *map(len, winners)])
    next_winner = scripted(Ragged(np.array([team for game in winners for team in game], np.uint8), edges))
    teams = settings_of(played, JaiAlaiSettings).teams
    court = Court(teams)
    moves: list[Move] = []

    def choose(batch: Batch, playing: Mask) -> Array:
        return np.asarray(next_winner(batch, playing) == court.team(batch.state[0][1]) + 1, np.uint8)

    outcomes = play(played.rules[0], len(games), choose, Listener(range(len(games)), moves.append))
    joined = (_as_one(list(alike)) for _, alike in groupby(moves, _phase_and_shapes))
    points = collate(
        ((move.trials, np.column_stack([*points_of(move), move.choices])) for move in joined), len(games)
    )
    orders = trifectas(teams)
    for game, cell in enumerate(outcomes[:, 0].tolist()):
        yield Replay(list(map(Point._make, points.of(game).tolist())), orders[cell])


def _phase_and_shapes(move: Move) -> object:
    return move.phase, [field.shape[:-1] for field in (*move.before, *move.after)]


def _as_one(moves: Sequence[Move]) -> Move:
    """Join moves of one phase and shape, since reading a few games' points costs as much as reading many."""
    phases, steps, trials, before, choices, after = zip(*moves, strict=True)
    return Move(phases[0], steps[0], join_arrays(trials), join(before), join_arrays(choices), join(after))
