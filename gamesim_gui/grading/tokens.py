"""Lines as words, numbers and punctuation, and as cells."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, quoted, read_count

_LONGEST_NUMBER = 30
_TOKEN = re.compile(
    r"""
      \d{4}-\d\d-\d\d | \d\d?[/.]\d\d?[/.]\d{4}(?!\d) | \d\d?:\d\d:\d\d | \d{25,}   # dates, times and codes
    | \([A-Za-z]{1,5}/[A-Za-z]{1,5}\)   # the answers that a column allows, as in (Y/N)
    | (?P<ordinal>\d\d?(?:st|nd|rd|th)\b)
    | (?P<sign>(?<![^\s,;:=(])-)? (?P<money>[$€£]\ ?)?
      (?P<digits>
          (?<![>\-\d])[1-9]\d{0,2}(?:[,'’_]\d{3})+(?!\d)(?:\.\d+)?
        | [1-9]\d{0,2}(?:\.\d{3}){2,}(?!\d)
        | \d+,\d{1,4}(?=\s?%) | (?<![\d,])0,\d+(?![\d,])
        | \d+(?:\.\d+)?(?:[eE][+-]?\d\d?)? | (?<![^\W\d]|\.)\.\d+
      )
      (?P<percent>\s?(?:%|per\ ?cent\b))?
    | (?P<word>[A-Z]?[a-z]+(?:['’][a-z]+)?(?![^\W\d_A-Z]) | [^\W\d_]+(?:['’][A-Za-z]+)?)
    | (?P<arrow>-+>|=>|→) | (?P<bar>[*█▇■▓░▒•]+|[#=+]{2,})
    | (?P<mark>[:=,;|/()\[\]{}>\#±%.?!\t]|(?<=\d)[-–](?=\d))
    """,
    re.VERBOSE,
)
_DOTTED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_WHOLE_CELL = re.compile(r"[1-9]\d{0,2}( \d{3})+")
_DECIMAL_CELL = re.compile(r"\$?\d+,(\d\d?|\d{4,})")
_GROUPED = re.compile(r"(?<![\d>\-])(?<![^\s\d\"],)(?<!\d,)[1-9]\d{0,2}(,\d{3})+(?![\d,])")
_BEFORE_A_LABEL = frozenset(["slot", "from", "position", "column"])


class Number(NamedTuple):
    text: str
    value: float
    step: float = 1
    """One in its last digit."""
    percent: bool = False
    money: bool = False

    @property
    def whole(self) -> bool:
        return self.value.is_integer() and not (self.percent or self.money)

    def as_count(self) -> int:
        """A count is whole, so a dot before three digits parts its thousands. Only 12.000 is in doubt."""
        if _DOTTED.fullmatch(self.text):
            return read_count(self.text if self.text.endswith(".000") else self.text.replace(".", ""))
        if not (self.whole and 0 <= self.value <= MAX_TRIALS):
            raise InputError(f"{quoted(self.text)} is not a whole number from 0 to {MAX_TRIALS:,}")
        return int(self.value)


Token: TypeAlias = Number | str


def _number(found: re.Match[str]) -> Number:
    digits = found["digits"]
    if (found["percent"] and "." not in digits) or digits.startswith("0,"):
        digits = digits.replace(",", ".")
    exact = Decimal(re.sub(r"[^\d.eE+-]" if digits.count(".") < 2 else r"\D", "", digits[:_LONGEST_NUMBER]))
    step = 10.0 ** int(exact.as_tuple().exponent)
    return Number(
        found[0],
        float(-exact if found["sign"] else exact),
        step,
        bool(found["percent"]),
        bool(found["money"]),
    )


@lru_cache(maxsize=4096)
def tokens_of(text: str) -> tuple[Token, ...]:
    """Words are in lower case, except for a letter that is a label. An arrow is a colon, and a bar is `*`."""
    found: list[Token] = []
    for match in _TOKEN.finditer(text):
        if match["digits"]:
            found.append(_number(match))
        elif (word := match["word"] or match["ordinal"]) and (len(word) < 3 or len(set(word)) > 1):
            found.append(word if len(word) == 1 and word.isalpha() else re.sub("['’]", "", word.casefold()))
        elif word or match["arrow"] or match["bar"] or match["mark"]:
            found.append(":" if match["arrow"] else (match["mark"] or "*").replace("–", "-"))
    for at, token in enumerate(found):
        if isinstance(token, str) and len(token) == 1 and token.isalpha():
            after, before = found[at + 1 : at + 2], found[at - 1 : at] if at else []
            in_prose = token in "aAiI" and any(map(is_word, after)) and after != ["big"]
            labels = not in_prose or _BEFORE_A_LABEL.intersection(before)
            found[at] = (
                token.upper()
                if (labels and token not in "nN") or (token == "N" and before == ["slot"])
                else token.lower()
            )
    return tuple(found)


def is_word(token: Token) -> bool:
    return isinstance(token, str) and token[-1].isalnum()


def words_in(tokens: Iterable[Token]) -> list[str]:
    return [token for token in tokens if isinstance(token, str) and (is_word(token) or token == "%")]


def numbers_in(tokens: Iterable[Token]) -> list[Number]:
    return [token for token in tokens if isinstance(token, Number)]


def spelling(tokens: Iterable[Token]) -> tuple[str | float, ...]:
    """Without punctuation or letter case."""
    return tuple(
        each.value if isinstance(each, Number) else each.lower()
        for each in tokens
        if isinstance(each, Number) or is_word(each)
    )


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str] | None
    """Where something plainly parts them."""

    @property
    def tokens(self) -> tuple[Token, ...]:
        """A tab stands between cells."""
        if self.cells is None:
            return tokens_of(self.text)
        return tuple(token for cell in self.cells if cell for token in ("\t", *tokens_of(cell)))[1:]


def _has_parting_comma(text: str) -> bool:
    """One that is neither in a number nor followed by a space."""
    return bool(re.search(r",(?! |$|\d{1,4} ?%)", _GROUPED.sub("", re.sub(r"[:=] ?0,\d+", "", text))))


def _split(text: str, separator: str) -> list[str]:
    try:
        cells = [
            cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        ]
    except csv.Error:
        return [text]
    while cells and not cells[-1]:
        cells.pop()
    return [
        cell.replace(" ", "")
        if _WHOLE_CELL.fullmatch(cell)
        else cell.replace(",", ".")
        if _DECIMAL_CELL.fullmatch(cell)
        else cell
        for cell in cells
    ]


def _plain(text: str) -> str:
    """Wide letters and digits become the usual ones. A narrow space between digits still groups them."""
    return (
        text
        if text.isascii()
        else unicodedata.normalize("NFKC", re.sub(r"(?<=\d)[\u202f\xa0](?=\d{3})", "_", text))
    )


def lines_of(texts: Iterable[tuple[int, str]]) -> list[Line]:
    """Without empty lines and rules."""
    kept = [(number, _plain(text)) for number, text in texts if any(map(str.isalnum, text))]
    with_commas = [text for _, text in kept if "," in text]
    # `Team 1,163` is a label and a count if the lines around it are plainly so, or if each has its own label.
    labels = {
        text.rpartition(",")[0]
        for text in with_commas
        if re.fullmatch(r"\D{0,20}(?<![:=$] )(?<!\$)\d\d?,\d+", text)
    }
    parted = any(map(_has_parting_comma, with_commas)) or len(labels) == len(with_commas) > 2

    def cells(text: str) -> list[str] | None:
        if separator := next((each for each in "\t;" if each in text.strip(" ")), None):
            return _split(text, separator)
        if _has_parting_comma(text) or (parted and re.search(r"^[^:=$]*\d,[1-9]\d*$", text)):
            return _split(text, ",")
        return _split(text.strip().strip("|"), "|") if " | " in text or text.count("|") > 1 else None

    return [Line(number, text, cells(text)) for number, text in kept]
