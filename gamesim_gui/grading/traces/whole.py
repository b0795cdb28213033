"""Faults that no one game shows: in the luck of all the games, or in their listing."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from gamesim_gui.analysis.stats import binomial_surprise
from gamesim_gui.games.jai_alai.bets import dashed
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.grading.trace_verdict import Fault
from gamesim_gui.grading.traces.claims import Claim
from gamesim_gui.grading.traces.layout import TraceLine
from gamesim_gui.grading.traces.replays import Point, Replay
from gamesim_gui.text import words

_PLAINLY = 1e-5
"""The p-value below which a trace's point winners are called not random.

It is far below the usual level, lest a legal trace be called wrong.
"""
_HEADING = re.compile(r"(better\W{1,3}than|above)\W{1,3}average")


def luck_fault(
    games: Sequence[Sequence[Claim]], replays: Sequence[Replay], settings: JaiAlaiSettings
) -> Fault | None:
    """Return a fault if teams of equal skill play the same game every time, or one side wins too often."""
    distinct = {tuple(replay.points) for replay in replays}
    first = replays[0].points
    one_sided = len({point.choice for point in first}) == 1
    if settings.skills_differ:
        return None
    if len(distinct) == 1 and not one_sided and 0.5 ** (len(first) * (len(games) - 1)) < _PLAINLY:
        reason = f"all {len(games):,} games are the same"
        return Fault(
            games[1][0].line, 0, 0, "a fresh game", reason, "the generator is seeded inside the loop"
        )
    points = Counter(chain.from_iterable(replay.points for replay in replays))
    sides: dict[str, Callable[[Point], int]] = {
        "team that holds the court": lambda point: point.holder,
        "lower-numbered team": lambda point: min(point.holder, point.challenger),
    }
    for side, team_of in sides.items():
        wins = sum(times for point, times in points.items() if point.winner == team_of(point))
        if binomial_surprise(wins, points.total(), 0.5) < _PLAINLY:
            reason = f"the {side} wins {wins:,} of {points.total():,}"
            return Fault(games[0][0].line, 0, 0, "points at even odds", reason, "the points are not 50-50")
    return None


def _listings(lines: Sequence[TraceLine]) -> Iterator[tuple[TraceLine, list[TraceLine]]]:
    """Yield the heading and the rows of each listing of the trifectas that beat the average."""
    for at, heading in enumerate(lines):
        if len(heading.numbers) == 1 and _HEADING.search(heading.text):
            end = at + 1
            while (
                end < len(lines) and len(lines[end].numbers) == 4 and lines[end].shape == lines[at + 1].shape
            ):
                end += 1
            yield heading, list(lines[at + 1 : end])


def listing_fault(lines: Sequence[TraceLine], games: Sequence[Sequence[Claim]], teams: int) -> Fault | None:
    """Return the first fault in a trace's listings of the trifectas that beat the average, if any.

    A listing is also compared with the games printed above it, if its heading gives that same number of
    games.
    """
    trifectas = teams * (teams - 1) * (teams - 2)
    done = 0
    for heading, rows in _listings(lines):
        trials = heading.numbers[0]
        played = Counter[tuple[int, ...]]()
        while done < len(games) and games[done][-1].line <= heading.number:
            played[games[done][-1].numbers] += 1
            done += 1
        complete = rows and played.total() == trials and all(len(order) == 3 for order in played)
        for row in rows:
            order = row.numbers[:3]
            count = row.numbers[3]
            if count * trifectas <= trials:
                expected = f"only trifectas above the average of {trials / trifectas:.2f}"
                return Fault(row.number, 0, 0, expected, f"the listing has {dashed(order)} with {count:,}")
            if complete and count != played.pop(order, 0):
                reason = f"it has {dashed(order)} {words.counted(count, 'time')}, which does not match them"
                return Fault(row.number, 0, 0, "a listing of the games above it", reason)
        for order, count in played.items() if complete else ():
            if count * trifectas > trials:
                reason = f"it leaves out {dashed(order)}, so it does not match them"
                return Fault(heading.number, 0, 0, "a listing of the games above it", reason)
    return None
