"""A trace as lines of words and numbers, and which numbers are the teams, the winner and the score.

That is learnt in any wording: under any rules, the winner is one of the two on court, and his score rises by
1 or 2.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, pairwise
from operator import itemgetter
from typing import NamedTuple, TypeAlias

_LONGEST_LINE = 1000
_LINES_REMEMBERED = 10_000
_NUMBER = re.compile(r"\d+", re.ASCII)
_WORD = re.compile(r"[^\W\d_]+")
_TIME = re.compile(r"\x1b\[[\d;]*[a-z]|\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d([.,]\d{1,6})?")
_RUN_TOGETHER = re.compile(r"(plays ?\d(?=\d ?wins)|him ?\d\d?(?=\d ?plays))", re.IGNORECASE)
"""Where two lines have run together, as in `1 PLAYS 21 WINS`, so that a space can be put in."""
_UNSPACED_RESULT = re.compile(r"(show is:? ?\d)(\d)(\d)", re.IGNORECASE)
_LINE_START = re.compile(
    r"(?<!\d)(?=\d\d?\s{0,9}(?:plays|wins the))|(?=win-place-show|better than)", re.IGNORECASE
)
"""Where a line such as `1 PLAYS 2` starts, to split a trace that has lost its line breaks."""

_SPELLED = (
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_SPELLED_TEAM = re.compile(rf"\b(team|player) ({'|'.join(_SPELLED)})\b")

_QUEUE_OR_SCORES = re.compile(
    r"[\[({](?:\W{0,3}[a-z]?\d+){5,}\W{0,2}[\])}]"
    r"|\b(?:queue|line|waiting|bench|scores|scoreboard)\b[ a-z]{0,8}(?:\W{1,5}[a-z]?\d+){3,}"
)
"""A printed queue or list of scores, which is removed from a line before it is read."""
_Points: TypeAlias = Sequence[tuple[Sequence[int], Sequence[int]]]
"""Two lists of numbers for each point: from the line that names its teams, and from its winner's."""

_LINES_STUDIED = 300
_POINTS_STUDIED = 30
_SHAPES_TRIED = 5
_MOST_NUMBERS = 7


class TraceLine(NamedTuple):
    """One line of a trace: its line number, its wording, its numbers and its lower-case text."""

    number: int
    shape: str
    """The line's wording up to its last number, with `#` between numbers and no plural `s`.

    `3 plays 4` has the shape `#play`, as has every other line that says who plays.
    """
    numbers: tuple[int, ...]
    text: str


_Reading: TypeAlias = tuple[str, tuple[int, ...], str]
"""A `TraceLine` without its line number."""


def numbered_lines(text: str, teams: int) -> list[TraceLine]:

    # A long trace has the same few lines over and over.
    @lru_cache(maxsize=_LINES_REMEMBERED)
    def readings(line: str) -> list[_Reading]:
        if teams < 10:
            line = _UNSPACED_RESULT.sub(r"\1 \2 \3 ", _RUN_TOGETHER.sub(r"\1 ", line))
        return list(filter(None, map(_reading, _parts(_TIME.sub("", line.lower())))))

    return [
        TraceLine(number, *reading)
        for number, line in enumerate(text.splitlines(), 1)
        for reading in readings(line)
    ]


def _parts(line: str) -> list[str]:
    """Part a long line that has lost its line breaks, and cut short any that is still too long."""
    has_lost_breaks = len(line) > 100 and line.count("plays") > 1
    return [part[:_LONGEST_LINE] for part in (_LINE_START.split(line) if has_lost_breaks else [line])]


@lru_cache(maxsize=_LINES_REMEMBERED)  # lines that differ only by their time stamps
def _reading(line: str) -> _Reading | None:
    """Read one lower-case line, or return None if it has no number."""
    told = _QUEUE_OR_SCORES.sub("", line)
    told = _SPELLED_TEAM.sub(lambda found: f"{found[1]} {_SPELLED.index(found[2])}", told)
    numbers = tuple(int(digits[:13]) for digits in _NUMBER.findall(told))
    if not numbers:
        return None
    return "#".join(map(_shape, _NUMBER.split(told)[:-1])), numbers, told


@lru_cache(maxsize=1024)
def _shape(text: str) -> str:
    return " ".join(word.removesuffix("s") for word in _WORD.findall(text))


class Layout(NamedTuple):
    """Which lines of a trace tell of a point, and what their numbers are."""

    pairing: str
    """The `TraceLine.shape` of the lines that name a point's two teams."""
    teams: tuple[int, int]
    """The places of the two teams among the numbers of a pairing's line."""
    outcome: str
    """The `TraceLine.shape` of the lines that name a point's winner, which may equal `pairing`."""
    winner: int
    score: int | None = None
    is_certain: bool = True
    """False if the layout may be a misreading.

    That is so if a point's lines have no words or an unexplained number, or if only one team ever wins.
    """

    @property
    def has_words(self) -> bool:
        return bool(self.pairing.strip("#") and self.outcome.strip("#"))


ASSIGNMENT = Layout("#play", (0, 1), "#win the point giving him", 0, 1)


def learn_layout(lines: Sequence[TraceLine], teams: int) -> Layout:
    """Return the layout that best explains a trace's first lines, or else the assignment's own."""
    lines = [line for line in lines[:_LINES_STUDIED] if not re.search(r"\d\.\d", line.text)]
    common = Counter((line.shape, min(len(line.numbers), _MOST_NUMBERS)) for line in lines)
    if (ASSIGNMENT.pairing, 2) in common and (ASSIGNMENT.outcome, 2) in common:
        return ASSIGNMENT
    shapes = [each for each, times in common.most_common(_SHAPES_TRIED) if times >= 4]
    candidates = [each for each in _candidates(lines, shapes, teams) if _shows_points(each[1])]
    return max(candidates, key=itemgetter(0), default=((), ASSIGNMENT))[1]


def _shows_points(layout: Layout) -> bool:
    """Say whether a layout's lines plainly report points, and are not a table of trifectas.

    They do if they have words, or else columns of their own for a winner and a score.
    """
    has_own_columns = layout.winner not in layout.teams and layout.score is not None
    return layout.has_words or (layout.pairing == layout.outcome and has_own_columns)


def _candidates(
    lines: Sequence[TraceLine], shapes: Sequence[tuple[str, int]], teams: int
) -> Iterator[tuple[tuple[float, ...], Layout]]:
    """Yield (sort key, layout) for each layout that could describe the lines. The best key is greatest."""
    for pairing, width in shapes:
        for outcome, outcome_width in shapes:
            points = list(islice(_points(lines, pairing, outcome), _POINTS_STUDIED))
            for sides in combinations(range(width), 2) if len(points) >= 4 else ():
                for winner in range(outcome_width):
                    layout = Layout(pairing, sides, outcome, winner)
                    if merit := _merit(layout, points, teams):
                        yield _ranked(layout._replace(score=_score_place(layout, points)), points, merit)


def _ranked(layout: Layout, points: _Points, merit: float) -> tuple[tuple[float, ...], Layout]:
    """Return a sort key that is greater for a likelier layout, and the layout with `is_certain` set."""
    # A sorted table of trifectas can pass for points, but it has no score.
    has_score = layout.score is not None
    # While one team keeps winning, the point's own number can pass for its challenger's.
    is_a_team_a_counter = any(
        all(pair[side] == at for at, (pair, _) in enumerate(points, 1)) for side in layout.teams
    )
    is_explained = all(_has_a_meaning(column, layout, points) for column in _other_columns(layout, points))
    has_one_winner = len({outcome[layout.winner] for _, outcome in points}) == 1
    ranks = has_score, not is_a_team_a_counter, is_explained, merit
    return ranks, layout._replace(is_certain=layout.has_words and is_explained and not has_one_winner)


def _other_columns(layout: Layout, points: _Points) -> list[Sequence[int]]:
    """Return the numbers on the points' lines as columns, leaving out the column of scores."""
    pairs, outcomes = (list(zip(*lines, strict=False)) for lines in zip(*points, strict=True))
    others: list[Sequence[int]] = [column for place, column in enumerate(outcomes) if place != layout.score]
    return others if layout.pairing == layout.outcome else [*others, *pairs]


def _has_a_meaning(column: Sequence[int], layout: Layout, points: _Points) -> bool:
    """Say whether a column of a trace's numbers is understood.

    It is if it holds one side's teams, the winners, the losers, what each point is worth, or a count of
    points or games.
    """
    one_side, other_side = ([pair[side] for pair, _ in points] for side in layout.teams)
    winners = [outcome[layout.winner] for _, outcome in points]
    losers = [one + other - won for one, other, won in zip(one_side, other_side, winners, strict=True)]
    counts_points = all(now in (then + 1, column[0]) and now != then for then, now in pairwise(column))
    counts_games = column[0] > 0 and all(now - then in (0, 1) for then, now in pairwise(column))
    is_a_team = list(column) in (one_side, other_side, winners, losers)
    return is_a_team or set(column) <= {1, 2} or counts_points or counts_games


def _points(
    lines: Sequence[TraceLine], pairing: str, outcome: str
) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
    pair = None
    for line in lines:
        pair = line.numbers if line.shape == pairing else pair
        if pair and line.shape == outcome:
            yield pair, line.numbers
            pair = None


def _merit(layout: Layout, points: _Points, teams: int) -> float:
    """Score how well a layout explains some points, or return 0 if they could not be a game's."""
    early_winners_on_court = sum(
        outcome[layout.winner] in (pair[side] for side in layout.teams) for pair, outcome in points[:4]
    )
    if early_winners_on_court < 3:
        return 0
    courts = [{pair[side] for side in layout.teams} for pair, _ in points]
    winners = [outcome[layout.winner] for _, outcome in points]
    on_court = sum(
        len(court) == 2 and max(court) <= teams and won in court
        for court, won in zip(courts, winners, strict=True)
    )
    stays = sum(won in court for court, won in zip(courts[1:], winners, strict=False))
    # Just one team leaves the court after a point.
    turns = sum(len(then & now) == 1 for then, now in pairwise(courts))
    told_apart = layout.pairing != layout.outcome or layout.winner not in layout.teams
    needed = 0.7 * (len(points) - 1)
    likely = (
        on_court >= 0.8 * len(points)
        and turns >= needed
        and (told_apart or stays >= needed)
        and min(map(max, courts)) <= 2
    )
    # A column of 1s and 2s, such as each point's worth, passes for a winner but for its lack of variety.
    return (on_court + stays + turns + told_apart / 2 + len(set(winners)) * len(points) / 4) * likely


def _score_place(layout: Layout, points: _Points) -> int | None:
    """Return which number on a winner's line is the score, or else what the point added, or None."""
    taken = {layout.winner, *(layout.teams if layout.pairing == layout.outcome else ())}
    merits = {}
    for place in set(range(min(len(points[0][1]), _MOST_NUMBERS))) - taken:
        scores: dict[int, int] = {}
        merit = 0.0
        for _, outcome in points:
            won = outcome[layout.winner]
            score = outcome[place]
            merit += 1 if score - scores.get(won, 0) in (1, 2) else 0.7 * (score in (1, 2))
            scores[won] = score
        rises_by_one = sum(now[1][place] == then[1][place] + 1 for then, now in pairwise(points))
        counts_points = rises_by_one > 0.8 * len(points)
        merits[place] = merit / len(points) * (not counts_points or len(scores) == 1)
    return max((place for place in merits if merits[place] >= 0.6), key=merits.__getitem__, default=None)
