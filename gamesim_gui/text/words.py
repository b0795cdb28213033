"""Numbers and lists in words, with no more digits than they deserve."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, TypeAlias

Unit: TypeAlias = Literal["share", "money", "return", "number"]


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, as in `1 game` or `1,000 games`."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def agreeing(count: int, one: str, several: str) -> str:
    """Return `one` if the count is 1, and otherwise `several`."""
    return one if count == 1 else several


def listed(items: Sequence[object], joiner: str = "and") -> str:
    """Join items as a sentence does: `1`, `1 and 2`, or `1, 2 and 3`."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def some(items: Sequence[str], most: int = 4, joiner: str = "and") -> str:
    """List the first few items, and say how many more there are."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return listed(items, joiner)


def decimals_for(margin: float) -> int:
    """Return how many decimals are needed to show the first digit of a margin of error."""
    return min(10, max(0, -math.floor(math.log10(margin)))) if margin > 0 else 0


_SPARE = 5
"""The divisor of a simulated value's margin of error, before its digits are chosen.

The extra precision lets a reader check the value against its counts.
"""


def percent(share: float, margin: float) -> str:
    """Write a sampled share in per cent, to the digits that its margin of error deserves."""
    return "–" if math.isnan(share) else fixed_percent(share, decimals_for(margin * 100 / _SPARE))


def fixed(number: float, decimals: int) -> str:
    """Write a number with `decimals` decimals. A positive one that would round to 0 reads as in `<0.01`."""
    least = 10**-decimals
    return f"<{least:.{decimals}f}" if 0 < number <= least / 2 else f"{number:,.{decimals}f}"


def fixed_percent(share: float, decimals: int = 0) -> str:
    """Write a share in per cent, with `<1%` or `>99%` and the like where it would round to 0 or 100."""
    least = 10**-decimals
    nearly_all = 1e-10 < 100 - share * 100 <= least / 2
    if nearly_all:
        return f">{100 - least:.{decimals}f}%"
    # A half goes to the even digit, whatever noise the float has, so that two shares of a whole add to 100%.
    rounded = round(round(share * 10 ** (decimals + 2), 6), 0) / 10**decimals
    return f"{fixed(rounded or share * 100, decimals)}%"


def exact_percent(share: float, digits: int = 4, margin: float = 1) -> str:
    """Write an exact share in per cent to a few significant digits, never rounding it to 0% or 100%."""
    if math.isnan(share):
        return "–"
    if 0 < share < 1e-8:
        return f"{share * 100:.1e}%"
    if share == 0 or math.isclose(share, 1, abs_tol=1e-12):
        return f"{share:.0%}"
    decimals = max(
        digits - 1 - math.floor(math.log10(share * 100)), decimals_for(min(margin / _SPARE, 1 - share) * 100)
    )
    text = f"{share * 100:.{decimals}f}"
    return f"{text.rstrip('0').rstrip('.') if decimals else text}%"


def short_fraction(share: float) -> str:
    """Write a share as a fraction such as `231/1024`, or return "" if the fraction is long."""
    if math.isnan(share):
        return ""
    fraction = Fraction(share).limit_denominator(99_999)
    return str(fraction) if math.isclose(fraction, share, rel_tol=1e-13) else ""


def fraction_or_percent(share: float) -> str:
    """Write an exact share as a fraction if that is short, and otherwise in per cent."""
    fraction = short_fraction(share)
    return fraction if 0 < share < 1 and 0 < len(fraction) <= 7 else exact_percent(share)


def money(amount: float, margin: float | None = None) -> str:
    """Write dollars. A sampled amount has cents if its margin is small, and an exact one if it has any."""
    if not math.isfinite(amount):
        return "–"
    if amount <= -0.005:
        return f"-{money(-amount, margin)}"
    if 0 < amount < 0.005:
        return "<$0.01"
    has_cents = abs(amount - round(amount)) >= 0.005
    shows_cents = has_cents if margin is None else (margin < 1 or amount < 10)
    return f"${amount:z,.2f}" if shows_cents else f"${amount:z,.0f}"


def figure(value: float, unit: Unit, margin: float | None = None) -> str:
    """Write a value in its unit, to the digits that its margin deserves. With no margin, it is exact."""
    if unit == "share":
        return exact_percent(value) if margin is None else percent(value, margin)
    if unit == "return" and not math.isnan(value):
        return f"{figure(value * 100, 'number', margin and margin * 100)}%"
    if unit == "money" or math.isnan(value):
        return money(value, margin)
    if margin is not None:
        return f"{value:,.{decimals_for(margin / _SPARE)}f}"
    return f"{value:,.5g}" if abs(value) < 10_000 else f"{value:,.0f}"


def p_value(chance: float) -> str:
    """Write a p-value, as in `p = 0.25` or `p < 0.001`."""
    if chance < 0.001:
        return "p < 0.001"
    if chance > 0.99:
        return "p > 0.99"
    decimals = 2 if chance >= 0.1 else 3
    return f"p = {chance:.{decimals}f}"


def compact(number: float) -> str:
    """Write a number to three significant digits, as in `950`, `12.3k` or `4.5M`."""
    rounded = float(f"{number:.3g}")
    for size, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(rounded) >= size:
            return f"{rounded / size:.3g}{suffix}"
    return f"{rounded:.3g}"


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.{min(3, decimals_for(seconds / 10))}f} s" if seconds >= 0.001 else "under 0.001 s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:,.1f} h"


def sentences(*parts: str) -> str:
    """Join the parts that are not empty, with a space between them."""
    return " ".join(part for part in parts if part)
