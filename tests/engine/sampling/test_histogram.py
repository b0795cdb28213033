"""Both ways of counting give the same counts, and only a long run loads the second."""

import subprocess
import sys
from threading import Event

import numpy as np
import pytest

from gamesim_gui import api
from gamesim_gui.engine.sampling import histogram as counting


@pytest.fixture(autouse=True)
def _as_in_a_new_process(monkeypatch):
    monkeypatch.setattr(counting, "_scipy_is_loaded", Event())


@pytest.mark.parametrize("trials", [1, 10**12])
@pytest.mark.parametrize("length", [0, 5, 2**17 + 1, 2**22 + 2**18 + 1])
@pytest.mark.parametrize(
    ("dtype", "size"),
    [(np.uint8, 9), (np.uint8, 256), (np.uint16, 1), (np.uint16, 2**16), (np.uint32, 70_000)],
)
def test_every_entry_is_counted_once(trials, length, dtype, size):
    entries = np.random.default_rng(1).integers(size, size=length + 1, dtype=dtype)[1:]
    counting.prepare_to_count(trials)
    counts = counting.histogram(entries, size)
    assert counts.dtype == np.int64
    assert np.array_equal(counts, np.bincount(entries, minlength=size))


@pytest.mark.parametrize(
    "settings",
    [api.JaiAlai(), api.Plinko(right=0.6), api.MontyHall(), api.MontyHall(doors=40, cars=5, opens=3)],
)
def test_a_run_has_the_same_counts_either_way(settings):
    short_way = api.simulate(settings, 5 * 10**6, seed=1)._run.counts
    counting.prepare_to_count(10**12)
    assert np.array_equal(api.simulate(settings, 5 * 10**6, seed=1)._run.counts, short_way)


def test_only_a_long_run_imports_sparse_arrays():
    script = """
import sys
from gamesim_gui import api
for trials in (10**7, 3 * 10**8):
    api.simulate(api.MontyHall(), trials)
    print("scipy.sparse" in sys.modules)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert printed.stdout.split() == ["False", "True"]
