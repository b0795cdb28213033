"""A trace as lines of words and numbers."""

import re
from functools import lru_cache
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
    """Return the lines of a text that have a number, each with its shape."""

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
