"""Finding the games in what a program printed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from gamesim_gui.grading.traces.layout import ASSIGNMENT, Layout, TraceLine, learn_layout, numbered_lines
from gamesim_gui.text.errors import InputError

_RESULT_WORDS = re.compile(r"show|trifecta|result|finish|order|podium|third|3rd")
_PLACE_WORDS = re.compile(r"place|show|second|2nd|third|3rd|runner")
_THIRD_WORDS = re.compile(r"third|3rd|show|bronze")
_ORDINAL = re.compile(r"\b[123](st|nd|rd)\b")

_MOST_LINES_OF_AN_ENDING = 20
_FEWEST_ROWS = 4
_ROW_NUMBERS = ((1, 2, 3), (0, 1, 2))
"""Numbers that, on three lines in turn, are taken for numbered rows and not for an order of finish."""

_PLACES_IN_A_LINE = {
    3: [slice(0, 3)],
    4: [slice(1, 4), slice(0, 3)],
    5: [slice(1, 4), slice(2, 5)],
    6: [slice(0, 6, 2)],
    7: [slice(1, 7, 2)],
}
"""The slices of a line's numbers that may be the first three teams, by how many numbers it has.

The other numbers are scores, or the game's number.
"""


class Claim(NamedTuple):
    """What one line of a trace says: who plays, who wins the point, or how the game ended."""

    line: int
    kind: Literal["plays", "wins", "result"]
    numbers: tuple[int, ...]
    """The numbers that the line gives, which depend on its `kind`.

    `plays` has the two teams, and `wins` the winner and any score. `result` has the first three teams, or
    just the winner.
    """


@lru_cache(maxsize=8)
def trace_in(text: str, teams: int) -> tuple[Sequence[TraceLine], Sequence[Sequence[Claim]]]:
    """Return a text's lines that contain numbers, and the claims of each game that they describe.

    The answer is cached, since a student's file is asked for both a trace and counts.
    """
    lines = numbered_lines(text, teams)
    return lines, _games(lines, teams)


def _games(lines: Sequence[TraceLine], teams: int) -> list[list[Claim]]:
    """Return each game's claims. Raise InputError if a line that matters is not understood."""
    layout = learn_layout(lines, teams)
    lines = _without_prompts(lines, layout)
    starts = [at for at, line in enumerate(lines) if line.shape == layout.pairing]
    points = [
        _point(lines[start:end], layout)
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)
    ]
    opening = points[0][0][0].numbers if points else ()
    opening_pairs = {opening, opening[::-1]}
    # A game can end only before the opening pair comes on again, or at the end.
    may_end = [claims[0].numbers in opening_pairs for claims, _ in points[1:]] + [True]
    endings: Callable[[Sequence[TraceLine]], Iterator[tuple[str, Claim]]] = _orders
    shape = _result_shape(points, may_end, endings)
    if shape is None and layout != ASSIGNMENT:
        endings = _lone_winners
        shape = _result_shape(points, may_end, endings)
    games: list[list[Claim]] = [[]]
    for claims, rest in points:
        games[-1] += claims
        if rest and (result := next((claim for found, claim in endings(rest) if found == shape), None)):
            games[-1].append(result)
            games.append([])
    # The opening pair may meet again within a game, so only a line that was passed over shows a missed
    # ending.
    missed = [rest for (_, rest), ends in zip(points, may_end, strict=False) if ends and rest]
    if shape is None and missed and len(points) > 3:
        like = "like WIN-PLACE-SHOW IS 7 2 3"
        raise InputError(f"line {missed[0][0].number}: no game's three places were found near here, {like}")
    games = [game for game in games if game]
    return (
        games if layout == ASSIGNMENT else _in_the_assignments_terms(games, layout, has_results=bool(shape))
    )


def lines_of_games(games: Sequence[Sequence[Claim]], lines: Sequence[TraceLine]) -> set[int]:
    """Return the line numbers that the games take up, with any closing lines printed after every game."""
    places = {line.number: at for at, line in enumerate(lines)}
    found = {number for game in games for number in range(game[0].line, game[-1].line + 1)}
    ends = [places[game[-1].line] + 1 for game in games]
    closing = [line.shape for line in lines[ends[0] : places[games[1][0].line]]] if len(games) > 1 else []
    for end in ends:
        alike = takewhile(
            lambda each: each[0].shape == each[1], zip(lines[end : end + len(closing)], closing, strict=False)
        )
        found |= {line.number for line, _ in alike}
    return found


def is_worded_as_places(result: Claim, lines: Sequence[TraceLine]) -> bool:
    """Say whether a result's line, or one of the two before it, has a word such as `second` or `order`."""
    near = " ".join(line.text for line in lines if result.line - 2 <= line.number <= result.line)
    return bool(_RESULT_WORDS.search(near) or _PLACE_WORDS.search(near))


def _without_prompts(lines: Sequence[TraceLine], layout: Layout) -> Sequence[TraceLine]:
    """Trim the prompts that come before a first pairing, as in `How many games? 1 PLAYS 2`."""
    first = next((at for at, line in enumerate(lines) if line.shape == layout.pairing), 0)
    width = layout.pairing.count("#") + 1
    trimmed = list(lines)
    for at, line in enumerate(lines if layout.has_words else []):
        may_be_a_prompt = at < first or "?" in line.text
        if may_be_a_prompt and len(line.numbers) >= width and line.shape.endswith(layout.pairing):
            trimmed[at] = line._replace(shape=layout.pairing, numbers=line.numbers[-width:])
    opening = next((line for line in trimmed if line.shape in (layout.pairing, layout.outcome)), None)
    if opening and opening.shape != layout.pairing and first:
        raise InputError(f"line {opening.number}: the line that names this point's teams is not understood")
    return trimmed


def _in_the_assignments_terms(
    games: list[list[Claim]], layout: Layout, has_results: bool
) -> list[list[Claim]]:
    """Convert games to the assignment's conventions: teams numbered from 1, and running scores.

    A trace in its own words may number teams from 0, or print what each point added.
    """
    if layout.score is None and not has_results:
        return []
    if layout.score is None:
        raise InputError(f"line {games[0][0].line}: no number of a point is plainly its winner's score")
    shift = int(0 in games[0][0].numbers)
    are_worths = all(claim.numbers[-1] <= 2 for game in games for claim in game if claim.kind == "wins")
    for game in games:
        scores = Counter[int]()
        for at, (line, kind, numbers) in enumerate(game if shift or are_worths else []):
            if kind == "wins" and len(numbers) == 2:
                scores[numbers[0]] = numbers[1] + scores[numbers[0]] * are_worths
                game[at] = Claim(line, kind, (numbers[0] + shift, scores[numbers[0]]))
            else:
                game[at] = Claim(line, kind, tuple(team + shift for team in numbers))
    return games


def _point(lines: Sequence[TraceLine], layout: Layout) -> tuple[list[Claim], Sequence[TraceLine]]:
    """Read one point's lines, and return its claims of who played and who won, with the lines left over."""
    pair = _numbers_at(layout.teams, lines[0].numbers)
    claims = [Claim(lines[0].number, "plays", pair)]
    told = [at for at, line in enumerate(lines) if line.shape == layout.outcome]
    if not told:
        told = [at for at, line in enumerate(lines) if at and _is_reworded(line, layout, pair)][:1]
    if not told and len(lines) > 1 and not any(_RESULT_WORDS.search(line.text) for line in lines):
        raise InputError(
            f"line {lines[1].number}: this should name the point's winner, but is not understood"
        )
    for at in told:
        if at != told[0] and lines[at - 1].shape != layout.outcome:
            raise InputError(
                f"line {lines[at - 1].number}: this should name two teams, but is not understood"
            )
        said = _numbers_at((layout.winner, layout.score), lines[at].numbers)
        claims.append(Claim(lines[at].number, "wins", said))
    last_read = told[-1] if told else 0
    return claims, lines[last_read + 1 :]


@lru_cache(maxsize=4096)
def _numbers_at(places: tuple[int | None, ...], numbers: tuple[int, ...]) -> tuple[int, ...]:
    """Return those of a line's numbers that are at some places, and leave out any that it lacks."""
    return tuple(numbers[place] for place in places if place is not None and place < len(numbers))


def _is_reworded(line: TraceLine, layout: Layout, pair: tuple[int, ...]) -> bool:
    """Say whether a line is like a point's outcome, but with other words or without its score."""
    fits = abs(len(line.numbers) - layout.outcome.count("#") - 1) <= 1 and len(line.numbers) > layout.winner
    alike = line.shape.startswith(layout.outcome) or len(line.numbers) <= layout.outcome.count("#") + 1
    return fits and alike and line.numbers[layout.winner] in pair and not _RESULT_WORDS.search(line.text)


def _possible_ending(lines: Sequence[TraceLine]) -> list[TraceLine]:
    """Return the lines after a point that may give the game's result.

    These are the first few, less any numbered table that is not a ranking of teams.
    """
    kept: list[TraceLine] = []
    first = enumerate(lines[:_MOST_LINES_OF_AN_ENDING])
    for _, group in groupby(first, lambda each: (each[1].shape, each[1].numbers[0] - each[0])):
        rows = [line for _, line in group]
        ranked = {row.numbers[1] for row in rows if row.numbers[1:] and row.numbers[1] <= len(rows)}
        if len(rows) < _FEWEST_ROWS or len(ranked) == len(rows):
            kept += rows
    return kept


def _orders(after_a_point: Sequence[TraceLine]) -> Iterator[tuple[str, Claim]]:
    """Yield each possible win-place-show result in the lines, with a key for the wording that it is in.

    The three teams may be on one line, or on a line each.
    """
    lines = _possible_ending(after_a_point)
    plain = [
        tuple(int(digits[:13]) for digits in re.findall(r"[0-9]+", _ORDINAL.sub("", line.text)))
        for line in lines
    ]
    for at, numbers in enumerate(plain):
        line = lines[at]
        three = plain[at : at + 3]
        if len(numbers) == 3 or line.shape.strip("#"):
            for places in _PLACES_IN_A_LINE.get(len(numbers), ()):
                teams = _winner_first(numbers[places], [line])
                yield f"{line.shape} {places.start}", Claim(line.number, "result", teams)
        if {len(each) for each in three} in ({1}, {2}, {3}) and _are_a_place_each(lines[at : at + 3]):
            for place in range(len(numbers)):
                teams = _winner_first(tuple(each[place] for each in three), lines[at : at + 3])
                yield (
                    f"{line.shape}\n{lines[at + 2].shape} {place}",
                    Claim(lines[at + 2].number, "result", teams),
                )


def _are_a_place_each(lines: Sequence[TraceLine]) -> bool:
    """Say whether three lines could each name one of the first three teams.

    They could if the last two are worded alike, or the first or last names third place.
    """
    return len(lines) == 3 and (
        lines[1].shape == lines[2].shape or bool(_THIRD_WORDS.search(f"{lines[0].text} {lines[2].text}"))
    )


def _lone_winners(after_a_point: Sequence[TraceLine]) -> Iterator[tuple[str, Claim]]:
    """Yield each possible result that names only the game's winner, with a key for its wording."""
    lines = _possible_ending(after_a_point)
    if any(_PLACE_WORDS.search(line.text) for line in lines):
        return
    for line in lines:
        if len(line.numbers) <= 3 and re.search(r"\bw[io]n|champ", line.text):
            for place, team in enumerate(line.numbers):
                yield (
                    f"winner {place} of {line.shape.replace('#', '')}",
                    Claim(line.number, "result", (team,)),
                )


def _winner_first(teams: tuple[int, ...], lines: Sequence[TraceLine]) -> tuple[int, ...]:
    """Return the teams with the winner first, since some traces count down from third place."""
    first = re.search(
        f"({_THIRD_WORDS.pattern})|first|1st|second|2nd|win|champ|gold", " ".join(line.text for line in lines)
    )
    return teams[::-1] if first and first[1] else teams


def _result_shape(
    points: Sequence[tuple[list[Claim], Sequence[TraceLine]]],
    may_end: Sequence[bool],
    endings: Callable[[Sequence[TraceLine]], Iterator[tuple[str, Claim]]],
) -> str | None:
    """Return the key of the wording in which a trace most likely gives its games' results, or None.

    Such lines come only where a game may end, and start with the winner or have a word such as `trifecta`.
    """
    merits: Counter[str] = Counter()
    for (claims, rest), ends in zip(points[:500], may_end, strict=False):
        firsts: dict[str, Claim] = {}  # a game's result is the first claim of its shape
        for shape, claim in endings(rest):
            firsts.setdefault(shape, claim)
        for shape, claim in firsts.items():
            if "\n" in shape and claim.numbers in _ROW_NUMBERS:
                continue
            named = bool(_RESULT_WORDS.search(shape)) or "rd" in shape.split()
            are_all_different = len(set(claim.numbers)) == len(claim.numbers)
            starts_with_winner = claim.numbers[0] == claims[-1].numbers[0] and are_all_different
            is_unmistakable = shape.count("#") == 2 and "\n" not in shape
            merits[shape] += 3 * (named and (starts_with_winner or is_unmistakable))
            merits[shape] += 2 * starts_with_winner if ends else -2
    return next((shape for shape, merit in merits.most_common(1) if merit > 0), None)
