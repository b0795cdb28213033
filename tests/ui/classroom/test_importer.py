"""Tables, workbooks and programs' output, pasted or opened as a class's results."""

import pytest
from PySide6.QtWidgets import QMessageBox

from gamesim_gui import api
from gamesim_gui.ui.classroom.columns_dialog import ColumnsDialog
from gamesim_gui.ui.shell import outputs
from tests.support import DATA

COUNTS = DATA / "submissions" / "counts"


OPEN = DATA / "submissions" / "open"
TITLES = "Name\tStay wins\tStay games\tSwitch wins\tSwitch games\n"


def open_files(user, choose, *paths):
    choose(*paths)
    user.window.tab.open_class_results()


def shown(user):
    return [" ".join(filter(None, row)) for row in user.cells()]


@pytest.mark.parametrize(
    ("name", "rows", "subtitle", "verdict"),
    [
        ("absent-group", 6, "Stay: 35 of 50; Switch: 16 of 50.", "is more than luck"),
        ("section-rows", 6, "Stay: 13 of 40; Switch: 28 of 40.", "Luck could explain"),
        ("groups-named-like-totals", 4, "Stay: 12 of 40; Switch: 26 of 40.", "Luck could explain"),
        (
            "blank-wins",
            3,
            "Row 1 has Stay games but no wins, which may mean 0 or missing.",
            "There is no verdict",
        ),
    ],
)
def test_every_row_of_a_table_is_kept(user, choose, name, rows, subtitle, verdict):
    view = user.open_tab("monty-hall").results.page_view
    open_files(user, choose, COUNTS / f"{name}.csv")
    user.settle()
    assert len(user.cells()) == rows
    assert view.content.chart.subtitle.startswith(subtitle)
    assert verdict in view.content.words


@pytest.mark.parametrize(
    ("game", "text", "rows"),
    [
        (
            "monty-hall",
            "Name\tSwitch wins\tSwitch games\tStay wins\tStay games\nA\t7\t10\t3\t9\n",
            ["A 3 9 7 10"],
        ),
        ("monty-hall", "Name,Stay wins,Stay games\nA,3,9\n", ["A 3 9"]),
        (
            "monty-hall",
            "Name\tSwitched?\tResult\nA\tyes\tcar\nB\tno\tgoat\nA\tyes\tgoat\n",
            ["A 1 2", "B 0 1"],
        ),
        ("plinko", "Student\tBin\nA\t3\nB\t5\nA\t3\nD\t9", ["A 2", "B 1", "D 1"]),
        ("plinko", "0\t1\t2\t3\t4\t5\t6\t7\t8\n0\t1\t2\t4\t5\t4\t3\t1\t0", ["0 1 2 4 5 4 3 1 0"]),
        (
            "jai-alai",
            "Team\tPair A\tPair B\n" + "".join(f"{n}\t{n % 3}\t1\n" for n in range(1, 9)),
            ["Pair A 1 2 0 1 2 0 1 2", "Pair B" + " 1" * 8],
        ),
    ],
)
def test_a_pasted_table_is_matched_by_its_titles(user, game, text, rows):
    user.open_results(game)
    user.paste(text)
    assert shown(user) == rows


def test_unclear_titles_are_shown_and_can_be_changed(user):
    user.open_results("monty-hall")
    user.paste("Nombre\tCambia\tDe\tQueda\tSobre\nLuis\t7\t10\t3\t9\n")
    dialog = user.dialog(ColumnsDialog)
    titles = ["Name", "Stay wins", "Stay games", "Switch wins", "Switch games"]
    assert ([box.currentText() for box in dialog.boxes], user.cells()) == (titles, [])
    dialog.boxes[1].setCurrentText("Switch wins")
    assert (dialog.add.isEnabled(), "two columns" in dialog.problem.text()) == (False, True)
    for box, title in zip(dialog.boxes[2:], ["Switch games", *titles[1:3]], strict=True):
        box.setCurrentText(title)
    assert "Stay: 3 of 9 and Switch: 7 of 10" in dialog.outcome.text()
    user.click(dialog.add)
    assert shown(user) == ["Luis 3 9 7 10"]


def test_a_top_line_that_may_be_results_is_asked_about(user, choose, tmp_path):
    tab = user.open_tab("plinko")
    user.pick(tab.settings.preset, "Three-slot classroom")
    (tmp_path / "a.csv").write_text("Ann,1,2,3\nBo,2,5,1\n")
    open_files(user, choose, tmp_path / "a.csv")
    dialog = user.dialog(ColumnsDialog)
    assert "may be titles, or may be results" in dialog.reason.text()
    dialog.has_titles.setChecked(False)
    user.click(dialog.add)
    assert shown(user) == ["Ann 1 2 3", "Bo 2 5 1"]


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_each_sheet_of_a_workbook_can_be_a_class(user, choose, suffix):
    user.open_tab("monty-hall")
    open_files(user, choose, DATA / "workbooks" / f"two-periods{suffix}")
    for _ in range(2):
        user.click(user.dialog(ColumnsDialog).add)
    assert list(user.window.roster.classes) == ["Period 1", "Period 2"]
    assert shown(user) == ["Front row 5 10 6 10", "Back row 3 10 7 10"]
    user.class_menu("Period 1")
    assert [row[0] for row in user.cells()] == [
        "Mean Machine",
        "Table 2",
        "Total Recall",
        "Équipe 4",
        "Total",
    ]


def test_the_windows_own_table_is_read_back_whole(user, choose, tmp_path):
    user.open_results("plinko")
    user.window.tab.model.choices.chart_stream(1)
    user.paste("=Ann\t1\t2\t3\nAbsent\nPeriod 2\nBo\t\t4\t1\t1\n")
    before = user.cells()
    choose(tmp_path / "class.csv")
    outputs.save_table_on_show(user.window.tab)
    assert [api.fit(api.Plinko(), tmp_path / "class.csv").read[f"B>{at}"] for at in (1, 2)] == [
        (1, 12),
        (6, 12),
    ]
    user.class_menu("New class", "Again")
    user.window.tab.model.choices.chart_stream(4)
    open_files(user, choose, tmp_path / "class.csv")
    assert (user.cells(), user.window.tab.model.choices.charted_stream) == (before, 1)


def test_files_that_are_opened_together_are_added_together_but_a_saved_run_is_no_row(user, choose, tmp_path):
    user.open_tab("monty-hall")
    api.simulate(api.MontyHall(), 30).save(tmp_path / "Bo.gamesim")
    (tmp_path / "Ann.csv").write_text(f"{TITLES}Ann\t3\t10\t7\t10")
    (tmp_path / "Cy.txt").write_text("Sticking won 34 of 99 games.\nSwapping won 61 of 98.")
    open_files(user, choose, *(tmp_path / name for name in ("Ann.csv", "Bo.gamesim", "Cy.txt")))
    assert shown(user) == ["Ann 3 10 7 10", "Cy 34 99 61 98"]
    assert "Bo.gamesim: it is a saved run" in user.dialog(QMessageBox).text()


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(("answer", "games"), [("", 90), ("Replace", 120), ("Add", 210), ("Cancel", 90)])
def test_an_updated_table_asks_whether_to_add_or_replace(user, choose, together, answer, games):
    view = user.open_results("monty-hall")
    user.press("F11")
    paths = [OPEN / "form-early.csv", OPEN / "form-late.csv"]
    for chosen in [paths] if together else [paths[:1], paths[1:]]:
        choose(*chosen)
        user.click(view.open_results)
    assert "there already: 6 of 6" in user.answer(answer)
    assert view.content.chart.title == f"The class's {games} games"
    assert answer == "Add" or user.window.tab.notice.message.text().startswith("Added 6 rows.")


@pytest.mark.parametrize(
    ("rows", "shared", "after_enter"),
    [
        ("amy\t5\t10\nBen\t4\t10", "already: 2 of 2", ["Amy 3 10", "Ben 4 10"]),
        ("Cy\t3\t10", "already: 0 of 1", ["Amy 3 10", "Ben 4 10", "Cy 3 10"]),
        ("Amy\t5\t10\nCy\t4\t10", "already: 1 of 2", ["Amy 3 10", "Ben 4 10"]),
        ("\t3\t10\n\t4\t10", "This table has 2.", ["Amy 3 10", "Ben 4 10"]),
    ],
)
def test_enter_neither_counts_a_name_twice_nor_drops_one(user, rows, shared, after_enter):
    user.open_results("monty-hall")
    user.paste(f"{TITLES}Amy\t3\t10\nBen\t4\t10")
    user.paste(TITLES + rows)
    assert shared in user.answer()
    assert shown(user) == after_enter


def test_a_later_file_is_asked_about_if_its_slot_had_rows(user, choose, tmp_path):
    titles = "Name\tSlot\t" + "\t".join("123456789")
    user.open_results("plinko")
    user.paste(f"{titles}\nGroup 1\tE\t1")
    for slot in "AE":
        (tmp_path / f"{slot}.tsv").write_text(f"{titles}\nIda\t{slot}\t1")
    open_files(user, choose, tmp_path / "A.tsv", tmp_path / "E.tsv")
    assert "1 row for slot E" in user.answer()


def test_a_student_may_be_in_two_files_under_different_slots(user, choose, tmp_path):
    titles = "Name\tSlot\t" + "\t".join("123456789")
    user.open_results("plinko")
    (tmp_path / "1.tsv").write_text(f"{titles}\nAnn\tB\t1\nBob\tC\t2")
    (tmp_path / "2.tsv").write_text(f"{titles}\nAnn\tC\t3\nBob\tB\t4")
    open_files(user, choose, tmp_path / "1.tsv", tmp_path / "2.tsv")
    assert shown(user) == ["Ann 1", "Bob 4"]


def test_a_total_in_each_of_two_files_is_no_shared_name(user, choose, tmp_path):
    user.open_results("monty-hall")
    for name in ("Ann", "Cy"):
        (tmp_path / f"{name}.tsv").write_text(f"{TITLES}{name}\t3\t10\nTotal\t3\t10")
    open_files(user, choose, tmp_path / "Ann.tsv", tmp_path / "Cy.tsv")
    assert "Cy 3 10" in shown(user)


@pytest.mark.parametrize("slots", ["123", "AZZ"])
def test_a_slot_column_that_names_no_slots_is_asked_about(user, slots):
    user.open_results("plinko")
    rows = [f"{name}\t{slot}\t1\t2" for name, slot in zip(("Ann", "Bo", "Cy"), slots, strict=True)]
    user.paste("\n".join(["Name\tSlot\t" + "\t".join("123456789"), *rows]))
    user.dialog(ColumnsDialog).reject()
    assert shown(user) == []


def test_a_sheet_goes_to_its_class_in_any_letter_case(user, choose):
    user.open_results("monty-hall")
    user.class_menu("Rename", "PERIOD 1")
    open_files(user, choose, DATA / "workbooks" / "two-periods.xlsx")
    assert user.dialog(ColumnsDialog).class_box.currentText() == "PERIOD 1"
    for _ in range(2):
        user.dialog(ColumnsDialog).reject()


def test_a_table_replaces_only_the_rows_of_its_own_slots(user):
    titles = "Name\tSlot\t" + "\t".join("123456789")
    user.open_results("plinko")
    user.paste(f"{titles}\nAnn\tB\t1\nAnn\tC\t2")
    user.paste(f"{titles}\nAnn\tC\t7")
    assert "1 row for slot C" in user.answer("Replace")
    assert shown(user) == ["Ann 7"]
    user.window.tab.model.choices.chart_stream(1)
    assert shown(user) == ["Ann 1"]


@pytest.mark.parametrize("name", ["hidden-sheet", "template-sheet", "merged-names"])
def test_a_workbook_is_added_as_it_looks(user, choose, name):
    view = user.open_tab("monty-hall").results.page_view
    open_files(user, choose, OPEN / f"{name}.xlsx")
    assert not user.window.findChildren(QMessageBox)
    assert [all(row) for row in user.cells()] == [True] * 4
    assert view.content.chart.subtitle == "Stay: 14 of 40; Switch: 27 of 40."


def test_a_table_far_longer_than_any_class_is_refused_unread(user, choose, tmp_path):
    user.open_tab("monty-hall")
    (tmp_path / "a.csv").write_text(TITLES + "Ann\t3\t10\t7\t10\n" * 99_000)
    open_files(user, choose, tmp_path / "a.csv")
    assert "limit of 10,000 lines" in user.answer("OK")
