"""Every number is accounted for or there is no verdict, and every refusal has a way forward."""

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
from gamesim_gui.cli import flags, judging
from gamesim_gui.cli.main import main
from gamesim_gui.files.disk import read_text
from gamesim_gui.grading.clean_table import clean_text
from gamesim_gui.grading.verdicts import Grader
from tests.support import DATA

FILES = [
    (case["command"], DATA / folder / case["file"])
    for folder in ("submissions", "more-submissions")
    for case in json.loads((DATA / folder / "expected.json").read_text())
    if case["command"].startswith("fit")
]
GALTON = Plinko(walls=False, rows=6)


@cache
def grader_for(command):
    arguments, parser = shlex.split(command)[1:], flags.Parser("fit", "")
    kind = judging.add_game(parser, arguments)
    judging.add_flags(parser, kind)
    judging.add_hint_flags(parser, kind)
    options = parser.parse_args(arguments)
    grader = Grader(flags.game_from(options, kind))
    return grader, judging.hints_from(options, grader.game)


def reading(command, text):
    grader, hints = grader_for(command)
    return grader.ways_in.text(text)(hints)


def counts_in(found):
    return [[(each.measure.name, each.hits, each.of) for each in tally.counts] for tally in found.tallies]


@pytest.mark.parametrize(("command", "path"), FILES, ids=[path.name for _, path in FILES])
def test_a_verdict_accounts_for_every_number_and_its_table_reads_back(command, path):
    grader, hints = grader_for(command)
    *_, found = grader.sheets({"": read_text(path)}, hints)[0]
    if found.reading and found.verdict != "unreadable":
        assert all(mark and mark.state != "unexplained" for mark in found.reading.marks.values())
        *_, again = grader.sheets({"": clean_text(found.rows)}, hints._replace(trials=None, rate=""))[0]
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
        ("Switching should win 66.7%", "set aside"),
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


WINS_BY_TEAM = "".join(
    f"Team {team}: {wins}\n" for team, wins in enumerate([1631, 1676, 1419, 1248, 1006, 941, 896, 1183], 1)
)
BUGGY = "Stay: 500 of 1000\nSwitch: 500 of 1000"
BINS = [166, 617, 1202, 1884, 2229, 1893, 1284, 547, 178]
BY_LETTER = "".join(f"Slot {letter}: {count}\n" for letter, count in zip("ABCDEFGHI", BINS, strict=True))
FROM_0 = "".join(f"Bin {at}: {count}\n" for at, count in enumerate(BINS))


@pytest.mark.parametrize(
    "second_run",
    [
        *(f"{title}\n{BUGGY}" for title in ("Different seed", "Theodore", "Normal host", "Cumulative")),
        "Probability theory homework\nGames: 1000\nStay: 500\nSwitch: 500",
        "Staying would have won 500 of 1000\nSwitching would have won 500 of 1000",
        "Odds of winning by switching: 50%",
        "Switch wins with a new seed: 500 of 1000",
        "".join(f"Batch {letter}: {500 + at}\n" for at, letter in enumerate("ABCDEFG")),
    ],
)
def test_a_stray_word_never_hides_a_run(second_run):
    with pytest.raises(InputError, match=r"^line \d"):
        api.fit(MontyHall(), f"Stay: 338 of 1000\nSwitch: 662 of 1000\n\n{second_run}")


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        (MontyHall(), "Games: 10000\nStay failure rate: 0.6656\nSwitch failure rate: 0.3344"),
        (MontyHall(), "Stay wins-losses: 3341-6659\nSwitch wins-losses: 6659-3341"),
        (MontyHall(), "Stay win:loss = 3341:6659\nSwitch win:loss = 6659:3341"),
        (
            MontyHall(),
            "I spent 3 hours on this. At first switching won 50% of 1000 games but I fixed that bug.",
        ),
        (MontyHall(), "Stay (wins/losses): 1008/1992"),
        (MontyHall(), "5000 games\nStay: house wins 3351\nSwitch: house wins 1649"),
        (JaiAlai(), "Wins, sorted: [1810, 1984, 2049, 2290, 2603, 2766, 3187, 3311]"),
        (JaiAlai(), "Rallies won\n[10331, 10382, 9649, 9152, 8411, 7770, 7000, 6793]"),
        (MontyHall(), "Stay (W/L): 1008/1992"),
        (JaiAlai(), f"Second run\n{WINS_BY_TEAM}"),
        (JaiAlai(), "Show results\nTeam  Wins\n" + WINS_BY_TEAM.replace("Team ", "").replace(": ", "     ")),
        (Plinko(), "N = 4000\nSlot E: 4000\nSlot A: 3.2%"),
        (Plinko(), f"Dropped from the slot just left of the middle\n{BINS[1:] + BINS[:1]}"),
        (Plinko(), f"Slot E\n[0, 3, 6, 10, 12, 9, 6, 3, 1]\n\nNext slot over\n{BINS[-1:] + BINS[:-1]}"),
        (MontyHall(), f"With a random host\n{BUGGY}"),
        (Plinko(), f"10000 chips\n{BY_LETTER}"),
        (
            Plinko(),
            "Slot E, 4000 chips, cumulative\n" + "".join(f"Bin {n}: {444 * n}\n" for n in range(1, 10)),
        ),
        (JaiAlai(), "Without doubling\n[1529, 1487, 1417, 1314, 1225, 1075, 1018, 935]"),
    ],
)
def test_a_right_program_is_refused_and_not_failed_where_its_words_may_mean_something_else(rules, text):
    with pytest.raises(InputError, match=r"^line \d"):
        api.fit(rules, text)


@pytest.mark.parametrize(
    ("rules", "text", "name", "count"),
    [
        (MontyHall(), "Name: Theodore Cummings\nGames: 1000\nStay: 338\nSwitch: 662", "stay", (338, 1000)),
        (MontyHall(), "Monty Hall problem trials: 2000\nSwitch wins: 1330", "switch", (1330, 2000)),
        (
            MontyHall(),
            "How many games should I play? 300\nShould I switch (y/n)? y\nWins: 199",
            "switch",
            (199, 300),
        ),
        (MontyHall(), "2 runs of 1000 games\nkeep: 347 swap: 653\nkeep: 327 swap: 673", "stay", (674, 2000)),
        (Plinko(), "Slot E\n{0: 386, 100: 36, 500: 133, 1000: 239, 10000: 206}", "E prize 500", (133, 1000)),
        (JaiAlai(), "Wins: [163,158,135,118,102,101,103,120]", "win 2", (158, 1000)),
        (MontyHall(), "Games: 900\nSwitch (1 = yes, 0 = no)? 0\nWins: 290", "stay", (290, 900)),
        (
            MontyHall(),
            "Games: 1000\nswitch: 683\nswitch: 654\nAverage switch win rate: 66.85%",
            "switch",
            (1337, 2000),
        ),
        (
            Plinko(),
            "Which slot (0-8)? 2\nPath: [2.0, 2.5, 2.0]\nWinnings: $0.00\nYour selection: 2\n"
            "How many chips? 1000\nWhich slot (0-8)? 3\nTotal winnings: $2255800.00",
            "D mean prize",
            (2255800, 1000),
        ),
        (MontyHall(), "10000 games\nWins w/o switching: 3341", "stay", (3341, 10000)),
        (
            MontyHall(),
            "Switch wins out of 1000 games: 662\nSwitching should win 66.7%",
            "switch",
            (662, 1000),
        ),
        (
            MontyHall(),
            "".join(f"Game {n}: switched and {'won' if n % 3 else 'lost'}\n" for n in range(1, 61)),
            "switch",
            (40, 60),
        ),
        (Plinko(), f"10000 disks dropped from slot E\n{BY_LETTER}", "E>2", (617, 10000)),
        (Plinko(), f"10000 chips dropped from the middle\n{BY_LETTER}", "E>2", (617, 10000)),
        (Plinko(), f"Dropping 10000 from the middle slot\n{FROM_0}", "E>2", (617, 10000)),
        (Plinko(), "Chance of big money (900 tries)\nA: 3%\nE: 22%", "E big money", (198, 900)),
        (JaiAlai(), f"Ran 10000 games in 0.42 seconds\n{WINS_BY_TEAM}", "win 1", (1631, 10000)),
        (Plinko(), f"Enter slot (0-8): 4\n{FROM_0}", "E>2", (617, 10000)),
        (Plinko(), f"Dropping 10000 chips in slot 4\n{FROM_0}", "E>2", (617, 10000)),
        (
            Plinko(),
            "Drop slot: 5\n2 - Drop many chips\nTotal winnings on 50 chips: $128,000",
            "E mean prize",
            (128000, 50),
        ),
        (
            JaiAlai(teams=3),
            "Games: 90\n" + "".join(f"Team {n}\n  Wins: {28 + n}\n" for n in (1, 2, 3)),
            "win 3",
            (31, 90),
        ),
    ],
)
def test_everyday_wordings_are_read(rules, text, name, count):
    assert api.fit(rules, text).read[name] == count


def test_a_known_mistake_bears_out_a_reading_with_a_strange_word():
    found = api.fit(MontyHall(), "Timid stayer: 331 of 1000\nBold switcher: 502 of 1000")
    assert "switching picks again at random" in found.feedback


def test_a_clean_table_settles_a_doubt_about_runs_that_differ(fit):
    refused = fit("monty-hall", f"Stay: 338 of 1000\nSwitch: 662 of 1000\n\n{BUGGY}")
    assert fit("monty-hall", refused["best_guess"])["verdict"] == "does not fit"


@pytest.fixture
def fit(capsys, tmp_path):
    def run(game, text, *more):
        (tmp_path / "a.txt").write_text(text)
        main(["fit", *shlex.split(game), str(tmp_path / "a.txt"), "--json", *more])
        return json.loads(capsys.readouterr().out)[-1]

    return run


@pytest.mark.parametrize(
    ("game", "text", "flags"),
    [
        ("monty-hall", "stay 0.3412\nswitch 0.6631", {"--trials N"}),
        ("monty-hall", "Cars: 1351\nGoats: 649", {"--rate NAME"}),
        ("monty-hall", "Win rate: 66.31%", {"--rate NAME", "--trials N"}),
        (
            "monty-hall --host ignorant",
            "stay 612/1210\nswitch 587/1190",
            {"--read-as offers", "--read-as all-games"},
        ),
        ("plinko", "Big money: 22.6%", {"--slot NAME", "--trials N"}),
        ("plinko", "Disks: 1000", set()),
        ("plinko", "Slot E\nDisks: 1000\nBig money: 226\nOther wins: 7", set()),
    ],
)
def test_every_remedy_that_is_offered_works(fit, game, text, flags):
    refused = fit(game, text)
    assert (refused["verdict"], set(re.findall(r"--[\w-]+ [\w-]+", refused["words"]))) == (
        "unreadable",
        flags,
    )
    given = {"--trials N": "--trials 10000", "--rate NAME": "--rate switch", "--slot NAME": "--slot E"}
    for remedy in [flags] if given.keys() & flags else [[each] for each in flags]:
        more = " ".join(given.get(each, each) for each in remedy).split()
        assert fit(game, text, *more)["verdict"] in ("fits", "does not fit")


def test_a_refusal_prints_a_table_that_can_be_corrected_and_fed_back(gamesim, fit):
    text = "Stay wins: 331 of 1000\nSwitch wins: 51.0% of 1000\nStubborn wins: 12"
    table = gamesim("fit", "monty-hall", "-", stdin=text, status=2).stdout
    assert table == "outcome,count,of\nstay,331,1000\nswitch,51.0%,1000\n"
    assert fit("monty-hall", table)["verdict"] == "does not fit"
    assert fit("monty-hall", table.replace("51.0%", "669").replace(",", ";"))["verdict"] == "fits"
    assert "line 3: 'lots' is not a count" in fit("monty-hall", table.replace("51.0%", "lots"))["words"]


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


@pytest.mark.parametrize("heading", ["BETTER THAN AVERAGE TRIFECTAS", "Trifectas above average"])
def test_a_listing_with_an_unknown_bug_fails(heading):
    found = api.fit(JaiAlai(), f"{heading}: 1000 TRIALS\n5 6 8 300\n6 5 8 200\n")
    assert found.verdict == "does not fit"
