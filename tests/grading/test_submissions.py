"""Results as people hand them in: what is read, what is said, and a class at once."""

import json
import random
import re
import shlex
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim_gui import api
from gamesim_gui.cli.main import main
from gamesim_gui.engine.replay import narrate
from tests.support import DATA, LEGAL_TRACE, game_of

CASES = [
    (DATA / folder, case)
    for folder in ("submissions", "more-submissions")
    for case in json.loads((DATA / folder / "expected.json").read_text())
]
SAID = {
    "blank-wins": "line 2 has Stay games but no wins, which may mean 0 or missing",
    "two-counts-alone": "same 3,943 games.*--trials",
    "ignorant-host-offers-only": "fit if .*with an offer, and not if .*all games.*--read-as offers",
    "shares-alone": "number of games.*--trials",
    "bins-from-0-or-1": "fit if .*at 0, and not if .*at 1.*--read-as from-0",
    "two-listings": "5 trials|of 1,000",
    "listing-with-rows-below-average": "not above the average",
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
    assert status == {"fits": 0, "legal": 0, "unreadable": 2}.get(case["verdict"], 1)
    read = {each["name"]: [each["hits"], each["of"]] for each in found["read"]}
    assert read.items() >= case.get("read", {}).items()
    if "says" in case:
        assert re.search(SAID[path.stem], found["words"], re.DOTALL)


REMARKS = """
-----
Results
Homework 3, due 2027-01-15
Seed: 987654
Elapsed: 1.52 s
Done!
Theory says that switching wins 2/3 of the time.
Should you stay or switch?
There are 3 doors.
I was surprised that anyone lost at all.
Written in 2026
Expected: stay 33.3%, switch 66.7%"""
PROSE = st.lists(st.sampled_from(REMARKS.splitlines()), max_size=3)
WORDINGS = [
    "{0}: {1} / {2}",
    "{0} won {1} out of {2} games",
    "{0} wins = {1}, losses = {3}",
    "In {2} games, {0} won {1} times.",
    "{1} of {2} were won by {0}",
    "{0},{1},{2}",
]


@settings(max_examples=150)
@given(
    st.sampled_from(["Stay", "sticking", "KEEP", "not switching", "no_switch", "Holding"]),
    st.sampled_from(["Switch", "swapping", "CHANGE", "not staying", "alwaysSwitch"]),
    st.sampled_from(WORDINGS),
    st.tuples(st.integers(100, 10**6), st.integers(100, 10**6)),
    st.tuples(PROSE, PROSE, PROSE),
    st.booleans(),
)
def test_rewording_reordering_and_prose_never_change_the_counts(
    stay, switch, wording, games, prose, backward
):
    counts = {"stay": (games[0] // 3, games[0]), "switch": (2 * games[1] // 3, games[1])}
    lines = [
        wording.format(name, won, of, of - won)
        for name, (won, of) in zip((stay, switch), counts.values(), strict=True)
    ]
    first, second = lines[:: -1 if backward else 1]
    assert (
        api.fit(api.MontyHall(), "\n".join([*prose[0], first, *prose[1], second, *prose[2]])).read == counts
    )


@given(
    st.sampled_from(["{}: {}", "Bin {} -> {}", "pocket {} holds {} balls", "{}\t{}", "{},{}", "[{}] = {}"]),
    st.permutations(range(7)),
    st.integers(0, 1),
    st.tuples(PROSE, PROSE),
)
def test_bins_in_any_words_and_order(wording, order, first, prose):
    counts = [9, 44, 121, 153, 118, 47, 8]
    lines = [*prose[0], *(wording.format(at + first, counts[at]) for at in order), *prose[1]]
    read = api.fit(api.Plinko(walls=False, rows=6), "\n".join(lines)).read
    assert read == {f"A>{at + 1}": (count, 500) for at, count in enumerate(counts)}


def table_of(rules, trials, pattern, seed=1, **where):
    result = api.simulate(rules, trials, seed=seed, **where)
    tally = result.tally | {
        f"win {team}": result.rate(f"win {team}").hits for team in range(1, 9) if "win" in pattern
    }
    return {name: hits for name, hits in tally.items() if re.fullmatch(pattern, name)}


@pytest.mark.parametrize(
    ("played", "claimed", "pattern", "mistake"),
    [
        (api.JaiAlai(double_from=9), api.JaiAlai(), r"win \d", "starts late"),
        (api.JaiAlai(double_from=0), api.JaiAlai(), r"win \d", "never double"),
        (api.JaiAlai(ties="playoff"), api.JaiAlai(), r"\d-\d-\d", "ties are played off"),
        (api.Plinko(walls=False, rows=11), api.Plinko(walls=False, rows=10), r"A>\d+", "a row too many"),
    ],
)
def test_the_likely_bug_is_named(played, claimed, pattern, mistake):
    counts = table_of(played, 50_000, pattern)
    text = "\n".join(f"{name.removeprefix('A>')}: {count}" for name, count in counts.items())
    assert re.search(f"Likely mistake: [^;]*{mistake}", api.fit(claimed, text).words)


def test_an_ignorant_host_and_flat_walls_are_named():
    assert "a door at random" in api.fit(api.MontyHall(), "stay 330/1000\nswitch 338/1000").words
    coins, bins = random.Random(1), [0] * 9
    for _ in range(5000):
        x = 0
        for _ in range(12):
            x = min(16, max(0, x + coins.choice([-1, 1])))
        bins[x // 2] += 1
    assert "walls stop a disk" in api.fit(api.Plinko(), str(bins), slot="A").words


@pytest.mark.parametrize("pattern", [r"win \d", r"\d-\d-\d"])
def test_a_pass_says_what_it_could_have_missed_and_how_many_games_would_catch_it(pattern):
    said = api.fit(api.JaiAlai(), table_of(api.JaiAlai(), 1000, pattern)).words
    needed = int(re.search(r"more than 7 to win \(about ([\d,]+) would", said)[1].replace(",", ""))

    def caught(games):
        tables = (table_of(api.JaiAlai(target=8), games, pattern, seed) for seed in range(15))
        return sum(api.fit(api.JaiAlai(), table).verdict == "does not fit" for table in tables)

    assert caught(1000) < 12 <= caught(needed) + 1
    assert caught(needed // 3) < 12


def test_a_rounded_share_is_not_failed_for_its_rounding():
    assert api.fit(api.MontyHall(), "stay 33%\nswitch 67%", trials=10**8).verdict == "fits"
    assert api.fit(api.MontyHall(), "stay 34%\nswitch 66%", trials=10**8).verdict == "does not fit"


@pytest.mark.parametrize("pad", ["", " "])
@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("╔═══ Größe ═══╗", "cp437"),
        ("Результаты опыта", "cp866"),
        ("Résumé “Ü”", "mac_roman"),
        ("結果の表", "shift_jis"),
    ],
)
def test_a_title_in_any_8_bit_encoding(tmp_path, title, encoding, pad):
    (tmp_path / "a.txt").write_text(f"{title}{pad}\nstay;34\nswitch;66\n", encoding)
    assert api.fit(api.MontyHall(), tmp_path / "a.txt").read["stay"] == (34, 100)


@pytest.mark.parametrize(
    "text",
    [
        "Round one: 1 and 2\nsomething else entirely\n5 6 7 8 9",
        LEGAL_TRACE.replace("4 PLAYS 3", "next up are 4 & 3"),
        LEGAL_TRACE.replace("WIN-PLACE-SHOW IS 7 2 3", "7 is the champion") * 2,
    ],
)
def test_a_trace_that_is_not_understood_is_never_wrong(text):
    with pytest.raises(api.InputError):
        api.check_trace(text)


@given(
    st.sampled_from([r"\1 vs \2", r"Court: [\1, \2]", r"On court now are T\2 and T\1."]),
    st.sampled_from(
        [
            r"\1 scores -> \2",
            r"The rally goes to \1, who has \2",
            r"score \2 for winner \1",
            r"\1 wins (+1), now \2",
        ]
    ),
    st.sampled_from([r"Trifecta: \1-\2-\3", r"gold \1 silver \2 bronze \3", r"1st \1\n2nd \2\n3rd \3"]),
    st.sampled_from([None, 9]),
    st.integers(0, 99),
)
def test_a_traces_verdict_does_not_depend_on_its_words(pairing, outcome, result, double_from, seed):
    text = own = "".join(narrate(game_of(api.JaiAlai(double_from=double_from)), seed, 0, range(1, 4)))
    for old, new in (
        (r"(\d) PLAYS (\d)", pairing),
        (r"(\d) WINS.* (\d+)", outcome),
        (r"WIN-.* (\d) (\d) (\d)", result),
    ):
        text = re.sub(old, new, text)
    ours, theirs = api.check_trace(own), api.check_trace(text)
    assert (theirs.verdict, theirs.games, theirs.choices) == (ours.verdict, 3, ours.choices)


def test_a_class_at_once(gamesim, tmp_path):
    (folder := tmp_path / "class" / "late").mkdir(parents=True)
    for name in ("slash.txt", "stated-total.txt", "shares-alone.txt"):
        shutil.copy(DATA / "submissions" / "counts" / name, folder.parent)
    (folder / "=cmd.txt").write_text("stay 3/10")
    (folder / ".DS_Store").write_bytes(b"\0")
    done = gamesim("fit", "monty-hall", "class", "--csv", "verdicts.csv", status=2)
    assert done.stdout.splitlines()[-1] == "4 files: too few (1), unreadable (1), fits (1), does not fit (1)."
    assert len((tmp_path / "verdicts.csv").read_text("utf-8").splitlines()) == 5
    found = json.loads(gamesim("fit", "monty-hall", "class/s[lt]*.txt", "--json", status=1).stdout)
    assert [each["verdict"] for each in found] == ["fits", "does not fit"]
    again = gamesim("fit", "monty-hall", ".", "--csv", "verdicts.csv", status=2)
    assert again.stdout.splitlines()[-1] == done.stdout.splitlines()[-1]


def test_a_count_whose_outcome_is_only_implied_is_not_dropped():
    with pytest.raises(api.InputError, match="'500' is not understood"):
        api.fit(api.MontyHall(), "Out of 1000 games, you win 335 if you don't switch and 500 if you do")
