"""A game of jai-alai told point by point, in the words of the assignment."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.engine.rules.play import Move, Outcomes
from gamesim_gui.engine.trial import Narration, Narrator
from gamesim_gui.games.jai_alai.bets import Teams
from gamesim_gui.games.jai_alai.court import PLACES, Court, trifectas
from gamesim_gui.games.jai_alai.playoffs import Playoff
from gamesim_gui.games.jai_alai.prices import Slip
from gamesim_gui.games.jai_alai.rules import Rally, point_worth
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.text import words


class CourtScene(NamedTuple):
    """One moment of a game: who is on court, the queue, the scores and the podium. Teams count from 1."""

    on_court: tuple[int, ...]
    """The teams on the left and on the right. There are none between phases or after the game."""
    queue: tuple[int, ...]
    scores: tuple[int, ...]
    podium: tuple[int, ...]
    banner: str
    winner: int
    """The team that won the last point, or 0 before a phase's first point."""
    gained: int


def opening_scene(settings: JaiAlaiSettings) -> CourtScene:
    court = Court(settings.teams)
    line = tuple((court.team(court.first_line()) + 1).ravel().tolist())
    return CourtScene(
        line[:2], line[2:], (0,) * settings.teams, (), f"Point 1: worth {point_worth(settings, 1)}", 0, 0
    )


class Points(NamedTuple):
    """The two teams, the winner and the score of one point in each of several games. Teams count from 1."""

    holder: Array
    challenger: Array
    winner: Array
    score: Array


def points_of(move: Move) -> Points:
    assert isinstance(move.phase, Rally)
    court = move.phase.court
    winner = move.after.line[0 if move.phase.winner_stays else -1]
    holder, challenger = court.team(move.before.line[:2]) + 1
    return Points(holder, challenger, court.team(winner) + 1, court.score(winner))


def _with_slip(caption: str, slip: Slip, finish: Teams, odds: Floats | None = None) -> str:
    """Add to a caption what a slip wins on a finish. With `odds`, a missing payoff is the usual one."""
    if not slip.stakes:
        return caption
    subject = f"{caption} Your {words.money(slip.cost)} slip"
    payoffs = dict(zip(slip.stakes, slip.prices.filled_in(odds).posted.tolist(), strict=True))
    winners = slip.winners(finish)
    unknown = [bet for bet in winners if math.isnan(payoffs[bet])]
    paid = sum(slip.stakes[bet] * payoffs[bet] for bet in winners if bet not in unknown)
    if not unknown:
        assumed = "" if all(map(slip.payoffs.get, winners)) else ", at the assumed payoff"
        return f"{subject} pays {words.money(paid) if winners else 'nothing'}{assumed}."
    bets = unknown[0] if len(unknown) == 1 else words.counted(len(unknown), "bet")
    if paid:
        return f"{subject} pays {words.money(paid)}, and more for {bets} (no payoff posted)."
    return f"{subject} is a winner, with {bets} (no payoff posted)."


class JaiAlaiNarrator(Narrator):
    """A narrator of games point by point. It follows who is on which side, which the rules ignore."""

    def __init__(self, settings: JaiAlaiSettings, slip: Slip, numbers: range) -> None:
        self._settings = settings
        self._slip = slip
        self._court = Court(settings.teams)
        self._numbers = numbers
        self._trifectas = np.array(trifectas(settings.teams))
        self._holder_on_left = np.ones(len(numbers), np.bool_)
        self._scores = np.zeros((len(numbers), settings.teams), np.uint8)
        self._line = np.zeros((len(numbers), settings.teams), np.uint8)
        self._podium = np.zeros((len(numbers), len(PLACES)), np.uint8)
        self._last: tuple[Rally[Any], int] | None = None
        self._winner = np.zeros(len(numbers), np.uint8)
        self._gained = np.zeros(len(numbers), np.uint8)
        self._points = np.zeros(len(numbers), np.int16)
        self._over = np.zeros(len(numbers), np.bool_)

    def announce(self, move: Move) -> Sequence[str]:
        self._follow(move, move.before.line, move.step)
        self._holder_on_left[move.trials] = True
        self._winner[move.trials] = 0
        if not isinstance(move.phase, Playoff):
            return super().announce(move)
        placed = move.phase.placed
        teams = self._court.teams
        self._podium[move.trials, :placed] = (
            move.before.podium[:, None] // teams ** np.arange(placed)[::-1] % teams + 1
        )
        tied = (self._court.team(move.before.line) + 1).T.tolist()
        return [f"PLAYOFF FOR {PLACES[placed]}: {' '.join(map(str, teams))}" for teams in tied]

    def tell(self, move: Move) -> Sequence[str]:
        assert isinstance(move.phase, Rally)
        points = points_of(move)
        on_left = self._holder_on_left[move.trials]
        left = np.where(on_left, points.holder, points.challenger)
        right = np.where(on_left, points.challenger, points.holder)
        if move.phase.winner_stays:
            self._holder_on_left[move.trials] = points.winner == left
        self._scores[move.trials, points.winner - 1] = points.score
        self._winner[move.trials] = points.winner
        self._gained[move.trials] = move.phase.worth(move.step)
        self._points[move.trials] += 1
        self._follow(move, move.after.line, move.step + 1)
        self._over[move.trials] = move.phase.over(move.after, move.step + 1)
        facts = zip(left.tolist(), right.tolist(), points.winner.tolist(), points.score.tolist(), strict=True)
        return [
            f"{a} PLAYS {b}\n{winner} WINS THE POINT, GIVING HIM {score}" for a, b, winner, score in facts
        ]

    def _follow(self, move: Move, line: Array, step: int) -> None:
        """Record the phase, the step and the order of the teams in line, for the games in a move."""
        assert isinstance(move.phase, Rally)
        self._last = (move.phase, step)
        self._over[move.trials] = False
        self._line[move.trials, : len(line)] = (self._court.team(line) + 1).T
        self._line[move.trials, len(line) :] = 0

    def conclude(self, outcomes: Outcomes) -> Sequence[str]:
        self._podium[:] = self._trifectas[outcomes[:, 0]]
        self._last = None
        return [f"WIN-PLACE-SHOW IS {win} {place} {show}" for win, place, show in self._podium.tolist()]

    def _called(self, team: int, prefix: str = "") -> str:
        """Return what to call a team, such as `Ann (3)`, or `prefix` and its number if it has no name."""
        name = self._settings.name_of(team)
        return f"{name} ({team})" if name else f"{prefix}{team}"

    def _listed(self, teams: Teams) -> str:
        if self._settings.names:
            return words.listed([self._called(team, "team ") for team in teams])
        return f"teams {words.listed(teams)}"

    def narration(self, trial: int) -> Narration:
        game = f"Game {self._numbers[trial]:,}"
        points = int(self._points[trial])
        line = tuple(filter(None, self._line[trial].tolist()))
        podium = tuple(filter(None, self._podium[trial].tolist()))
        scores = tuple(self._scores[trial].tolist())
        winner = int(self._winner[trial])
        gained = int(self._gained[trial]) if winner else 0
        scorer = self._called(winner, "team ")
        caption = f"{game}, point {points}: {scorer} wins it, for a score of {scores[winner - 1]}."
        if self._last is None:
            win, place, show = (self._called(team, "team ") for team in podium)
            finish = f"{game}: {win} wins, {place} is second and {show} third."
            tell = partial(_with_slip, finish, self._slip, podium)
            scene = CourtScene((), line, scores, podium, "Game over", winner, gained)
            return Narration(scene, tell(), f"+{gained}", with_odds=tell if self._slip.stakes else None)
        if self._over[trial]:
            return Narration(
                CourtScene((), line, scores, podium, "Tied", winner, gained), caption, f"+{gained}"
            )

        phase, step = self._last
        playoff = f"Playoff for {PLACES[phase.placed].lower()}" if isinstance(phase, Playoff) else ""
        if not winner:
            opening = (
                f"{self._listed(line)} are tied, and play off" if playoff else f"{self._listed((1, 2))} start"
            )
            caption = f"{game}: {opening}."
        sides = (0, 1) if self._holder_on_left[trial] else (1, 0)
        stage = playoff or f"Point {points + 1}"
        banner = f"{stage}: worth {phase.worth(step)}"
        scene = CourtScene((line[sides[0]], line[sides[1]]), line[2:], scores, podium, banner, winner, gained)
        options = tuple((f"{line[choice]} wins", choice) for choice in sides)
        if winner:
            return Narration(scene, caption, f"+{gained}", options)
        return Narration(scene, caption, "" if playoff else game, options)
