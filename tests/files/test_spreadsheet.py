import csv
import io
import json
import re

import numpy as np
import pytest

from gamesim_gui import api
from gamesim_gui.files.spreadsheet import table_text
from gamesim_gui.report.page import Pace
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text.cells import split_cells

TABLE = Table(
    [
        Column("Name", ["7-2-3", "33/2048", "=1+1", "@me", "a,b"]),
        Column("Value", np.array([1, 0.25, -3, np.nan, 1e12])),
    ]
)


def test_text_stays_text_and_numbers_stay_numbers():
    assert list(csv.reader(io.StringIO(table_text(TABLE)))) == [
        ["Name", "Value"],
        ["'7-2-3", "1"],
        ["'33/2048", "0.25"],
        ["'=1+1", "-3"],
        ["'@me", ""],
        ["a,b", "1000000000000"],
    ]


@pytest.mark.parametrize(
    "name",
    [
        "Mar 3",
        "3 March",
        "Mon Mar 3",
        "3.10",
        "1e5",
        "TRUE",
        "false",
        "10:30",
        "5 pm",
        "(5)",
        "1 1/2",
        "#N/A",
        "007",
        "1234567890123456",
    ],
)
def test_a_name_that_a_spreadsheet_would_change_is_guarded_and_read_back(name):
    text = table_text(Table([Column("Name", [name, "May", "Team 5", "E5", "12"])]))
    assert text.splitlines()[1:] == [f"'{name}", "May", "Team 5", "E5", "12"]
    assert split_cells(text, ",")[1] == [name]


def test_copied_rows_are_tabbed_and_in_the_order_asked():
    assert table_text(TABLE, [2, 0], "\t") == "Name\tValue\n'=1+1\t-3\n'7-2-3\t1\n"


@pytest.mark.parametrize(
    "rules", [api.JaiAlai(payoffs="exacta 1-2=9"), api.Plinko(), api.Plinko(walls=False), api.MontyHall()]
)
def test_no_page_writes_a_date_a_formula_or_a_guard(rules):
    result = api.simulate(rules, 500, seed=1)
    for page in (page for page in result._run.game.pages if page.pace is Pace.QUICK):
        if table := result.page(page.name, runs=3).table:
            cells = [cell for row in csv.reader(io.StringIO(table_text(table))) for cell in row]
            assert not [cell for cell in cells if re.match(r"['=@+]|\d+[-/]\d+", cell)], page.name


def test_a_trifecta_has_columns_for_its_teams_and_both_spellings_are_read(gamesim, tmp_path):
    gamesim("jai-alai", "--seed", 1, "--trials", 5000, "--csv", "a.csv")
    rows = list(csv.reader(io.StringIO(text := (tmp_path / "a.csv").read_text())))
    assert (rows[0], rows[1][0], rows[1][4:]) == (
        ["name", "hits", "of", "exact", "win", "place", "show"],
        "trifecta 1-2-3",
        ["1", "2", "3"],
    )
    released = "\n".join(
        ["name,hits,of,exact", *(f'"=""{row[0][9:]}""",{",".join(row[1:4])}' for row in rows[1:])]
    )
    tally = {name: (hits, 5000) for name, hits in api.simulate(api.JaiAlai(), 5000, seed=1).tally.items()}
    assert api.fit(api.JaiAlai(), text).read == api.fit(api.JaiAlai(), released).read == tally


def test_a_page_goes_to_csv_and_to_json(gamesim, tmp_path):
    found = json.loads(gamesim("jai-alai", "--page", "bets", "--csv", "a.csv", "--json").stdout)
    rows = list(csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text())))
    assert [row["Bet"] for row in rows] == [row["Bet"] for row in found["pages"]["bets"]["rows"]]
    assert (len(rows), len(found["rates"]), float(rows[0]["Exact"])) == (8, 336, 43786347 / 268435456)


def test_each_trial_is_written_up_to_a_limit(gamesim, tmp_path):
    gamesim("plinko", "--slot", "c", "--trials", 3, "--seed", 1, "--each", "a.csv")
    for number, row in enumerate(csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text())), 1):
        assert (row["slot"], row["disk"]) == ("C", str(number))
        assert (
            f"bin {row['bin']} and wins ${float(row['prize']):,.0f}"
            in api.replay(api.Plinko(), number, seed=1, slot="C").log
        )
    assert number == 3
    assert (
        "at most 1,000,000 rows" in gamesim("plinko", "--trials", "1e12", "--each", "a.csv", status=2).stderr
    )
