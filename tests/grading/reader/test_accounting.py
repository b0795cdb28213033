"""Every number is accounted for, or there is no verdict."""

import json
import re
import shlex
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim_gui import api
from gamesim_gui.api import InputError, JaiAlai, MontyHall, Plinko
from gamesim_gui.cli import flags
from gamesim_gui.cli.grading import shared_flags
from gamesim_gui.files.disk import read_text
from gamesim_gui.grading.clean_table import clean_text
from gamesim_gui.grading.verdicts import Grader
from tests.support import DATA

FILES = [
    (case["command"], DATA / folder / case["file"])
    for folder in ("submissions", "submissions/open", "more-submissions")
    for case in json.loads((DATA / folder / "expected.json").read_text())
    if case["command"].startswith("fit") and not case["file"].endswith((".xlsx", ".ods"))
]
GALTON = Plinko(walls=False, rows=6)


@cache
def grader_for(command):
    arguments, parser = shlex.split(command)[1:], flags.Parser("fit", "")
    kind = shared_flags.add_game(parser, arguments)
    shared_flags.add_flags(parser, kind)
    shared_flags.add_hint_flags(parser, kind)
    options = parser.parse_args(arguments)
    grader = Grader(flags.game_from(options, kind))
    return grader, shared_flags.hints_from(options, grader.game)


def reading(command, text):
    grader, hints = grader_for(command)
    return grader.ways_in.text(text)(hints)


def counts_in(found):
    return [[(each.measure.name, each.hits, each.of) for each in tally.counts] for tally in found.tallies]


@pytest.mark.parametrize(("command", "path"), FILES, ids=[path.name for _, path in FILES])
def test_a_verdict_accounts_for_every_number_and_its_table_reads_back(command, path):
    grader, hints = grader_for(command)
    *_, found = grader.sheets({"": read_text(path)}, hints)
    if found.reading and found.verdict != "unreadable":
        assert all(mark and mark.state != "unexplained" for mark in found.reading.marks.values())
        *_, again = grader.sheets({"": clean_text(found.rows)}, hints._replace(trials=None, rate=""))
        assert (again.verdict, again.read) == (found.verdict, found.read)


@settings(max_examples=400)
@given(st.sampled_from(FILES), st.data())
def test_changing_any_count_changes_the_reading_or_causes_a_refusal(file, data):
    """The counts are found here by their values in the reading, and not by the reader's own marks."""
    command, text = file[0], read_text(file[1])
    before = reading(command, text)
    values = {hits for tally in counts_in(before) for _, hits, _ in tally if hits > 30}
    spots = [
        found for found in re.finditer(r"(?<![\d.$,])\d+(?![\d%]|[.,]\d)", text) if int(found[0]) in values
    ]
    # A log's lines are numbered, and a prize may head a column.
    spots = [
        found
        for found in spots
        if not re.search(r"^\s*(\D+)?$", text[: found.start()].rpartition("\n")[2])
        or ":" in text[found.start() - 2 : found.start()]
    ]
    if before.problem or not spots:
        return
    spot = data.draw(st.sampled_from(spots))
    changed = text[: spot.start()] + str(int(spot[0]) + data.draw(st.integers(1, 25))) + text[spot.end() :]
    after = reading(command, changed)
    assert after.problem or counts_in(after) != counts_in(before)


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("Games: 1000", "used"),
        ("Stay losses: 669", "confirmed"),
        ("Switching leads by 338", "confirmed"),
        ("Switching is 2.02 times better", "confirmed"),
        ("Total wins: 1000", "confirmed"),
        ("Seed: 669", "set aside"),
        ("Took 12 ms", "set aside"),
        ("Switching should win 66.7%", "confirmed"),
        ("Handed in on 2027-01-15", "set aside"),
    ],
)
def test_each_number_is_marked_by_what_it_was_taken_for(text, state):
    found = api.fit(
        MontyHall(),
        f"Stay wins: 331 of 1000\nSwitch wins: 669\n{text}"
        if "Games" not in text
        else f"Stay wins: 331\nSwitch wins: 669\n{text}",
    )
    assert found.read == {"stay": (331, 1000), "switch": (669, 1000)}
    assert [mark.state for number, mark in found.reading.marks.items() if number.line == 3] == [state]


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (MontyHall(), "Games: 1000\nStay: 331\nSwitch: 669\nGambler wins: 500", "line 4: '500'"),
        (MontyHall(), "Games: 1000\nStay: 331\nSwitch: 669\nSwitching is better by 340", "line 4: '340'"),
        (MontyHall(), "Games: 1000\nStay: 331 (43.1%)\nSwitch: 669", "line 2: 331 out of 1,000 is not 43.1%"),
        (MontyHall(), "Games: 1000\nStay wins: NaN\nSwitch wins: 669", "line 2: an outcome is named"),
        (MontyHall(), "3000 games\nStay: win rate 0.336\nSwitch: failure rate 0.664", "line 3: an outcome"),
        (MontyHall(), "Games: 100\nStay: 33.37%\nSwitch: 66.63%", "33.37% cannot be out of 100"),
        (MontyHall(), "Games: 1000\nRounds: 1500\nStay: 331\nSwitch: 660", "out of 1,000 or 1,500"),
        (MontyHall(), "Games: 10000\nStay: 1650\nSwitch: 3340", "fit if the total was split"),
        (MontyHall(), "Games: 10000\nStay: 33\nSwitch: 67", "guess that they are counts"),
        (MontyHall(), "Doors: 10\nStay: 100/1000\nSwitch: 900/1000", "line 1 says 10 doors"),
        (MontyHall(), "stay 1000 331\nswitch 1000 669", "only a guess"),
        (MontyHall(), "The player may switch\nWins: 331\nLosses: 669", "only a guess"),
        (MontyHall(), "stay 331/1000\nswitch 669/1000\n\nstay 505/1000\nswitch 495/1000", "judge them apart"),
        (
            MontyHall(),
            "import math\ngames = 1000\nstay_wins = 0\nswitch_wins = 0\nprint(games)",
            "its source",
        ),
        (
            MontyHall(),
            "Games: 1000\nStay wins 331, losses in a row 9\nSwitch wins 669, losses 5",
            "line 1: '1000'",
        ),
        (MontyHall(), "Strategy,Wins,Games\nStay,#DIV/0!,100\nSwitch,20,30", "line 2"),
        (
            Plinko(),
            f"Slot E\n{[18, 55, 119, 197, 222, 190, 125, 59, 15]}\n{[*range(20, 46, 2)]}",
            "13 numbers",
        ),
        (GALTON, "Balls: 510\n[9, 44, 121, 153, 118, 47, 8]", "add up to 500, but are out of 510"),
        (Plinko(), "Slot E\n[16, 53, 115, 201, 236, 187, 113, 65, 14]\nTotal winnings: $9", r"line 3: '\$9'"),
    ],
)
def test_a_reading_in_doubt_gets_no_verdict(rules, text, cause):
    with pytest.raises(InputError, match=cause):
        api.fit(rules, text)


def test_a_mapping_is_read_as_records():
    assert api.fit(GALTON, dict(enumerate([9, 44, 121, 153, 118, 47, 8]))).read["A>2"] == (44, 500)
    assert api.fit(JaiAlai(), {(1, 8, 7): 12}, trials=1000).read == {"1-8-7": (12, 1000)}
    for counts in ({"stay": 3, "seed": 7}, {"stay": 3, "switch": "7\nstay 1"}):
        with pytest.raises(InputError, match="is not an outcome with its count"):
            api.fit(MontyHall(), counts, trials=10)


PIECES = [
    *"AE0123 ,;:=\t\n[]()%$-/.|",
    "stay",
    "switch",
    "wins",
    "games",
    "Team",
    "bin",
    "of",
    "total",
    "mean",
    "1000",
    "0.33",
    "$100",
    "outcome,count,of\n",
    "above average",
    "1-2-3",
]


@settings(max_examples=600)
@given(
    st.sampled_from([MontyHall(), Plinko(), JaiAlai(teams=3)]),
    st.lists(st.sampled_from(PIECES), max_size=30),
    st.sampled_from(["", " "]),
)
def test_any_text_gives_a_verdict_or_a_refusal_in_every_game(rules, pieces, gap):
    with suppress(InputError):
        assert api.fit(rules, gap.join(pieces), trials=1000).verdict in ("fits", "does not fit", "too few")
