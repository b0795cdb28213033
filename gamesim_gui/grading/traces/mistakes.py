"""Naming the mistake behind a trace's first wrong line."""

from collections.abc import Sequence
from contextlib import suppress

from gamesim_gui.games.jai_alai.rules import point_worth
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.grading.traces.claims import Claim
from gamesim_gui.grading.traces.replays import Replay
from gamesim_gui.text.errors import InputError

TIES_TO_THE_LOWEST = "ties go to the lower-numbered team"


def mistaken_rules(settings: JaiAlaiSettings, furthest: int) -> dict[str, JaiAlaiSettings]:
    """Map the description of each likely wrong rule, such as `the points never double`, to its settings.

    Doubling is tried up to `furthest` points early or late.
    """
    due = settings.doubling_point
    target = settings.target
    changes: dict[str, dict[str, object]] = {"the points never double": {"double_from": 0}} if due else {}
    for shift in range(1, furthest + 1):
        for when, point in (("late", (due or settings.teams - 1) + shift), ("early", due - shift)):
            if point > 0:
                when = f"{when}, from point {point} instead of {due}" if due else f"from point {point}"
                changes[f"doubling starts {when}"] = {"double_from": point}
    changes[f"it needs more than {target} to win"] = {"target": target + 1}
    if settings.ties == "highest":
        changes["ties are played off"] = {"ties": "playoff"}
    else:
        changes["ties are not played off"] = {"ties": "highest"}
    found = {}
    for mistake, change in changes.items():
        with suppress(InputError):  # past a limit
            found[mistake] = settings.changed(**change)
    return found


def _wins(game: Sequence[Claim]) -> list[tuple[int, ...]]:
    return [claim.numbers for claim in game if claim.kind == "wins"]


def bug_in(
    games: Sequence[Sequence[Claim]], index: int, replay: Replay, right: int, settings: JaiAlaiSettings
) -> str:
    """Name a bug that no change of settings can mimic, such as scores that are not reset, or return "".

    The game at `index` is the faulty one, and its first `right` points are right.
    """
    game = games[index]
    wins = _wins(games[index])
    if right == len(replay.points):
        scores = replay.scores()
        by_lowest = sorted(range(1, settings.teams + 1), key=lambda team: (-scores.get(team, 0), team))
        return TIES_TO_THE_LOWEST if game[2 * right].numbers == tuple(by_lowest[:3]) else ""
    prints_worths = all(win[1:] == (point_worth(settings, at),) for at, win in enumerate(wins, 1))
    if len(wins) > right + 2 and prints_worths:
        return "it prints what the point added, and not the score"
    if not index or right >= len(wins) or len(wins[right]) < 2:
        return ""
    before = {win[0]: win[-1] for win in _wins(games[index - 1])}
    winner, score = wins[right]
    due = replay.points[right].score
    if not right and score == 2 and all(win[-1] % 2 == 0 for win in wins):
        return "the point count is not reset between games"
    carried = before.get(winner, 0) and score - before[winner] in (due, due + 1)
    return "scores are not reset between games" if carried else ""
