"""Tables with a row for each student: every row is counted, or is named with the reason why not."""

import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim_gui import api
from gamesim_gui.api import InputError, JaiAlai, MontyHall, Plinko
from gamesim_gui.classroom.vocabulary.doubts import Hints
from gamesim_gui.files.disk import MAX_BYTES
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.grading.verdicts import Grader
from gamesim_gui.text.cells import split_cells
from tests.support import DATA

TITLES = "Group,Stay wins,Stay games,Switch wins,Switch games\n"
A, B, C = "A,3,10,7,10\n", "B,4,10,6,10\n", "C,2,12,9,12\n"
READ = {"stay": (9, 32), "switch": (22, 32)}
BOARD = Plinko(walls=False, rows=4)


@pytest.mark.parametrize(
    "text",
    [
        TITLES + A + B + C,
        "Monty Hall; period 2,,,,\n\n" + TITLES + A + "\n,,,,\n" + B + C,
        (TITLES + A + B + C).replace(",", ";").upper(),
        (TITLES + A + B + C).replace(",", "\t"),
        (TITLES + A + B + C).replace(",", " | "),
        TITLES[:-1] + ",Notes\n" + A[:-1] + ',"late, but\nfine, really"\n' + B + C,
        TITLES + A + TITLES + B + C,
        TITLES + A + "Dee,absent,,,\nEve,-,-,-,-\n" + B + C,
        TITLES + A + B + "Period 1 total,7,20,13,20\n" + C + "Total,9,32,22,32\nAverage,3,10.67,7.33,10.67",
        TITLES + A + B + C + "Whole class,9,32,22,32",
        TITLES + A + B + C + ",9,32,22,32",
        TITLES + '"Big A' + A[1:] + B + 'C"' + C[1:],
        TITLES + '"Lee, A"' + A[1:] + '"B\nand D"' + B[1:] + C,
        "Name,Switch games,Switch wins,Notes,Stay games,Stay wins\n"
        + "A,10,7,,10,3\nB,10,6,late,10,4\nC,12,9,,12,2",
        "Pair,Stay wins,Stay losses,Switch wins,Switch losses\n1,3,7,7,3\n2,4,6,6,4\n3,2,10,9,3",
        "Pair,Stay W,Stay L,Switch W,Switch L\n1,3,7,7,3\n2,4,6,6,4\n3,2,10,9,3",
        "Name,Stay: wins,Times stayed,Switch: wins,Switch: trials\n" + A + B + C,
        "Pair,Stay,,Switch,\n,Car,Goat,Car,Goat\n1,3,7,7,3\n2,4,6,6,4\n3,2,10,9,3",
        TITLES + "Ms. Ray (example),5,10,5,10\n" + A + B + ",7,20,13,20\n" + C + ",9,32,22,32",
        "Team,# wins (no switch),Games (no switch),# wins (switch),Games (switch)\n" + A + B + C,
        (TITLES + A + B + C).replace("Group", "Squad").replace("A,", "Squad 1,").replace("B,", "Squad 2,"),
        "Name,Stay,Switch\nA,3/10,7/10\nB,4 of 10,6 of 10\nC,2/12,9/12",
        ",Stay,,Switch,\nName,Wins,Games,Wins,Games\n" + A + B + C,
        "Student,Games each,Stay wins,Switch wins,Stay %\nA,10,3,7,30%\nB,10,4,6,40%\nC,12,2,9,17%",
        "ID,Name,Mark," + TITLES[6:] + "11,A,5,3,10,7,10\n12,B,5,4,10,6,10\n13,C,4,2,12,9,12",
        ",Group 1,Group 2,Group 3\nStay wins,3,4,2\nStay games,10,10,12\n"
        + "Switch wins,7,6,9\nSwitch games,10,10,12",
        "Student,Strategy,Wins,Games\nA,Stay,7,20\nD,,,\nPeriod 2,,,\n"
        + "B,Switch,22,32\nC,stick,2,12\nTotal,,31,64",
    ],
)
def test_a_class_is_read_alike_however_it_is_laid_out(text):
    assert api.fit(MontyHall(), text).read == READ


def test_every_row_that_is_not_counted_is_named():
    said = api.fit(MontyHall(), TITLES + "Period 1,,,,\n" + A + "Dee,,,,\n" + B + "Total,7,20,13,20").words
    assert "No results are given for 'Period 1' (line 2) and 'Dee' (line 4)." in said
    assert "Not counted as a student: 'Total' (line 6)." in said


def test_a_last_row_that_happens_to_equal_the_sum_of_two_others_is_counted():
    found = api.fit(MontyHall(), TITLES + A + B + "C,7,20,13,20")
    assert found.read == {"stay": (14, 40), "switch": (26, 40)}
    assert "Line 4 equals the sum of the rows above it" in found.words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TITLES + A + "B,,10,6,10", "line 3 has Stay games but no wins"),
        (TITLES + A + "B,4,,6,10", "line 3 has Stay wins but no games"),
        (TITLES + A + "B,11,10,6,10", "line 3 has more Stay wins than games"),
        (TITLES + A + "B,four,10,6,10", "line 3 has 'four' under Stay wins"),
        (TITLES + A + "B,1,234,2000,600,1000", "no title has a number, on line 3"),
        (TITLES + A + B + C + "Gesamt,9,32,22,32", "line 5 equals the sum of the rows above it"),
        (TITLES + A + "Group,Switch wins,Switch games,Stay wins,Stay games\n" + B, "line 3 has other titles"),
        (
            TITLES + "AM\n" + A + B + "Morning,7,20,13,20\n" + A + B + C + "PM,9,32,22,32",
            "line 9 equals the sum",
        ),
        ("Name,Stay losses,Switch wins,Switch games\nA,7,7,10", "'Stay losses', but none for the wins"),
        (B + TITLES + A, "line 1 has numbers, but is above the titles"),
        (TITLES + A + "x" * 140_000 + B[1:], "line 3 has a cell of more than 200"),
        ("Name,Strategy,Wins,Games\nA,Stay,3,10\nB,Swtich,7,10\nC,Stay,1,2", "line 3 has 'Swtich'"),
        (
            "Name,Stay wins,Stay wins,Stay games\nA,3,4,10",
            r"two columns \(2 and 3\) are taken for 'Stay wins'",
        ),
        # Without names, or with spaces between its columns, a table is read as a program's output.
        (TITLES[6:] + "3,10,7,10\n,10,6,10\n", "line 3"),
        ("Round  Stay wins  Switch wins\n1  3  7\n2  4  6\nLater\n3  9  1\n", "line 5"),
        ((TITLES + A + "D\n" + B).replace(",", "  "), "line 4"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_row_in_doubt_gets_no_verdict(text, cause):
    with pytest.raises(InputError, match=cause):
        api.fit(MontyHall(), text)


def test_wins_with_no_games_take_the_number_that_is_given():
    text = "Name,Stay wins,Switch wins\nA,3,8\nB,4,6"
    assert api.fit(MontyHall(), text, trials=10).read == {"stay": (7, 20), "switch": (14, 20)}
    with pytest.raises(InputError, match="line 2 has Stay wins but no games"):
        api.fit(MontyHall(), text)


@pytest.mark.parametrize(
    "titles",
    [
        "Name,0,1,2,3,4",
        ",1,2,3,4,5",
        "Group,Bin 0,Bin 1,Bin 2,Bin 3,Bin 4",
        "Name,0,1,2,3,4,Total",
        "Galton board,,,,,\nName,0,1,2,3,4\nName,0,1,2,3,4",
    ],
)
def test_a_heading_of_bins_is_not_a_student(titles):
    read = api.fit(BOARD, f"{titles}\nAnn,1,4,6,3,2\nBo,,5,7,4,\n").read
    assert read == {f"A>{at}": (count, 32) for at, count in enumerate([1, 9, 13, 7, 2], 1)}


@pytest.mark.parametrize(
    "titles",
    [
        "Name\t$100\t$500\t$1,000\t$0\t$10,000\t$0\t$1,000\t$500\t$100",
        "\t100\t500\t1000\t0\t10000\t0\t1000\t500\t100",
        "Name\t1\t2\t3\t4\t5\t6\t7\t8\t9\nPrize\t100\t500\t1000\t0\t10000\t0\t1000\t500\t100",
    ],
)
def test_a_heading_of_prizes_is_not_a_student(titles):
    read = api.fit(Plinko(), f"{titles}\nAnn\t0\t1\t2\t4\t5\t4\t3\t1\t0\n", slot="E").read
    assert [hits for hits, _ in read.values()] == [0, 1, 2, 4, 5, 4, 3, 1, 0]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Slot,1,2,3\nAnn,A,4,5,1\nBo,C,1,6,3\nCy,c,0,2,2",
        "Name,Start,1,2,3\nAnn,A,4,5,1\nBo,C,1,6,3\nCy,C,0,2,2",
        "Name,1,2,3\nSlot A\nAnn,4,5,1\nSlot C\nBo,1,6,3\nCy,0,2,2",
    ],
)
def test_each_row_goes_to_its_own_slot(text):
    read = api.fit(Plinko(slots=3, rows=4), text).read
    assert read == {
        "A>1": (4, 10),
        "A>2": (5, 10),
        "A>3": (1, 10),
        "C>1": (1, 14),
        "C>2": (8, 14),
        "C>3": (5, 14),
    }


@pytest.mark.parametrize(
    "text",
    [
        "Name,Game 1 winner,Game 2 winner,Game 3 winner\nAnn,1,3,3\nBo,2,,3\n",
        "Team,Red,Blue,Total,Share\n1,1,0,1,0.2\n2,0,1,1,0.2\n3,2,1,3,0.6\n",
        "Name,1,2,3\nExample (do not edit),9,9,9\nAnn,1,0,2\nCy,ABS,,\nBo,0,1,1\n",
    ],
)
def test_other_ways_to_keep_winners(text):
    assert api.fit(JaiAlai(teams=3), text).read == {"win 1": (1, 5), "win 2": (1, 5), "win 3": (3, 5)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Period,Name,A,B,C\n2,Ann,4,5,1\n2,Bo,1,6,3", "do not say which columns"),
        (",A,B,C\nAnn,4,5,1\nBo,1,6,3", "do not say which columns"),
        ("Name,Partie 1,Partie 2,Partie 3\nAnn,1,3,3", "not clear that 'Partie 1' is a bin"),
        ("Pair,Bin,Points played\nA,1,14\nB,3,9", "not clear what the numbers under 'Points played'"),
        ("Bin,Red,Blue\n1,4,1\n2,5,6\n3,1,3", "not clear that each column"),
    ],
)
def test_titles_that_may_mean_something_else_get_no_verdict(text, cause):
    with pytest.raises(InputError, match=cause):
        api.fit(Plinko(slots=3, rows=4), text, slot="B")


@pytest.mark.parametrize("names", [["Player", "Ann", "Bo"], ["", "", ""]])
def test_the_answers_that_a_title_allows_are_not_taken_for_its_words(names):
    lines = ["Switched (Y/N)\tResult (W/L)", *["Y\tW", "N\tL", "Y\tL", "N\tW", "Y\tW"] * 2]
    text = "\n".join(
        f"{name}\t{line}".strip() for name, line in zip(names[:1] + names[1:] * 5, lines, strict=True)
    )
    assert api.fit(MontyHall(), text).read == {"stay": (2, 4), "switch": (4, 6)}


@pytest.mark.parametrize(
    "text", ["Pair,Bears,Hawks,Lions\nA,1,0,2", "Pair,Winner\nA,lions\nB,Bears\nA,Lions"]
)
def test_teams_may_go_by_their_names(text):
    read = api.fit(JaiAlai(teams=3, names="Lions,Bears,Hawks"), text).read
    assert read == {"win 1": (2, 3), "win 2": (1, 3), "win 3": (0, 3)}


def test_a_title_may_give_the_number_of_games():
    text = "Name,Wins staying (out of 10),Switch /12\nAnn,3,8\nCy,excused,\nBo,4,7"
    assert api.fit(MontyHall(), text).read == {"stay": (7, 20), "switch": (15, 24)}


def test_a_row_for_each_game_is_added_up_past_a_blank_answer():
    text = "Student,Winning team\nAnn,1\nBo,\nCy,3\nAnn,3\n"
    assert api.fit(JaiAlai(teams=3), text).read == {"win 1": (1, 3), "win 2": (0, 3), "win 3": (2, 3)}


ROWS = st.lists(
    st.tuples(
        st.sampled_from(
            ["Ann", "Mean Machine", "Total Recall", "Sum 41", "Period 2", "Stay Puft", "7", "É", ""]
        ),
        st.none() | st.tuples(st.integers(0, 10), st.integers(0, 11)),
    ),
    max_size=12,
)


@settings(max_examples=200)
@given(ROWS, st.sampled_from(",;\t"))
def test_the_totals_are_those_of_every_row(rows, separator):
    rows = [*rows, ("Zed", (1, 1))]
    lines = [f"{name},{won[0]},10,{won[1]},11" if won else f"{name},,,," for name, won in rows]
    played = [won for _, won in rows if won]
    assert api.fit(MontyHall(), (TITLES + "\n".join(lines)).replace(",", separator)).read == {
        "stay": (sum(won[0] for won in played), 10 * len(played)),
        "switch": (sum(won[1] for won in played), 11 * len(played)),
    }


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("$1,250.00\n2,256\nTeam 1\n", [["$1,250.00"], ["2,256"], ["Team 1"]]),
        ("\t4\r\n\r\n5\t\r\n", [["", "4"], [""], ["5", ""]]),
        ('"Ann\t3\nBo\t4\nCy"\t5', [['"Ann', "3"], ["Bo", "4"], ['Cy"', "5"]]),
        ('"Ann\n""B"" Lee"\t3\n"Q" Team\t4', [['Ann "B" Lee', "3"], ['"Q" Team', "4"]]),
        ("'=1+2\t'5/2\t'tis", [["=1+2", "5/2", "'tis"]]),
    ],
)
def test_tabs_part_cells_and_newlines_part_rows(text, cells):
    assert split_cells(text) == cells


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_each_sheet_of_a_workbook_gets_a_verdict(gamesim, suffix):
    said = " ".join(gamesim("fit", "monty-hall", DATA / "workbooks" / f"two-periods{suffix}").stdout.split())
    assert "Sheet 'Period 1': Read: stay 9 of 30; switch 21 of 30." in said
    assert "Sheet 'Period 2': Read: stay 8 of 20; switch 13 of 20." in said


def test_a_sheet_named_after_a_slot_is_from_that_slot():
    grader = Grader(game_of(Plinko(slots=3, rows=4)))
    assert grader.sheets({"Slot C": "Name,1,2,3\nAnn,4,5,1"}, Hints())[0].read["C>2"] == (5, 10)


def test_a_workbook_that_is_too_large_or_is_damaged_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "large.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(MAX_BYTES + 1))
    (tmp_path / "text.ods").write_text(TITLES)
    zipfile.ZipFile(tmp_path / "empty.xlsx", "w").close()
    for name, cause in (
        ("large.xlsx", "limit of 32 MB"),
        ("text.ods", "not a workbook"),
        ("empty.xlsx", "not a workbook"),
    ):
        with pytest.raises(InputError, match=cause):
            api.fit(MontyHall(), tmp_path / name)


def test_a_row_that_is_taken_for_the_titles_is_named():
    said = api.fit(JaiAlai(), "Ann Lee,1,2,3,4,5,6,7,8\nBo,2,0,0,1,0,0,0,3\nCy,1,1,0,0,0,0,0,0").words
    assert "line 1, 'Ann Lee', which is taken for the titles" in said


def test_titles_may_mix_names_of_teams_with_numbers():
    rules = JaiAlai(teams=4, names=["Lions", "Bears", "", "Hawks"])
    read = api.fit(rules, "Student,Hawks,Lions,3,Bears\nAnn,4,1,3,2").read
    assert read == {f"win {team}": (team, 10) for team in range(1, 5)}
