"""Replays a trace under the rules, on the trace's own point winners, and finds its first wrong line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.engine import words
from gamesim_gui.engine.arrays import Array, Mask
from gamesim_gui.engine.errors import InputError, check
from gamesim_gui.engine.game import Game
from gamesim_gui.engine.play import Listener, Move, play
from gamesim_gui.engine.rules import Batch
from gamesim_gui.engine.script import Ragged, collate, scripted
from gamesim_gui.engine.trial import Step, Trial, play_from
from gamesim_gui.games.jai_alai.court import Court
from gamesim_gui.games.jai_alai.narration import points_of
from gamesim_gui.games.jai_alai.rules import jai_alai_rules, trifectas
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.games.jai_alai.trace import Claim, read_games

_GAMES_AT_ONCE = 1024
_GAMES_TO_DIAGNOSE = 50
_FURTHEST_MISPLACED_DOUBLING = 4


class Point(NamedTuple):
    holder: int
    challenger: int
    winner: int
    score: int
    choice: int


class Replay(NamedTuple):
    """A game as the rules play it. Where the trace names no winner on court, the holder wins."""

    points: list[Point]
    order: tuple[int, ...]

    def scores(self, points: int | None = None) -> dict[int, int]:
        return {point.winner: point.score for point in self.points[:points]}


@dataclass(frozen=True)
class Fault:
    line: int
    game: int
    """Its place in the trace, from 1."""
    expected: str
    reason: str
    points: int
    """How many points of the game were right."""
    mistake: str = ""
    """A known mistake that explains it."""
    incomplete: bool = False
    """Something is missing, rather than wrong."""


@dataclass(frozen=True)
class Verdict:
    games: int
    fault: Fault | None
    choices: bytes
    """Of the faulty game, or else the first, as far as it is right."""

    def __str__(self) -> str:
        if (fault := self.fault) is None:
            return f"legal ({words.counted(self.games, 'game')})"
        game = f" (game {fault.game:,} of {self.games:,})" if self.games > 1 else ""
        mistake = f" Likely mistake: {fault.mistake}." if fault.mistake else ""
        kind = "incomplete" if fault.incomplete else "wrong"
        return f"{kind} at line {fault.line}{game}: expected {fault.expected}; {fault.reason}.{mistake}"


def check_trace(text: str, settings: JaiAlaiSettings, stop: Event | None = None) -> Verdict:
    """Raises InputError if the text holds no game."""
    games = read_games(text, settings.teams)
    if not games:
        raise InputError(
            "no game found: a trace has lines like '1 PLAYS 2' and '1 WINS THE POINT, GIVING HIM 1'"
        )
    first = b""
    for index, replay in enumerate(_replays(games, settings)):
        check(stop)
        choices = bytes(point.choice for point in replay.points)
        first = first or choices
        if fault := _first_fault(games[index], replay, index + 1):
            mistake = fault.mistake or _diagnose(games, index, replay, fault, settings)
            fault = replace(fault, mistake=mistake)
            return Verdict(len(games), fault, choices[: fault.points])
    return Verdict(len(games), None, first)


def checked_trial(game: Game[Any], verdict: Verdict) -> Trial:
    """The checked game as far as it is right, with the verdict as its last step."""
    trial = play_from(game, 0, 0, verdict.fault.game if verdict.fault else 1, verdict.choices)
    steps = [step for step in trial.steps if step.made <= len(verdict.choices)]
    text = f"The trace is {verdict}"
    last = Step(text, steps[-1].picture._replace(caption=text, note="", options=()), steps[-1].made)
    return replace(trial, steps=(*steps, last))


def _replays(games: Sequence[Sequence[Claim]], settings: JaiAlaiSettings) -> Iterator[Replay]:
    for first in range(0, len(games), _GAMES_AT_ONCE):
        yield from _replay_together(games[first : first + _GAMES_AT_ONCE], settings)


def _replay_together(games: Sequence[Sequence[Claim]], settings: JaiAlaiSettings) -> Iterator[Replay]:
    winners = [[min(claim.numbers[0], 255) for claim in game if claim.kind == "wins"] for game in games]
    edges = np.cumsum([0, *map(len, winners)])
    next_winner = scripted(Ragged(np.array([team for game in winners for team in game], np.uint8), edges))
    court, heard = Court(settings), []

    def choose(batch: Batch, playing: Mask) -> Array:
        return np.asarray(next_winner(batch, playing) == court.team(batch.state[0][1]) + 1, np.uint8)

    def hear(move: Move) -> None:
        heard.append((move.trials, np.column_stack([*points_of(move), move.choices])))

    outcomes = play(jai_alai_rules(settings), len(games), choose, Listener(range(len(games)), hear))
    points, orders = collate(heard, len(games)), trifectas(settings.teams)
    for game, cell in enumerate(outcomes[:, 0].tolist()):
        yield Replay([Point(*point) for point in points.of(game).tolist()], orders[cell])


def _first_fault(claims: Sequence[Claim], replay: Replay, game: int) -> Fault | None:
    """A wrong line comes before a missing score, since the game can be followed without the score."""
    missing = None
    for index in range(2 * len(replay.points) + 1):
        number = index // 2
        if index == len(claims):
            expected = _expected(replay, index)[1]
            return missing or Fault(
                claims[-1].line, game, expected, "the game is cut short", number, incomplete=True
            )
        claim = claims[index]
        if not (problem := _problem(claim, replay, index)):
            continue
        fault = Fault(
            claim.line,
            game,
            _expected(replay, index)[1],
            problem[0],
            number,
            problem[1],
            problem == _NO_SCORE,
        )
        if not fault.incomplete:
            return fault
        missing = missing or fault
    return missing


_NO_SCORE = ("the score is missing", "")


def _expected(replay: Replay, index: int) -> tuple[str, str]:
    """The kind and the words of a game's claim."""
    if index == 2 * len(replay.points):
        return "result", f"WIN-PLACE-SHOW IS {' '.join(map(str, replay.order))}"
    point = replay.points[index // 2]
    if index % 2 == 0:
        return "plays", f"{point.holder} PLAYS {point.challenger}"
    return "wins", f"{point.winner} WINS THE POINT, GIVING HIM {point.score}"


def _problem(claim: Claim, replay: Replay, index: int) -> tuple[str, str] | None:
    """Why a claim is wrong, and the mistake behind it if that is plain."""
    kind, number = _expected(replay, index)[0], index // 2
    if kind == "result":
        if claim.kind != kind:
            return f"the game is over, since team {replay.order[0]} has reached the target", ""
        if claim.numbers == replay.order:
            return None
        scores = ", ".join(
            f"{team} has {replay.scores().get(team, 0)}"
            for team in dict.fromkeys(replay.order + claim.numbers)
        )
        return f"the trace has {' '.join(map(str, claim.numbers))}, but {scores}", ""
    point = replay.points[number]
    if claim.kind != kind:
        return (
            "the game is not over yet" if claim.kind == "result" else "a line is missing before this one"
        ), ""
    if kind == "plays":
        if set(claim.numbers) == {point.holder, point.challenger}:
            return None
        said = f"the trace has {claim.numbers[0]} PLAYS {claim.numbers[1]}"
        if number and point.holder in claim.numbers:
            return f"{said}, but {point.challenger} is at the head of the queue", "a wrong queue"
        return f"{said}, but {point.holder} holds the court and {point.challenger} is next", ""
    if claim.numbers[0] != point.winner:
        return f"team {claim.numbers[0]} is not on court", ""
    if len(claim.numbers) == 1:
        return _NO_SCORE
    if claim.numbers[1] == point.score:
        return None
    had = replay.scores(number).get(point.winner, 0)
    worth = f"point {number + 1} is worth {point.score - had}"
    return f"the trace has {claim.numbers[1]}, but {point.winner} had {had} and {worth}", ""


def _diagnose(
    games: Sequence[Sequence[Claim]], index: int, replay: Replay, fault: Fault, settings: JaiAlaiSettings
) -> str:
    """A mistaken rule under which this game and the next few are right."""
    if fault.incomplete:
        return ""
    if fault.points == len(replay.points):
        scores = replay.scores()
        by_lowest = sorted(range(1, settings.teams + 1), key=lambda team: (-scores.get(team, 0), team))
        if games[index][2 * fault.points].numbers == tuple(by_lowest[:3]):
            return "ties go to the lower-numbered team"
    due, sample = settings.doubling_point, games[index : index + _GAMES_TO_DIAGNOSE]
    suspects: list[tuple[str, dict[str, object]]] = [("the points never double", {"double_from": 0})]
    for shift in range(1, _FURTHEST_MISPLACED_DOUBLING + 1):
        for when, point in (("late", (due or settings.teams - 1) + shift), ("early", due - shift)):
            if 0 < point <= 200:
                when = f"{when}, from point {point} instead of {due}" if due else f"from point {point}"
                suspects.append((f"doubling starts {when}", {"double_from": point}))
    other_ties = (
        ("ties are played off", "playoff")
        if settings.ties == "highest"
        else ("ties are not played off", "highest")
    )
    suspects.append((other_ties[0], {"ties": other_ties[1]}))
    for mistake, change in suspects:
        replays = _replays(sample, settings.changed(**change))
        faults = (_first_fault(game, replay, 0) for game, replay in zip(sample, replays, strict=True))
        if all(found is None or found.incomplete for found in faults):
            return mistake
    return ""
