"""Fast counting of small whole numbers."""

import numpy as np

from gamesim_gui.engine.arrays import Array, Counts

_ENTRIES_AT_ONCE = 2**19
"""The most entries counted at once, since numpy widens each to 8 bytes to count it."""


def histogram(entries: Array) -> Counts:
    """Count how often each possible value of one or two bytes occurs. Bytes are counted in pairs."""
    if entries.itemsize == 1:
        if len(entries) < 2**17:
            return np.bincount(entries, minlength=256)
        even = len(entries) & ~1
        pairs = histogram(entries[:even].view(np.uint16)).reshape(256, 256)
        singles: Counts = pairs.sum(axis=0) + pairs.sum(axis=1) + histogram(entries[even:])
        return singles
    held = np.bincount(entries[:_ENTRIES_AT_ONCE], minlength=2**16)
    for first in range(_ENTRIES_AT_ONCE, len(entries), _ENTRIES_AT_ONCE):
        held += np.bincount(entries[first : first + _ENTRIES_AT_ONCE], minlength=2**16)
    return held
