"""A workbook is read as it looks, and one that is too large is refused before it is loaded."""

import zipfile

import pytest
import python_calamine

from gamesim_gui import api
from gamesim_gui.classroom.vocabulary.doubts import Hints
from gamesim_gui.files.workbook import read_sheets
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.grading.verdicts import Grader
from gamesim_gui.text.cells import DITTO
from tests.support import DATA

OPEN = DATA / "submissions" / "open"


@pytest.mark.parametrize("suffix", [".xlsx", ".xlsm", ".ods"])
def test_formats_merged_names_and_hidden_parts(tmp_path, suffix):
    book = tmp_path / f"a{suffix}"
    book.write_bytes((DATA / "workbooks" / f"looks{suffix.replace('m', 'x')}").read_bytes())
    sheets = read_sheets(book)
    assert sheets["Old"] is None
    assert [line.split("\t")[:4] for line in sheets["Class"].splitlines()] == [
        ["Group", "Share", "Games", "Note"],
        ["7", "30.00%", "10", "0.300"],
        [DITTO, "33.12%", DITTO, "0.3"],
        ["Ann", "100%", "17", "2.5"],
        [DITTO, "0.5%", "", ""],
        ["Hidden row", "", "4", ""],
        ["Period 2", "8", "Bo", "3 of 10"],
        [DITTO, DITTO, "Cy", DITTO],
    ]


@pytest.mark.parametrize(
    ("name", "said"),
    [("hidden-sheet", "'Last year' (hidden)"), ("template-sheet", "'Template' (no results)")],
)
def test_a_sheet_that_is_left_out_is_named(name, said):
    found = api.fit(api.MontyHall(), OPEN / f"{name}.xlsx")
    assert found.read == {"stay": (14, 40), "switch": (27, 40)}
    assert found.words.endswith(f"Left out: the sheet {said}.")


def test_too_many_cells_are_refused_before_any_is_loaded(tmp_path, monkeypatch):
    with (
        zipfile.ZipFile(OPEN / "round-per-cents.xlsx") as near,
        zipfile.ZipFile(tmp_path / "far.xlsx", "w") as far,
    ):
        for part in near.namelist():
            far.writestr(part, near.read(part).replace(b'r="C3"', b'r="XFD3"'))
    monkeypatch.delattr(python_calamine, "CalamineWorkbook")
    for path in (tmp_path / "far.xlsx", OPEN / "repeated-cells.ods"):
        with pytest.raises(api.InputError, match="too many cells"):
            read_sheets(path)


def test_a_template_with_a_row_of_totals_has_no_results():
    titles = "Name,Stay wins,Stay games,Switch wins,Switch games\n"
    sheets = {"Filled": f"{titles}Ann,3,10,7,10", "Template": f"{titles}Bo,,,,\nTotal,0,0,0,0"}
    (found,) = Grader(game_of(api.MontyHall())).sheets(sheets, Hints())
    assert found.words.endswith("Left out: the sheet 'Template' (no results).")


@pytest.mark.parametrize(
    ("table", "stay"),
    [
        ("Stay wins,Stay games,Name\n3,10,Ann\n^,^,Bo\n2,10,Cy", (5, 20)),
        ("Name,Did you switch?,Did you win?\nAnn,No,Yes\nBo,^,^\nCy,No,No", (1, 2)),
        ("Strategy,Group,Wins,Games\nStay,1,3,10\n^,2,4,10\nSwitch,^,7,10", (7, 20)),
    ],
)
def test_a_merged_label_is_repeated_and_a_merged_result_counts_once(table, stay):
    assert api.fit(api.MontyHall(), table.replace("^", DITTO)).read["stay"] == stay


def test_text_that_many_cells_share_is_measured_before_it_is_loaded(tmp_path):
    with zipfile.ZipFile(OPEN / "repeated-cells.ods") as old, zipfile.ZipFile(tmp_path / "a.ods", "w") as new:
        cell = b'"1"><text:p>' + b"x" * 9000 + b"</text:p></table:table-cell>"
        new.writestr(
            "content.xml", old.read("content.xml").replace(b"1048576", b"9000").replace(b'"64"/>', cell)
        )
    with pytest.raises(api.InputError, match="32 MB of text"):
        read_sheets(tmp_path / "a.ods")
