"""Reading and writing numbers as people type them."""

import math
import re
import secrets
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from gamesim_gui.text.errors import InputError

MAX_TRIALS = 10**12
MAX_SEED = 2**64 - 1

_LONGEST_NUMBER = 40
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?", re.IGNORECASE | re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([,_'’\s])\d{3}(\1\d{3})*(\.\d+)?")
_DOTTED = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_ODDS = re.compile(r"([\d.,]{1,20}) ?(?:[-–/:]|to) ?([\d.,]{1,20})", re.IGNORECASE)
_FOR_A_TICKET = re.compile(r"(\S{1,30}) for \$?([1-9])", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"\d+,\d+")


def quoted(text: str) -> str:
    """Return a user's text in quotes, cut short enough for a message."""
    short = text if len(text) <= _LONGEST_NUMBER else f"{text[:_LONGEST_NUMBER]}…"
    return repr(short.replace("\t", " "))


def _decimal(text: str) -> Decimal:
    digits = text.strip()
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    elif _DECIMAL_COMMA.fullmatch(digits):
        digits = digits.replace(",", ".")
    if len(digits) > _LONGEST_NUMBER or not _PLAIN.fullmatch(digits):
        raise InputError(f"{quoted(text.strip())} is not a number" if digits else "a number is needed")
    return Decimal(digits)


def read_count(text: str, most: int = MAX_TRIALS, least: int = 0) -> int:
    """Read a whole number from `least` to `most`, such as 1000, 1e3, 1,000 or 1_000."""
    if _DOTTED.fullmatch(text.strip()):
        raise InputError(f"{quoted(text)} is ambiguous: write a whole number without dots")
    number = _decimal(text)
    misgrouped = "," in text and not _GROUPED.fullmatch(text.strip())
    if misgrouped or not least <= number <= most or number != number.to_integral_value():
        raise InputError(f"{quoted(text.strip())} is not a whole number from {least:,} to {most:,}")
    return int(number)


def read_cell_count(text: str, most: int = MAX_TRIALS) -> int:
    """Read a count from a file, where a spreadsheet may have given it decimals, as in 17,00."""
    return read_count(re.sub(r",00?$", "", text), most)


def read_seed(text: str) -> int:
    return read_count(text, MAX_SEED)


def fresh_seed() -> int:
    """Return a random seed of six digits, which is short enough to read out to a class."""
    return 100_000 + secrets.randbelow(900_000)


def read_number(text: str) -> float:
    """Read any finite number, such as 0.6, 0,6, 60%, 3/5 or $1,000."""
    text = text.strip().removeprefix("$")
    top, slash, bottom = text.removesuffix("%").partition("/")
    divisor = (_decimal(bottom) if slash else 1) * (100 if text.endswith("%") else 1)
    number = float(_decimal(top) / divisor) if divisor else math.nan
    if not math.isfinite(number):
        raise InputError(f"{quoted(text)} is not a finite number")
    return number


def read_money(text: str) -> float:
    """Read an amount of money, such as 10000, $10,000 or 7.50."""
    digits = text.strip().removeprefix("$").strip()
    if _DOTTED.fullmatch(digits):
        cents = f", or {digits}0 if the dot is a decimal point" if digits.count(".") == 1 else ""
        raise InputError(f"{quoted(text.strip())} is ambiguous: write {digits.replace('.', '')}{cents}")
    _decimal(digits)  # a share or a fraction is not an amount
    return read_number(digits)


def read_payoff(text: str) -> float:
    """Read a payoff, and return what $1 brings back with its stake.

    The text may be an amount (3.5, or 7 for $2) or odds (5/2, 5-2, +250 or -200).
    """
    text = text.strip().replace("−", "-")
    if ticket := _FOR_A_TICKET.fullmatch(text):
        return read_money(ticket[1]) / int(ticket[2])
    if text.startswith(("+", "-")):
        line = read_money(text[1:])
        if line < 100:
            raise InputError(f"{quoted(text)} reads as American odds, which are at least +100 or -100")
        return (line + 100) / (100 if text[0] == "+" else line)
    if odds := _ODDS.fullmatch(text):
        profit, stake = map(read_money, odds.groups())
        if not stake:
            raise InputError(f"{quoted(text)} are odds against a stake of nothing")
        return (profit + stake) / stake
    return read_money(text)


def list_items(text: str) -> list[str]:
    """Part a typed list into its items.

    Where semicolons or spaces part the items, commas may group an item's thousands.
    """
    text = text.strip().strip(",;")
    if re.search(r"[,;]", text) and (spaced := re.search(r"\d+ \d{3}\b", text)):
        raise InputError(f"{quoted(spaced[0])} may be one number or two: write thousands without a space")
    items = re.split(r"\s*[,;]?\s+|;", text) if re.search(r"[\s;]", text) else text.split(",")
    parts = [
        part
        for item in items
        for part in ([item] if ";" in text or _GROUPED.fullmatch(item.lstrip("$")) else item.split(","))
        if part
    ]
    if any(re.fullmatch(r"0\d\d", part) for part in parts):
        raise InputError("commas seem both to part the items and to group thousands: write 10000, not 10,000")
    return parts


def write_number(number: float) -> str:
    """Return the shortest text that reads back as the same number."""
    return repr(float(number)).removesuffix(".0")


def write_money(amount: float) -> str:
    """Write an amount so that `read_money` accepts it: 1.125 becomes `1.1250`, since it might mean 1,125."""
    text = write_number(amount)
    return f"{text}0" if _DOTTED.fullmatch(text) else text


def write_chance(chance: float) -> str:
    """Write a chance so that it reads back as the same number: in per cent, as a fraction or as a decimal."""
    texts = (f"{chance * 100:.10g}%", str(Fraction(chance).limit_denominator(1000)))
    return next((text for text in texts if read_number(text) == chance), write_number(chance))


def read_range(text: str) -> tuple[float, ...]:
    """Read a range's start, its end and perhaps a step, from `3:20`, `3 to 20` or `0:1:0.1`."""
    parts = re.split(r"\s*(?::|\bto\b|\bby\b|(?<=\d)[-–])\s*", text.strip())
    if len(parts) not in (2, 3):
        raise InputError(f"{quoted(text)} is not a range, like 3 to 20 or 0:1:0.1")
    return tuple(map(read_number, parts))


def match(name: str, names: Sequence[str], kind: str) -> str:
    """Return the one of `names` that is meant, in any case and with - or _, or raise InputError."""
    wanted = " ".join(name.split()).casefold().replace("_", "-")
    for known in names:
        if known.casefold().replace("_", "-") == wanted:
            return known
    some = ", ".join(names) if len(names) <= 26 else f"{', '.join(names[:4])}, … {names[-1]}"
    raise InputError(f"there is no {kind} {quoted(name)}; choose from {some}")
