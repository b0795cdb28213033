"""The same counts are read in any words, order and encoding."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim_gui import api
from gamesim_gui.api import InputError, JaiAlai, MontyHall, Plinko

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
        (MontyHall(), "Games lost out of 1000\nStay: 675\nSwitch: 325"),
        (MontyHall(), "How many games?\n1000\nStay wins: 174\nSwitch wins: 326"),
        (MontyHall(), "stay 330\nswitch 663\n\nstay 341\nswitch 668\nTotal games: 4000"),
        (Plinko(), f"Default slot: C\nChosen slot: E\nDisks: 10000\n{BY_LETTER}"),
        (MontyHall(), "Games: 900\nSwitch (1 = yes, 0 = no)? 0\nWins: 290"),
        (MontyHall(), "Games: 1000\nswitch: 683\nswitch: 654\nAverage switch win rate: 66.85%"),
        (MontyHall(), "Total games: 3000\nkeep: 347 swap: 653\nkeep: 327 swap: 673\nkeep: 330 swap: 670"),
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
        (Plinko(), "Slot E\n{0: 386, 100: 36, 500: 133, 1000: 239, 10000: 206}", "E prize 500", (133, 1000)),
        (JaiAlai(), "Wins: [163,158,135,118,102,101,103,120]", "win 2", (158, 1000)),
        (
            Plinko(),
            "Which slot (0-8)? 2\nPath: [2.0, 2.5, 2.0]\nWinnings: $0.00\nYour selection: 2\n"
            "How many chips? 1000\nWhich slot (0-8)? 3\nTotal winnings: $2255800.00",
            "D mean prize",
            (2255800, 1000),
        ),
        (MontyHall(), "How many games (10-10000)? 2000\nSwitching won 1290 (64.5%)", "switch", (1290, 2000)),
        (Plinko(), f"Slot E (each * = 25 chips)\n{FROM_0}", "E>2", (617, 10000)),
        (JaiAlai(teams=3), "Wins per team\nTeam 1 === 34\nTeam 2 === 36\nTeam 3 == 20", "win 2", (36, 90)),
        (JaiAlai(teams=3), "#1 Team 2: 36\n#2 Team 1: 34\n#3 Team 3: 20", "win 2", (36, 90)),
        (
            JaiAlai(teams=3),
            "Team\t1\t2\t3\n1st\t34\t36\t20\n2nd\t30\t29\t31\n3rd\t26\t25\t39",
            "win 2",
            (36, 90),
        ),
        (MontyHall(), "2 runs of 1000 games\nkeep: 347 swap: 653\nkeep: 327 swap: 673", "stay", (674, 2000)),
        (MontyHall(), "keep: 347 swap: 653\nkeep: 327 swap: 673\nTotal games: 2000", "stay", (674, 2000)),
        (MontyHall(), "Games each: 900\nTotal games: 1800\nStay: 290\nSwitch: 601", "stay", (290, 900)),
        (MontyHall(), "Number of games:\n900\nStay: 290\nSwitch: 601", "stay", (290, 900)),
        (MontyHall(), "Games: 1000\n341 (stay) vs 659 (switch)", "stay", (341, 1000)),
        (
            MontyHall(),
            "Stay\nWon 328 of 1000\nYou should have switched!\nWon 327 of 1000",
            "stay",
            (655, 2000),
        ),
        (
            MontyHall(),
            "strategy,won\n" + "stay,False\nswitch,True\nstay,no\nstay,True\n" * 9,
            "stay",
            (9, 27),
        ),
        (Plinko(), f"Menu (1-3): 2\nEnter a slot (0-8): 4\n{FROM_0}", "E>2", (617, 10000)),
        (JaiAlai(), "1000 games\nTrifectas above average:\n1-8-7: 12\n2-8-7: 11", "1-8-7", (12, 1000)),
        (
            Plinko(walls=False, rows=2),
            "2 disks landed in bin 0\n5 disks landed in bin 1\n3 disks landed in bin 2",
            "A>2",
            (5, 10),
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


def test_a_count_whose_outcome_is_only_implied_is_not_dropped():
    with pytest.raises(api.InputError, match="'500' is not understood"):
        api.fit(api.MontyHall(), "Out of 1000 games, you win 335 if you don't switch and 500 if you do")


@pytest.mark.parametrize(
    "total", ["1M", "1000k", "1 million", "10^6", "10**6", "10⁶", "1 x 10^6", "0.001 billion"]
)
def test_a_number_of_trials_may_be_scaled(total):
    found = api.fit(MontyHall(), f"Games: {total}\nStay: 333100\nSwitch: 666900")
    assert found.read["stay"] == (333_100, 10**6)


def test_a_count_that_is_scaled_may_be_rounded_and_is_refused():
    with pytest.raises(api.InputError, match=r"0\.7M"):
        api.fit(MontyHall(), "Switch wins: 0.7M of 1M")


@pytest.mark.parametrize(("paid", "has_a_mean"), [("$2,260,000", False), ("$2,557,000", True)])
def test_a_sum_beside_the_top_prize_is_all_the_winnings_unless_that_prize_alone_paid_it(paid, has_a_mean):
    read = api.fit(Plinko(), f"1000 disks\nSlot E hit the $10,000 226 times and won {paid}").read
    assert (read["E big money"], "E mean prize" in read) == ((226, 1000), has_a_mean)


def test_the_number_of_a_line_of_r_is_no_count():
    assert api.fit(Plinko(), "Slot E\n[1] 16 53 115 201 236 187 113 65 14").read["E>1"] == (16, 1000)


def test_a_table_of_exact_odds_with_titles_may_follow_the_results():
    odds = "Exact odds\nWin  Place  Show  Chance\n1  8  7  0.010431\n2  8  7  0.010431"
    found = api.fit(JaiAlai(), f"1000 games\n1-8-7: 12\n2-8-7: 9\n{odds}")
    assert found.read == {"1-8-7": (12, 1000), "2-8-7": (9, 1000)}
