"""Finds the games in what a program printed."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

_CLAIM = re.compile(
    r"""
      (?<!\d)(?P<left>\d{1,4})\s*plays\s*(?:team|player)?\s*(?P<right>\d{1,4})
    | (?<!\d)(?P<winner>\d{1,4})\s*wins\s*(?:the)?\s*point
      # A missing score must not swallow the first number of the next line's words.
      (?:[\s,]*giving\s*(?:him|her|them|it)\s*(?P<score>-?\d{1,4})(?!\d|\s*plays))?
    | win[\s,/–-]*place[\s,/–-]*show\s*(?:is|:)?[\s:]*(?P<order>\d{1,4}(?:[\s,–-]+\d{1,4}){2})
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_RUN_TOGETHER = re.compile(r"(plays ?\d(?=\d ?wins)|him ?\d\d?(?=\d ?plays))", re.IGNORECASE)
"""The end of a line that has nothing at all between it and the next line's team."""
_UNSPACED_RESULT = re.compile(r"(show is:? ?\d)(\d)(\d)", re.IGNORECASE)


class Claim(NamedTuple):
    """One thing that a trace says."""

    line: int
    kind: Literal["plays", "wins", "result"]
    numbers: tuple[int, ...]
    """The two teams; the winner and, if it is given, the score; or the trifecta."""


def read_games(text: str, teams: int) -> list[list[Claim]]:
    """Each game's claims. A game ends with its result, and other text is passed over."""
    if teams < 10:
        text = _UNSPACED_RESULT.sub(r"\1 \2 \3 ", _RUN_TOGETHER.sub(r"\1 ", text))
    games: list[list[Claim]] = [[]]
    for claim in _claims("\n".join(text.splitlines()).replace("\xa0", " ")):
        games[-1].append(claim)
        if claim.kind == "result":
            games.append([])
    return [game for game in games if any(claim.kind != "result" for claim in game)]


def _claims(text: str) -> Iterator[Claim]:
    line, position = 1, 0
    for found in _CLAIM.finditer(text):
        line += text.count("\n", position, found.start())
        position = found.start()
        if found["left"]:
            yield Claim(line, "plays", (int(found["left"]), int(found["right"])))
        elif found["winner"]:
            yield Claim(line, "wins", tuple(int(part) for part in found.group("winner", "score") if part))
        else:
            yield Claim(line, "result", tuple(map(int, re.findall(r"\d+", found["order"]))))
