import random
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from gamesim_gui import api
from gamesim_gui.api import InputError, JaiAlai, MontyHall, Plinko
from gamesim_gui.files.disk import read_text
from gamesim_gui.files.spreadsheet import table_text
from gamesim_gui.games.catalogue import game_of

SMALL_BOARD = Plinko(slots=3, rows=4)
COUNTS = [1020, 1950, 1030]
CLEAN = "outcome,count\nB>1,1020\nB>2,1950\nB>3,1030\n"


def students_games(games, double_from):
    """Count the trifectas of so many games, as a student's program would, with no code from GameSim."""
    coins, results = random.Random(1), Counter()
    for _ in range(games):
        line, score, point = list(range(1, 9)), Counter(), 0
        while score[line[0]] < 7:
            point += 1
            line.append(line.pop(coins.getrandbits(1)))
            score[line[0]] += 2 if point >= double_from else 1
        results[tuple(sorted(line, key=lambda team: (-score[team], -team))[:3])] += 1
    return results


def as_listing(results):
    rows = [f"{w} {p} {s} {count}" for (w, p, s), count in results.items() if count > results.total() / 336]
    return "\n".join(
        [f"BETTER THAN AVERAGE TRIFECTAS: {results.total()} TRIALS", "WIN PLACE SHOW OCCURRENCES", *rows]
    )


def as_winners(results):
    return "\n".join(
        f"Team {team}\t{sum(n for order, n in results.items() if order[0] == team)}" for team in range(1, 9)
    )


@pytest.mark.parametrize(
    "layout",
    [
        lambda results: "\n".join(f"{w}-{p}-{s},{count}" for (w, p, s), count in results.items()),
        lambda results: (
            "Win;Place;Show;Count\n" + "\n".join(f"{w};{p};{s};{n}" for (w, p, s), n in results.items())
        ),
        as_listing,
        as_winners,
    ],
)
@pytest.mark.parametrize(("double_from", "verdict"), [(8, "fits"), (9, "does not fit")])
def test_a_right_program_fits_and_one_that_doubles_late_does_not(layout, double_from, verdict):
    assert api.fit(JaiAlai(), layout(students_games(20_000, double_from))).verdict == verdict


def test_right_listings_are_not_rejected_for_leaving_rows_out():
    game = game_of(JaiAlai())
    listings = (game.report.listing(api.simulate(JaiAlai(), 1000, seed=seed)._run) for seed in range(40))
    assert 2 <= sum(api.fit(JaiAlai(), listing).p_value < 0.25 for listing in listings) <= 19


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.lower(),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "  "),
        CLEAN.replace(",", ": "),
        CLEAN.replace("\n", ",,\r\n,,\r\n"),
        CLEAN.split("\n", 1)[1],
        "Period 3 results, 2026\nRoom 12\n\n" + CLEAN + "Total,4000\n",
        'B>1,"1,020"\nB>2,"1,950"\nB>3,"1,030"',
        "B>1;1.020\nB>2;1.950\nB>3;1.030",
        "B>1\t1 020\nB>2\t1\u202f950\nB>3\t1'030",
        "Slot,Bin,Disks\nB,1,1020\nB,2,1950\nB,3,1030",
        "Count,Bin,Slot\n1020,1.0,B\n1950,2.0,B\n1030,3.0,B",
        "exact,of,hits,name\n0.25,4000,1020,B>1\n0.5,4000,1950,B>2\n0.25,4000,1030,B>3",
        "Slot,1,2,3\nB,1020,1950,1030",
        "name,hits,of,exact\nB>1,1020,4000,0.25\nB>2,1950,4000,0.5\nB>3,1030,4000,0.25",
    ],
)
def test_a_table_as_people_save_it_gives_the_same_result(text):
    fit = api.fit(SMALL_BOARD, text)
    assert fit.fit.sample.hits.tolist() == COUNTS
    assert fit.p_value == pytest.approx(chisquare(COUNTS, [1000, 2000, 1000]).pvalue)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_usual_encoding(tmp_path, encoding):
    (tmp_path / "counts.csv").write_text("Données de la classe\n" + CLEAN, encoding)
    assert api.fit(SMALL_BOARD, read_text(tmp_path / "counts.csv")).fit.sample.hits.tolist() == COUNTS


def test_bins_alone_need_their_slot():
    assert api.fit(SMALL_BOARD, "1,1020\n2,1950\n3,1030", slot="b").fit.sample.hits.tolist() == COUNTS
    with pytest.raises(InputError, match="which slot"):
        api.fit(SMALL_BOARD, "1,1020\n2,1950\n3,1030")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no counts"),
        (CLEAN + "B>4,5", "line 5"),
        (CLEAN.replace("B>1", "Z>1"), "line 2"),
        (CLEAN.replace("B>1", "B>NaN"), "line [23]"),
        ("B>one,1020\nB>2,1950\nB>3,1030", "line 1"),
        (CLEAN.replace("B>1", "B>0"), "line 2"),
        (CLEAN + "B>1,5", "line 5"),
        (CLEAN.replace("1950", "-3"), "line 3"),
        (CLEAN.replace("1950", "19.5"), "line 3"),
        (CLEAN.replace("1950", "many"), "line 3"),
        (CLEAN.replace("1950", ""), "line 3"),
        (CLEAN.replace("1950", "1,950"), "line [23]"),
        (CLEAN.replace("1950", "2.000"), "ambiguous"),
        ("name,hits,of\nB>1,30,20", "30 cannot be out of 20"),
    ],
)
def test_a_row_that_cannot_be_read_is_never_dropped_or_guessed(text, cause):
    with pytest.raises(InputError, match=cause):
        api.fit(SMALL_BOARD, text)


def test_losses_give_each_strategy_its_own_number_of_games():
    assert api.fit(MontyHall(), "Strategy,Wins,Losses\nStay,40,80\nSwitch,20,10").fit.sample.of.tolist() == [
        120,
        30,
    ]


@pytest.mark.parametrize("games", [1000, 20_000])
def test_a_listing_without_its_heading_is_not_called_wrong(games):
    with pytest.raises(InputError, match="only a guess that outcomes with no row"):
        api.fit(JaiAlai(), as_listing(students_games(games, 8)).split("\n", 2)[2])


def test_part_of_a_table_is_not_called_wrong():
    with pytest.raises(InputError, match="outcomes with no row, such as E>1"):
        api.fit(Plinko(), "E,4,19\nE,5,23\nE,6,19")


@pytest.mark.parametrize(
    "row", ["Team {}: {} wins", "Team {} won {} games", "Team {0}: {1} ({2:.1%})", "{} {} {:.0%}"]
)
def test_counts_in_sentences(row):
    wins = [163, 163, 139, 124, 102, 103, 89, 117]
    text = "\n".join(row.format(team, count, count / 1000) for team, count in enumerate(wins, 1))
    assert api.fit(JaiAlai(), text).fit.sample.hits.tolist() == wins


@pytest.mark.parametrize(
    "text",
    ["Prize,Count\n0,39\n100,3\n500,11\n1000,24\n10000,23", "$0;39\n$100;3\n$500;11\n$1,000;24\n$10,000;23"],
)
def test_a_real_boards_tally_by_prize(text):
    assert api.fit(Plinko(), text, slot="E").fit.sample.hits.tolist() == [39, 3, 11, 24, 23]


def test_an_impossible_outcome_is_named():
    fit = api.fit(JaiAlai(), "Games: 4\n5-6-7,1\n1-8-7,3")
    assert fit.verdict == "does not fit"
    assert "the count for 5-6-7 is 1, but must be 0" in fit.words


def test_a_certain_outcome_that_failed_is_named():
    fit = api.fit(Plinko(slots=3, rows=4, right=1), "outcome,count,of\nB>3,7,10")
    assert "the count for B>3 is 7, but must be 10" in fit.words


def test_strategies_that_are_not_rivals_need_their_number_of_games():
    assert api.fit(MontyHall(), "stay,31\nswitch,69").verdict == "fits"
    assert api.fit(MontyHall(), "Strategy,Wins,Games\nStay,25,50\nSwitch,20,50").verdict == "does not fit"
    with pytest.raises(InputError, match=r"Add trials=N.*read_as='offers'"):
        api.fit(MontyHall(knowing=False), "stay,31\nswitch,36")


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize(
    ("rules", "page"),
    [
        (JaiAlai(), "finishes"),
        (JaiAlai(), "heat-map"),
        (JaiAlai(), "length"),
        (Plinko(), "bins"),
        (Plinko(), "heat-map"),
        (MontyHall(knowing=False), "strategies"),
        (MontyHall(), "tree"),
    ],
)
def test_the_windows_own_tables_are_read(rules, page, separator):
    table = api.simulate(rules, 5000, seed=1).page(page).table
    assert api.fit(rules, table_text(table, separator=separator)).verdict == "fits"


@pytest.mark.parametrize("game", ["jai-alai", "plinko", "plinko --no-walls", "monty-hall --host ignorant"])
def test_the_commands_own_report_is_read(gamesim, game):
    report = gamesim(*game.split(), "--trials", "2000", "--seed", "1").stdout
    assert "Consistent with the exact odds" in gamesim("fit", *game.split(), "-", stdin=report).stdout


@settings(max_examples=200)
@given(
    st.lists(
        st.sampled_from(
            [
                *'ABC123>,;\t\n "',
                "count",
                "of",
                "1e3",
                "1,000",
                "big money",
                "better than average trifectas 9",
            ]
        )
        | st.text(max_size=3),
        max_size=30,
    )
)
def test_any_text_gives_a_verdict_or_a_refusal(pieces):
    with suppress(InputError):
        assert api.fit(SMALL_BOARD, "".join(pieces)).words.startswith("Read: ")


@pytest.mark.parametrize("heading", ["BETTER THAN AVERAGE TRIFECTAS", "Trifectas above average"])
def test_a_listing_with_an_unknown_bug_fails(heading):
    found = api.fit(JaiAlai(), f"{heading}: 1000 TRIALS\n5 6 8 300\n6 5 8 200\n")
    assert found.verdict == "does not fit"
