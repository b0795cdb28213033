"""Finds a trace's first wrong line, and the mistake behind it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import NamedTuple

from gamesim_gui.engine.replay import play_from
from gamesim_gui.engine.stopping import raise_if_stopped
from gamesim_gui.engine.trial import Step, Trial
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.games.jai_alai.traces.claims import Claim, read_games
from gamesim_gui.games.jai_alai.traces.replays import Point, Replay, replays_of
from gamesim_gui.report.game import Game
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError

_GAMES_TO_DIAGNOSE = 50
_FURTHEST_MISPLACED_DOUBLING = 4


@dataclass(frozen=True)
class Fault:
    line: int
    game: int
    """Its place in the trace, from 1."""
    points: int
    """How many points of the game were right."""
    expected: str
    reason: str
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
    for index, replay in enumerate(replays_of(games, settings)):
        raise_if_stopped(stop)
        choices = bytes(point.choice for point in replay.points)
        first = first or choices
        if fault := _first_fault(games[index], replay, index + 1):
            mistake = fault.mistake or _diagnose(games, index, replay, fault, settings)
            fault = replace(fault, mistake=mistake)
            return Verdict(len(games), fault, choices[: fault.points])
    return Verdict(len(games), None, first)


def checked_trial(game: Game, verdict: Verdict) -> Trial:
    """The checked game as far as it is right, with the verdict as its last step."""
    trial = play_from(game, 0, 0, verdict.fault.game if verdict.fault else 1, verdict.choices)
    steps = [step for step in trial.steps if step.made <= len(verdict.choices)]
    text = f"The trace is {verdict}"
    caption = f"The trace is right up to here, before line {verdict.fault.line}." if verdict.fault else text
    last = Step(text, steps[-1].narration._replace(caption=caption, note="", options=()), steps[-1].made)
    return replace(trial, steps=(*steps, last))


class _Problem(NamedTuple):
    """The end of a `Fault`."""

    reason: str
    mistake: str = ""
    incomplete: bool = False


def _first_fault(claims: Sequence[Claim], replay: Replay, game: int) -> Fault | None:
    """A wrong line comes before a missing score, since the game can be followed without the score."""
    missing = None
    for index in range(min(2 * len(replay.points), len(claims)) + 1):
        if problem := _problem(claims, replay, index):
            line = claims[min(index, len(claims) - 1)].line
            fault = Fault(line, game, index // 2, _expected(replay, index), *problem)
            if not fault.incomplete:
                return fault
            missing = missing or fault
    return missing


def _expected(replay: Replay, index: int) -> str:
    """Each point makes two claims, and the result is the last."""
    if index == 2 * len(replay.points):
        return f"WIN-PLACE-SHOW IS {' '.join(map(str, replay.order))}"
    point = replay.points[index // 2]
    if index % 2 == 0:
        return f"{point.holder} PLAYS {point.challenger}"
    return f"{point.winner} WINS THE POINT, GIVING HIM {point.score}"


def _problem(claims: Sequence[Claim], replay: Replay, index: int) -> _Problem | None:
    if index == len(claims):
        return _Problem("the game is cut short", incomplete=True)
    claim, (number, is_win) = claims[index], divmod(index, 2)
    if number == len(replay.points):
        return _result_problem(claim, replay)
    if claim.kind == "result":
        return _Problem("the game is not over yet")
    if (claim.kind == "wins") != is_win:
        return _Problem("no such line, in those words, comes before this one")
    return _score_problem(claim, replay, number) if is_win else _pairing_problem(claim, replay.points[number])


def _pairing_problem(claim: Claim, point: Point) -> _Problem | None:
    if set(claim.numbers) == {point.holder, point.challenger}:
        return None
    said = f"the trace has {claim.numbers[0]} PLAYS {claim.numbers[1]}"
    if 0 in claim.numbers:
        return _Problem(said, "teams are numbered from 0")
    if point.holder in claim.numbers:
        return _Problem(f"{said}, but {point.challenger} is at the head of the queue", "a wrong queue")
    return _Problem(f"{said}, but {point.holder} holds the court and {point.challenger} is next")


def _score_problem(claim: Claim, replay: Replay, number: int) -> _Problem | None:
    point, (winner, *score) = replay.points[number], claim.numbers
    if winner != point.winner:
        return _Problem(f"team {winner} is not on court")
    if not score:
        return _Problem("the score is missing", incomplete=True)
    if score == [point.score]:
        return None
    had = replay.scores(number).get(winner, 0)
    worth = f"point {number + 1} is worth {point.score - had}"
    return _Problem(f"the trace has {score[0]}, but {winner} had {had} and {worth}")


def _result_problem(claim: Claim, replay: Replay) -> _Problem | None:
    if claim.kind != "result":
        return _Problem(f"the game is over, since team {replay.order[0]} has reached the target")
    if claim.numbers == replay.order:
        return None
    scores, teams = replay.scores(), dict.fromkeys(replay.order + claim.numbers)
    standings = ", ".join(f"{team} has {scores.get(team, 0)}" for team in teams)
    return _Problem(f"the trace has {' '.join(map(str, claim.numbers))}, but {standings}")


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
    if settings.ties == "highest":
        suspects.append(("ties are played off", {"ties": "playoff"}))
    else:
        suspects.append(("ties are not played off", {"ties": "highest"}))
    for mistake, change in suspects:
        replays = replays_of(sample, settings.changed(**change))
        faults = (_first_fault(game, replay, 0) for game, replay in zip(sample, replays, strict=True))
        if all(found is None or found.incomplete for found in faults):
            return mistake
    return ""
