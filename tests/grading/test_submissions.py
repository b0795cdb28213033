"""Each sample of what people hand in gets its expected reading and verdict."""

import json
import re
import shlex

import pytest

from gamesim_gui.cli.main import main
from tests.support import DATA

CASES = [
    (DATA / folder, case)
    for folder in ("submissions", "submissions/open", "more-submissions")
    for case in json.loads((DATA / folder / "expected.json").read_text())
]
SAID = {
    "blank-wins": "line 2 has Stay games but no wins, which may mean 0 or missing",
    "two-counts-alone": "same 3,943 games.*--trials",
    "ignorant-host-offers-only": "fit if .*with an offer, and not if .*all games.*--read-as offers",
    "shares-alone": "number of games.*--trials",
    "bins-from-0-or-1": "fit if .*at 0, and not if .*at 1.*--read-as from-0",
    "hidden-sheet": "Left out: the sheet .* .hidden",
    "repeated-cells": "too many cells",
    "two-listings": "5 trials|of 1,000",
    "listing-with-rows-below-average": "^(?!.*Not consistent).*not above the average",
    "scores-carried-over": "scores are not reset",
    "point-count-carried-over": "point count is not reset",
    "plays-past-the-target": "needs more than 7",
    "prints-the-worth": "prints what the point added",
    "listing-contradicts-games": "listing of the games above it",
    "same-game-five-times": "all 5 games are the same.*seeded",
    "one-side-always-wins": "not 50-50",
}


@pytest.fixture
def judge(capsys):
    def run(command, *files):
        status = main([*shlex.split(command), *map(str, files), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(("folder", "case"), CASES, ids=[case["file"] for _, case in CASES])
def test_each_gets_its_reading_and_its_verdict(judge, folder, case):
    path = folder / case["file"]
    status, (*others, found) = judge(case["command"], path)
    if case.get("may_refuse") and found["verdict"] == "unreadable":
        assert re.match(r"line \d+: ", found["words"])
        return
    assert (found["verdict"], len(others)) == (case["verdict"], path.stem == "two-listings")
    assert status == {"fits": 0, "legal": 0, "passes": 0, "unreadable": 2}.get(case["verdict"], 1)
    read = {each["name"]: [each["hits"], each["of"]] for each in found.get("read", ())}
    assert read.items() >= case.get("read", {}).items()
    if "says" in case:
        assert re.search(SAID[path.stem], found["words"], re.DOTALL)
