"""Fast counting of small whole numbers.

`numpy.bincount` holds the interpreter's lock for half of its work, so threads queue for it. SciPy adds up the
repeated entries of a sparse row without the lock, but only a long run repays its import.
"""

from copy import copy
from functools import cache
from threading import Event
from typing import Any

import numpy as np

from gamesim_gui.engine.arrays import Array, Counts

_TRIALS_THAT_REPAY_SCIPY = 2**28
_FEWEST_FOR_SCIPY = 2**16
_ENTRIES_AT_ONCE = 2**21
"""The most entries counted at once, since each is widened to be counted."""

_scipy_is_loaded = Event()


def prepare_to_count(trials: int) -> None:
    """Load the quicker way to count, if this many trials repay it. The counts are the same either way."""
    if trials >= _TRIALS_THAT_REPAY_SCIPY:
        import scipy.sparse  # noqa: F401

        _scipy_is_loaded.set()


def histogram(entries: Array, size: int) -> Counts:
    """Count how often each number below `size` occurs. No entry may be larger. Bytes are counted in pairs."""
    if entries.itemsize == 1 and len(entries) >= 2**17:
        even = len(entries) & ~1
        pairs = histogram(entries[:even].view(np.uint16), 2**16).reshape(256, 256)[:size, :size]
        singles: Counts = pairs.sum(axis=0) + pairs.sum(axis=1) + histogram(entries[even:], size)
        return singles
    held = _count_piece(entries[:_ENTRIES_AT_ONCE], size).astype(np.int64, copy=False)
    for first in range(_ENTRIES_AT_ONCE, len(entries), _ENTRIES_AT_ONCE):
        held += _count_piece(entries[first : first + _ENTRIES_AT_ONCE], size)
    return held


def _count_piece(entries: Array, size: int) -> Array:
    if len(entries) < _FEWEST_FOR_SCIPY or not _scipy_is_loaded.is_set():
        return np.bincount(entries, minlength=size)
    # SciPy checks no entry's range, so the row has room for any cell that faulty rules could leave.
    row = copy(_empty_row(max(size, 2**16)))
    row.data = _ones()[: len(entries)]
    row.indices = entries.astype(np.int32)
    row.indptr = np.array([0, len(entries)], np.int32)
    return np.asarray(row.toarray()[0, :size])


@cache
def _empty_row(size: int) -> Any:
    """Return a sparse row to copy and fill, which holds the lock for less time than making a new one."""
    from scipy.sparse import csr_array

    return csr_array((1, size), dtype=np.int32)


@cache
def _ones() -> Array:
    return np.ones(_ENTRIES_AT_ONCE, np.int32)
