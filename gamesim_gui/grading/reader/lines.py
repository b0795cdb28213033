"""Cleaning up a file's lines, and turning their cell separators into tabs. No character moves."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from gamesim_gui.classroom.vocabulary.tokens import Number, Token, numbers_in, tokens_of, words_in
from gamesim_gui.grading.reader.ledger import Ledger

_DECORATION = re.compile(
    r"\x1b\[[\d;?]*[A-Za-z]|={3,}(?= *\d)|\b([A-Za-z])\1{2,}\b|^ *\||\| *$|\|(?=[a-z ]+\))"
)
"""What is blanked out: colour codes, bars, a box's sides, and the upright of `P(a|b)`."""
_COMMAS_IN_A_NUMBER = re.compile(r"(?<![\d>,.\-])[1-9]\d{0,2}(,\d{3}){1,4}(?!,?\d)|\d,\d+ ?%|[:=] ?\d+,\d+$")
"""Commas that are inside a number and separate no cells: `1,250,000`, `33,1%`, `rate: 0,331`."""
_QUOTED = re.compile(r'"[^"]*"')
_THOUSANDS = re.compile(r"(?<=\t)[1-9]\d{0,2}( \d{3})+(?=\t|$)|(?<=;)[1-9]\d{0,2}\.(?!000)\d{3}(?=;|$)")
"""A whole cell whose thousands are parted by a space or, between semicolons, by a dot."""


class PrintedLine(NamedTuple):
    """One line of a program's output, tidied and parted into tokens."""

    number: int
    text: str
    tokens: list[Token]
    numbers: list[Number]
    words: list[str]

    @property
    def opening(self) -> list[str]:
        """The words before the line's first number."""
        return words_in(takewhile(lambda token: not isinstance(token, Number), self.tokens))


def lines_of(texts: Mapping[int, str], ledger: Ledger) -> Iterator[PrintedLine]:
    """Yield the lines that have a word or a number, and enter their numbers in the ledger."""
    commas_above = 0
    for number, printed in texts.items():
        text = _plain(printed)
        commas = 0
        if ";" in text or text.count("|") > 1 or " | " in text:
            text = text.replace(";", "\t").replace("|", "\t")
        elif "," in text and "\t" not in text.strip():
            unquoted = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)
            if _is_parted_by_commas(unquoted, commas_above):
                commas = unquoted.count(",")
                text = "".join("\t" if unquoted[at] == "," else letter for at, letter in enumerate(text))
        commas_above = commas
        tokens = tokens_of(text, number)
        numbers = numbers_in(tokens)
        ledger.enter(numbers)
        if codes := [each for each in numbers if math.isnan(each.value)]:
            ledger.mark(codes, "set aside", "a date, a time or a code")
            tokens = [token for token in tokens if token not in codes]
        line = PrintedLine(number, text, tokens, numbers_in(tokens) if codes else numbers, words_in(tokens))
        if line.numbers or line.words:
            ledger.words_on[number] = line.words
            yield line


def _plain(text: str) -> str:
    """Return a line without decoration, and with its signs in the forms that `tokens` reads."""
    if not text.isascii():
        text = re.sub("(?<=10)[³⁴-⁹]", lambda power: f"^{unicodedata.digit(power[0])}", text)
        text = re.sub("[│║┃]", "|", re.sub(r"(?<=\d)[\u202f\xa0](?=\d{3})", "_", text))
        text = "".join(unicodedata.normalize("NFKC", letter)[0] for letter in text.replace("–", "-"))
    text = _DECORATION.sub(lambda found: " " * len(found[0]), text)
    has_cells = "\t" in text or ";" in text
    return _THOUSANDS.sub(lambda found: re.sub("[ .]", "_", found[0]), text) if has_cells else text


def _is_parted_by_commas(text: str, commas_above: int) -> bool:
    """Say whether commas separate cells: one has no space after it, or the row above had as many."""
    has_a_bare_comma = re.search(r",(?! |$)", _COMMAS_IN_A_NUMBER.sub("", text))
    return bool(has_a_bare_comma) or (0 < commas_above == text.count(",") and not re.search("[:,] ", text))
