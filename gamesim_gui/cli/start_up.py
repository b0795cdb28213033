"""Tuning a process of the command, before it imports any library."""

import atexit
import gc
import os

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def skip_needless_work() -> None:
    # No arithmetic here gains from OpenBLAS's threads, which take a while to start and then spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Importing and reading make many objects and little garbage, and at exit none needs collecting.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
