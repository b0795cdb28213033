"""Chances are the odds of a game's next choice. The drivers draw from them, or follow every branch."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from gamesim_gui.engine.arrays import Array, Floats

MOST_OPTIONS = 2**16
_ROUNDING = 1e-12
"""How near to 1 weights must add up, to be used as they are. No draw is fine enough to tell."""


def _holding(options: int) -> type[np.uint8 | np.uint16]:
    """Return the smallest integer type that can number this many options, or raise ValueError."""
    if not 1 <= options <= MOST_OPTIONS:
        raise ValueError(f"a choice has from 1 to {MOST_OPTIONS:,} options, not {options:,}")
    return np.uint8 if options <= 256 else np.uint16


class Randomness(Protocol):
    def uniform(self, count: int, size: int) -> Array:
        """Draw unsigned integers of `size` bytes, with every value equally likely."""

    def coins(self, count: int) -> Array:
        """Draw zeros and ones at even odds."""

    def below(self, options: int | Array, count: int) -> Array:
        """Draw whole numbers, each equally likely to be any below its number of options."""


class Branches(NamedTuple):
    """Every choice that can happen in every trial, with its chance."""

    trial: Array
    choice: Array
    chance: Floats


class Chances(Protocol):
    """The odds of the next choice in each of several trials. Choices count from 0."""

    @property
    def dtype(self) -> type[np.uint8 | np.uint16]:
        """The type that holds a choice: a byte, unless there are more than 256 options."""

    def draw(self, draws: Randomness, trials: int) -> Array:
        """Draw a random choice for each trial, biased by at most 2^-32."""

    def count_branches(self, trials: int) -> int:
        """Return how many branches there are, without making them."""

    def branches(self, trials: int) -> Branches:
        """Return every choice that can happen in each trial, with its chance."""


@dataclass(frozen=True)
class Evenly:
    """Chances that make every option equally likely.

    `options` is the number of options: one number for all trials, or an array with one for each trial.
    """

    options: int | Array
    always_scaled: bool = False
    """True to draw two options like any other number, and not as a coin. Seeds depend on it."""

    @property
    def dtype(self) -> type[np.uint8 | np.uint16]:
        return _holding(self.options if isinstance(self.options, int) else int(self.options.max()))

    def draw(self, draws: Randomness, trials: int) -> Array:
        if isinstance(self.options, int) and self.options == 2 and not self.always_scaled:
            return draws.coins(trials)
        return draws.below(self.options, trials).astype(self.dtype)

    def count_branches(self, trials: int) -> int:
        return int(np.full(trials, self.options).sum())

    def branches(self, trials: int) -> Branches:
        if isinstance(self.options, int):
            trial, choice = _row_and_column(np.arange(trials * self.options), self.options)
            return Branches(trial, choice.astype(self.dtype), np.full(len(trial), 1 / self.options))
        options = np.full(trials, self.options)
        trial, choice = np.nonzero(np.arange(options.max()) < options[:, None])
        return Branches(trial, choice.astype(self.dtype), (1 / options).take(trial))


def _row_and_column(places: Array, columns: int) -> tuple[Array, Array]:
    """Return where places in a flattened table lie. numpy's own ways to do so are several times as slow."""
    rows = places // columns
    return rows, places - rows * columns


def _as_odds(weights: ArrayLike) -> Floats:
    """Return weights as a read-only table whose rows each add up to 1, or raise ValueError."""
    try:
        table = np.array(weights, np.float64, ndmin=2)
    except (TypeError, ValueError):
        raise ValueError("weights must be a list of numbers, or rows of numbers of one length") from None
    if table.ndim > 2 or not table.size or np.ndim(weights) == 0:
        raise ValueError(
            f"weights must be a list of numbers, or a row for each case, not of shape {np.shape(weights)}"
        )
    _holding(table.shape[1])
    usable = np.isfinite(table) & (table >= 0)
    if not usable.all():
        case, choice = np.argwhere(~usable)[0]
        raise ValueError(
            f"weights must be finite and not negative, but choice {choice} of case {case} has"
            f" {table[case, choice]:g}"
        )
    greatest = table.max(axis=1, keepdims=True)
    if not greatest.all():
        raise ValueError(f"each case needs a weight above 0, but case {greatest.argmin()} has none")
    with np.errstate(over="ignore"):
        adds_up = np.abs(table.sum(axis=1, keepdims=True) - 1) <= _ROUNDING
    scaled = table / greatest  # or the sum of large weights would overflow
    # A row that already adds up keeps its last bits, on which seeds depend.
    odds = np.where(adds_up, table, scaled / scaled.sum(axis=1, keepdims=True))
    odds.flags.writeable = False
    return odds


def _case_numbers(case: Array | int) -> Array | int:
    return case.view(np.uint8) if isinstance(case, np.ndarray) and case.dtype == np.bool_ else case


class Weighted:
    """Chances that pick each option in proportion to its weight.

    The weights are a list, or a table in which `case` says which row each trial uses. Each row is scaled to
    add up to 1. Weights that cannot be odds raise ValueError.
    """

    def __init__(self, table: ArrayLike, case: Array | int = 0) -> None:
        self.table = _as_odds(table)
        self.case = _case_numbers(case)

    @property
    def dtype(self) -> type[np.uint8 | np.uint16]:
        return _holding(self.table.shape[1])

    def in_case(self, case: Array) -> Weighted:
        """Return these odds with `case` giving each trial's row of weights. A mask picks row 0 or row 1."""
        # Rules call this at every step, so the table is shared and is not checked again.
        chances = Weighted.__new__(Weighted)
        chances.table = self.table
        chances.case = _case_numbers(case)
        return chances

    def draw(self, draws: Randomness, trials: int) -> Array:
        if self.table.shape[1] == 2:
            return self._toss(draws, trials)
        # The cases' ranges lie end to end, so that one search serves them all.
        cases, options = self.table.shape
        sums = self.table.cumsum(axis=1)
        edges = (sums / sums[:, -1:] * 2**32).astype(np.int64) + (np.arange(cases)[:, None] << 32)
        case = np.asarray(self.case, np.int64)
        found = np.searchsorted(edges.ravel(), draws.uniform(trials, 4) + (case << 32), side="right")
        return np.asarray(found - case * options, self.dtype)

    def _toss(self, draws: Randomness, trials: int) -> Array:
        """Draw between two options. One byte settles 255 tosses in 256, and only a tie draws 32 bits more."""
        coarse, fine = _bars(self.table.tobytes())
        bar = coarse.take(self.case)
        drawn = draws.uniform(trials, 1)
        ones: Array = drawn < bar
        (ties,) = (drawn == bar).nonzero()
        tied_case = self.case if isinstance(self.case, int) else self.case[ties]
        ones[ties] = draws.uniform(len(ties), 4) < fine[tied_case]
        return ones.view(np.uint8)

    def count_branches(self, trials: int) -> int:
        return int(np.broadcast_to(np.count_nonzero(self.table, axis=1)[self.case], trials).sum())

    def branches(self, trials: int) -> Branches:
        chance = self.table.take(np.broadcast_to(self.case, trials), axis=0)
        possible = np.flatnonzero(chance > 0)
        trial, choice = _row_and_column(possible, self.table.shape[1])
        return Branches(trial, choice.astype(self.dtype), chance.take(possible))


@lru_cache(maxsize=64)  # or small blocks would spend most of their time here
def _bars(table: bytes) -> tuple[Array, Array]:
    """Return the thresholds that a weighted coin's random bits are compared with, for each row of odds.

    They are the first 8 bits of the chance of choice 1, and the 32 bits after those.
    """
    limit = np.rint(np.frombuffer(table)[1::2] * 2**40).astype(np.int64)
    coarse = np.minimum(limit >> 32, 255)
    return coarse.astype(np.uint8), limit - (coarse << 32)


def coin(chance_of_one: ArrayLike) -> Weighted:
    """Return the odds of a coin that gives 1 with this chance, and otherwise 0.

    A list of chances gives a coin for each case, to pick from with `in_case`.
    """
    ones = np.asarray(chance_of_one, np.float64).ravel()
    is_a_chance = (ones >= 0) & (ones <= 1)
    if not is_a_chance.all():
        raise ValueError(f"a coin's chance must be from 0 to 1, not {ones[~is_a_chance][0]}")
    return Weighted(np.column_stack([1 - ones, ones]))


FAIR_COIN = Evenly(2)
