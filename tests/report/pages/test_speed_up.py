"""The Speed-up page times the same run on more and more threads."""

import json

import pytest


def test_the_speed_up_times_one_run_on_each_number_of_threads(gamesim):
    rows = json.loads(gamesim("plinko", "--speed-up", "--trials", 300_000, "--json").stdout)["rows"]
    assert [row["Threads"] for row in rows] == list(range(1, len(rows) + 1))
    assert len({row["Checksum of the counts"] for row in rows}) == 1
    assert rows[-1]["Efficiency"] == pytest.approx(rows[0]["Seconds"] / rows[-1]["Seconds"] / len(rows))
    assert " on 1 thread." in gamesim("plinko", "--threads", 1, "--trials", 300_000).stdout
