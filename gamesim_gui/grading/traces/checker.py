"""Finding a trace's first wrong line, and the mistake behind it."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Event
from typing import NamedTuple

from gamesim_gui.engine.model import Model, settings_of
from gamesim_gui.engine.stopping import raise_if_stopped
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.grading.trace_verdict import Fault, Verdict
from gamesim_gui.grading.traces.claims import Claim, is_worded_as_places, trace_in
from gamesim_gui.grading.traces.layout import ASSIGNMENT, TraceLine, learn_layout
from gamesim_gui.grading.traces.mistakes import TIES_TO_THE_LOWEST, bug_in, mistaken_rules
from gamesim_gui.grading.traces.replays import Point, Replay, replays_of
from gamesim_gui.grading.traces.whole import listing_fault, luck_fault
from gamesim_gui.text.errors import InputError, NoTraceError

_GAMES_TO_DIAGNOSE = 50
_FURTHEST_MISPLACED_DOUBLING = 4
_POINTS_TO_BE_SURE = 4
"""How many points must be right before an unexplained fault in a trace's first game is reported.

An earlier one may come from misreading a trace that is not in the assignment's words.
"""


def check_trace(game: Model, text: str, stop: Event | None = None) -> Verdict:
    """Replay a trace's games under the rules, and return the verdict with any first fault.

    Raise InputError if the text holds no game, or cannot be understood.
    """
    settings = settings_of(game, JaiAlaiSettings)
    lines, games = trace_in(text, settings.teams)
    if not games:
        raise NoTraceError("no game found: a trace names each point's two teams, its winner and his score")
    replays = []
    for index, replay in enumerate(replays_of(games, game)):
        raise_if_stopped(stop)
        replays.append(replay)
        if fault := _first_fault(games[index], replay, index + 1):
            mistake = fault.mistake or _diagnose(games, index, replay, fault, game)
            unclear = unclear_line(fault, games[index], replay, lines, settings.teams)
            if unclear and not _fits_whole_games(mistake, game):
                raise InputError(f"line {unclear}: it is not clear what its numbers mean")
            said = " ".join(text.splitlines()[fault.line - 1].split())
            if _counts_from_0(lines, games[0][0]):
                fault = replace(fault, reason=f"{fault.reason} (its teams count from 0, and these from 1)")
            return Verdict(len(games), replace(fault, mistake=mistake, said=said), _choices(replay))
    fault = luck_fault(games, replays, settings) or listing_fault(lines, games, settings.teams)
    return Verdict(len(games), fault, _choices(replays[0]))


def trace_obeys(game: Model, text: str) -> bool:
    _, games = trace_in(text, settings_of(game, JaiAlaiSettings).teams)
    return _all_obey(games[:_GAMES_TO_DIAGNOSE], game)


def _all_obey(games: Sequence[Sequence[Claim]], game: Model) -> bool:
    faults = (
        _first_fault(claims, replay, 0) for claims, replay in zip(games, replays_of(games, game), strict=True)
    )
    return all(found is None or found.incomplete for found in faults)


def _fits_whole_games(mistake: str, game: Model) -> bool:
    """Say whether a mistake is a consistent wrong rule, such as late doubling, and so not a misreading."""
    return mistake in (
        TIES_TO_THE_LOWEST,
        *mistaken_rules(settings_of(game, JaiAlaiSettings), _FURTHEST_MISPLACED_DOUBLING),
    )


def _counts_from_0(lines: Sequence[TraceLine], opening: Claim) -> bool:
    """Say whether a trace numbers its teams from 0, going by the `opening` claim and its printed line."""
    printed = next(line.numbers for line in lines if line.number == opening.line)
    return not set(opening.numbers) <= set(printed)


def _choices(replay: Replay) -> bytes:
    return bytes(point.choice for point in replay.points)


class _Problem(NamedTuple):
    """What is wrong with one claim. Its fields fill those of a `Fault` from `reason` on."""

    reason: str
    mistake: str = ""
    incomplete: bool = False


def _first_fault(claims: Sequence[Claim], replay: Replay, game: int) -> Fault | None:
    """Return the first fault in one game's claims, if there is one.

    A wrong line comes before a missing score, since the game can be followed without the score.
    """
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
    """Return the claim that is due at an index, in the assignment's words.

    Each point makes two claims, and the result is the last.
    """
    if index == 2 * len(replay.points):
        return f"WIN-PLACE-SHOW IS {' '.join(map(str, replay.order))}"
    point = replay.points[index // 2]
    if index % 2 == 0:
        return f"{point.holder} PLAYS {point.challenger}"
    return f"{point.winner} WINS THE POINT, GIVING HIM {point.score}"


def _problem(claims: Sequence[Claim], replay: Replay, index: int) -> _Problem | None:
    """Return what is wrong with the claim at an index, or None if it agrees with the replay."""
    if index == len(claims):
        return _Problem("the game is cut short", incomplete=True)
    claim = claims[index]
    number, is_win = divmod(index, 2)
    if number == len(replay.points):
        return _result_problem(claim, replay)
    if claim.kind == "result":
        return _Problem("the game is not over yet")
    if (claim.kind == "wins") != is_win:
        return _Problem("no such line comes before this one")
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
    point = replay.points[number]
    winner, *score = claim.numbers
    if winner != point.winner:
        return _Problem(f"team {winner} is not on court")
    if not score:
        return _Problem("the score is missing", incomplete=True)
    if score == [point.score]:
        return None
    had = replay.scores(number).get(winner, 0)
    worth = f"point {number + 1} is worth {point.score - had}"
    return _Problem(
        f"team {winner} had {had} and {worth}, so its score should be {point.score}, not {score[0]}"
    )


def _result_problem(claim: Claim, replay: Replay) -> _Problem | None:
    if claim.kind != "result":
        return _Problem(f"the game is over, since team {replay.order[0]} has reached the target")
    if claim.numbers == replay.order[: len(claim.numbers)]:
        return None
    scores = replay.scores()
    teams = dict.fromkeys(replay.order + claim.numbers)
    standings = ", ".join(f"{team} has {scores.get(team, 0)}" for team in teams)
    return _Problem(f"the trace has {' '.join(map(str, claim.numbers))}, but {standings}")


def _diagnose(games: Sequence[Sequence[Claim]], index: int, replay: Replay, fault: Fault, game: Model) -> str:
    """Name the mistake behind a fault, or return "".

    It is a known bug, such as scores that are not reset, or else a wrong rule that this game and those around
    it follow.
    """
    if fault.incomplete:
        return ""
    if slip := bug_in(games, index, replay, fault.points, settings_of(game, JaiAlaiSettings)):
        return slip
    sample = games[max(0, index - _GAMES_TO_DIAGNOSE) : index + _GAMES_TO_DIAGNOSE]
    for mistake, settings in mistaken_rules(
        settings_of(game, JaiAlaiSettings), _FURTHEST_MISPLACED_DOUBLING
    ).items():
        if _all_obey(sample, type(game)(settings)):
            return mistake
    return ""


def unclear_line(
    fault: Fault, claims: Sequence[Claim], replay: Replay, lines: Sequence[TraceLine], teams: int
) -> int | None:
    """Return the number of a line whose misreading may have caused a fault, or None if the fault is sure."""
    layout = learn_layout(lines, teams)
    is_first_game = fault.game == 1
    if layout == ASSIGNMENT:
        return None
    ending = claims[-1]
    if fault.points == len(replay.points) and ending.kind == "result" and ending.line == fault.line:
        is_clear = not is_first_game or len(ending.numbers) == 1 or is_worded_as_places(ending, lines)
        return None if is_clear else fault.line
    is_too_early = is_first_game and fault.points < (1 if fault.mistake else _POINTS_TO_BE_SURE)
    if is_too_early or not layout.is_certain:
        return fault.line
    return _missed_point(fault, claims, lines)


def _missed_point(fault: Fault, claims: Sequence[Claim], lines: Sequence[TraceLine]) -> int | None:
    """Return the number of any unfamiliar line skipped just before a fault, as it may report a point."""
    last_read = max((claim.line for claim in claims if claim.line < fault.line), default=fault.line)
    usual = {line.shape for line in lines if line.number <= last_read}
    passed_over = (line for line in lines if last_read < line.number < fault.line)
    return next(
        (line.number for line in passed_over if line.shape not in usual and len(line.numbers) > 1), None
    )
