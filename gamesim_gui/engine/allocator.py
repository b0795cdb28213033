"""Tuning glibc's allocator, which hands memory back too soon during a run, and too late after it."""

import ctypes
import sys
from functools import cache

import numpy as np

_MOST_HEAPS = -8
"""The number by which `mallopt` knows its setting M_ARENA_MAX."""


@cache
def keep_freed_blocks() -> None:
    """Have each block's arrays kept to use again, or a quarter of a run goes on faulting them in anew."""
    # Once glibc has freed an array this large, it keeps smaller ones.
    np.empty(30 * 2**20, np.uint8)


def share_one_heap() -> None:
    """Have new threads use the main heap, since `release_freed_memory` cannot shrink heaps of their own."""
    _call_glibc("mallopt", _MOST_HEAPS, 1)


def release_freed_memory() -> None:
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    """Call a function of the C library, unless this system has none of that name."""
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
