"""Parting text into words, numbers, gaps and marks of punctuation."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeAlias

TAB = "\t"
WIDE_GAP = "  "
SPACE = " "
FINEST_STEP = 2e-7
"""A printed share is trusted only to this precision, that of a 32-bit float, however many digits it has."""

_TOKEN = re.compile(
    r"""
      (?P<bullet>^\ *\d+(?=\)\ |\.\ +(?:[^\d\ ]|\d-)|\ -\ [A-Z][a-z]\D*$)   # of a menu or a ranking
        | ^\#\d+(?=\ +[A-Z][a-z]+\ \d))
    | (?P<gap>\ *\t\ *|\ +)
    | (?P<common>[a-z]{2,}(?=\ |:\ ))   # most words, found first for speed
    | (?P<code>   # dates, times, addresses, types, a spreadsheet's error, a prompt's range or codes,
                  # R's line numbers, the 95% of an interval, and a bar's scale
          \d{4}[-/]\d\d[-/]\d\d | \d\d?[/.]\d\d?[/.]\d{4}(?!\d) | \d\d?:\d\d:\d\d(?:[.,]\d+)?
        | (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\ [\d:,\ ]{0,13}20\d\d
        | (?:https?://|[A-Z]:\\|~/|\./|\b\w{1,30}@)\S+ | \b(?:int|float)\d\d | \d{25,}
        | \#DIV/0! | \((?:\d+\ ?(?:-|to)\ ?\d+|[<>]=?\ ?\d+)\)(?=\ ?[:?]|$)
        | \b[012](?=\ ?(?:=|for)\ ?(?i:yes|no|on|off)\b)
        | (?<!\S)\[\d+\](?=\ +(?:"|\S+\ +\d\S*\ +\d)) | 9[059]%(?=\ ?(?i:ci|conf|low|high|interval))
        | (?<=[*#█]\ =\ )\d+
      )
    | (?P<offered>\([A-Za-z]{1,6}[-/][A-Za-z]{1,6}\)(?![:=\ ]*\d+\ ?[-/:])
        | \b[A-Z]\ ?(?:-|to|through)\ ?[B-Z]\b)
    | (?P<without>\b[Ww]/(?:o|out)\b)
    | (?P<ordinal>\d\d?(?:st|nd|rd|th)\b)
    | (?P<sign>(?<![^\s,:=(\[{])-)? (?P<money>[$€£]\ *)?
      (?P<digits>
          (?P<grouped>[1-9]\d{0,2}(?:[,'’_]\d{3})+(?![\d%])(?:\.\d+)?)
        | \d+(?:[.,]\d+)?(?:[eE][+-]?\d\d?(?!\d))? | (?<![^\W\d]|\.)\.\d+
      )
      (?: (?P<scale>[kKM]\b | \ (?i:thousand|million|billion)\b)
        | (?:\ ?[x×*]\ ?(?P<base>10))? (?:\^|\*\*) (?P<power>\d\d?(?!\d)) )?
      (?P<percent>\ ?(?:%|per\ ?cent\b))?
    | (?P<word>[A-Z]?[a-z]+(?:['’][a-z]+)?(?![^\W\d_A-Z]) | [^\W\d_]+(?:['’][A-Za-z]+)?)
    | (?P<mark>[:=,|/()\[\]{}>%.?!]|(?<=\d)-(?=\d))
    """,
    re.VERBOSE,
)
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "billion": 1e9}


@dataclass(eq=False, slots=True)
class Number:
    """A number as printed at one place in a file. Equal values at two places are two numbers."""

    line: int
    start: int
    text: str
    value: float
    """NaN for digits that measure nothing, such as a date."""
    step: float = 1
    """What 1 in the last digit is worth: 0.01 for `33.25`."""
    percent: bool = False
    money: bool = False
    is_scaled: bool = False
    """True of a number such as `10k`, `2 million` or `10^6`."""

    @property
    def whole(self) -> bool:
        """True of a whole number that is neither a per cent nor money."""
        return self.value.is_integer() and not (self.percent or self.money)

    def is_up_to(self, largest: int) -> bool:
        """Say whether this number is whole, and no further from 0 than `largest`."""
        return self.whole and abs(self.value) <= largest


Token: TypeAlias = Number | str


def tokens_of(text: str, line: int = 0) -> list[Token]:
    """Part text into tokens. Words are in lower case, but a letter by itself keeps its case."""
    found: list[Token] = []
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or ""
        matched = match[0]
        if kind == "gap":
            found.append(TAB if TAB in matched else matched[:2])
        elif kind == "common":
            found.append(matched)
        elif kind in ("digits", "scale", "power", "percent"):
            found.append(_number(match, line))
        elif kind in ("code", "bullet"):
            found.append(Number(line, match.start(), matched, math.nan))
        elif kind == "word" and len(matched) > 1:
            found.append(matched.casefold().replace("'", "").replace("’", ""))
        elif kind != "offered":  # the answers that a prompt offers, as in (y/n), say nothing
            found.append("without" if kind == "without" else matched)
    return found


def _number(match: re.Match[str], line: int) -> Number:
    if match[0].isdecimal():
        return Number(line, match.start(), match[0], float(match[0]))
    digits = re.sub("[,'’_]", "", match["digits"]) if match["grouped"] else match["digits"].replace(",", ".")
    mantissa, _, exponent = digits.lower().partition("e")
    step = 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    value = -float(digits) if match["sign"] else float(digits)
    number = Number(line, match.start(), match[0], value, step, bool(match["percent"]), bool(match["money"]))
    if match["scale"] or match["base"]:
        scale = _SCALES[match["scale"].strip().lower()] if match["scale"] else 10.0 ** int(match["power"])
        return replace(number, value=float(f"{value * scale:.15g}"), step=step * scale, is_scaled=True)
    if match["power"] and value in (2, 10):
        return replace(number, value=value ** int(match["power"]), is_scaled=True)
    return number


def words_in(tokens: Iterable[object]) -> list[str]:
    return [token for token in tokens if isinstance(token, str) and (token.isalnum() or token == "%")]


def numbers_in(tokens: Iterable[object]) -> list[Number]:
    return [token for token in tokens if isinstance(token, Number)]
