"""A workbook is read as it looks, and one that is too large is refused before it is loaded."""

import zipfile

import pytest
import python_calamine

from gamesim_gui import api
from gamesim_gui.files.workbook import read_sheets
from gamesim_gui.grading.doubts import Hints
from gamesim_gui.grading.verdicts import Grader
from tests.support import DATA, game_of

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
        ["7", "33.12%", "", "0.3"],
        ["Ann", "100%", "17", "2.5"],
        ["Ann", "0.5%", "", ""],
        ["Hidden row", "", "4", ""],
        ["Period 2", "8", "Bo", "3 of 10"],
        ["Period 2", "8", "Cy", ""],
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
