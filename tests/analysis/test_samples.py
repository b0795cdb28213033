"""A repeat cuts one run into many."""

import re

import pytest

from gamesim_gui import api
from tests.support import figures


def test_repeats_are_consecutive_ranges_of_one_run():
    hits = figures(api.repeat(api.MontyHall(), "switch", runs=100, trials=700, seed=2), "Count")
    for runs in (1, 2, 100):
        assert sum(hits[:runs]) == api.simulate(api.MontyHall(), 700 * runs, seed=2).rate("switch").hits


def test_at_a_thousand_disks_e_fails_to_come_first_about_one_time_in_eleven():
    note = api.repeat(api.Plinko(), "E big money", runs=4000, seed=1).note
    caught, failed = (int(found.replace(",", "")) for found in re.findall(r"([\d,]+) of 4,000", note))
    assert caught / 4000 == pytest.approx(0.95, abs=0.012)
    assert failed / 4000 == pytest.approx(1 / 11, abs=0.016)
