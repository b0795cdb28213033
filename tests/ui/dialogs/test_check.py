"""Check results, in the real window."""

import csv

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gamesim_gui.ui.dialogs.check.dialog import CheckDialog
from tests.support import DATA

CLASS = DATA / "submissions" / "class"
ODD = "🎲 Seed 42\nStay wins: 331 of 1000 (33.1%)\nSwitch wins: 510 of 1000\nStubborn wins: 77"


def checking(user, game, text="", paths=()):
    dialog = user.open_tab(game).open_dialog(CheckDialog)
    dialog.text.setPlainText(text)
    dialog.open_files(paths)
    user.until(lambda: dialog.checking.students)
    return dialog


def says(user, dialog, words):
    user.until(lambda: words in dialog.answer.message.text())


def marked(dialog):
    """Return whether each styled stretch of the dialog's text is bold, underlined and struck out."""
    found, block = {}, dialog.text.document().begin()
    while block.isValid():
        units = block.text().encode("utf-16-le")
        for each in block.layout().formats():
            font = each.format.font()
            text = units[2 * each.start : 2 * (each.start + each.length)].decode("utf-16-le")
            found[text] = font.bold(), font.underline(), font.strikeOut()
        block = block.next()
    return found


def test_numbers_are_marked_and_a_correction_is_judged_and_remembered(user):
    dialog = checking(user, "monty-hall", ODD)
    says(user, dialog, "No verdict: line 4: '77'")
    styles = marked(dialog)
    assert [styles[text] for text in ("331", "33.1%", "42")] == [
        (True, False, False),
        (False, True, False),
        (False, False, True),
    ]
    user.click(dialog.answer.action)
    says(user, dialog, "Switching won 51%; it should win 66.7%")
    table = dialog.reading.table
    table.setFocus()
    table.move_to((1, 1))
    QTest.keyClicks(table, "6")
    QTest.keyClicks(table.editor, "69")
    QTest.keyClick(table.editor, Qt.Key.Key_Return)
    says(user, dialog, "With your table: The results fit")
    dialog.reject()
    user.relaunch()
    dialog = checking(user, "monty-hall", ODD)
    says(user, dialog, "With your table: The results fit")
    user.click(dialog.reading.read_again)
    says(user, dialog, "No verdict")


def test_the_window_offers_choices_and_never_a_flag(user):
    dialog = checking(user, "plinko", "Disks: 1000\nBig money: 226")
    says(user, dialog, "which slot")
    assert "--" not in dialog.answer.message.text()
    dialog.reading.choice.activated.emit(dialog.reading.choice.findText("They are from slot E"))
    says(user, dialog, "The results fit")
    user.click(dialog.reading.charted)
    (bars,) = dialog.reading.chart.chart.series
    assert (list(bars.values), list(bars.exact)) == ([0.226], [231 / 1024])


def test_a_class_is_marked_and_a_student_steps_from_the_faulty_point(user, choose, tmp_path):
    dialog = checking(user, "jai-alai", paths=[CLASS / "jai-alai"])
    says(user, dialog, "The results fit")
    choose(tmp_path / "marks.csv")
    user.click(dialog.export)
    with (tmp_path / "marks.csv").open(newline="") as rows:
        assert [row[1] for row in csv.reader(rows)] == ["Verdict", "passes", "passes", "fails", "fails"]
    dialog.marks.selectRow(3)
    says(user, dialog, "wrong at line 11")
    user.click(dialog.answer.action)
    staged = user.window.tab.playback.focus
    step = staged.trial.steps[staged.step]
    assert step.text == "2 PLAYS 8\n2 WINS THE POINT, GIVING HIM 2"
    assert "Line 11 says “2 beats 8, now has 1 pts" in step.narration.caption


def test_a_correction_is_one_students_own_though_others_have_the_same_file(user, tmp_path):
    for name in "ab":
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "out.txt").write_text(ODD)
    dialog = checking(user, "monty-hall", paths=[tmp_path / "class"])
    says(user, dialog, "No verdict")
    user.click(dialog.answer.action)
    says(user, dialog, "With your table")
    dialog.reject()
    user.relaunch()
    dialog = checking(user, "monty-hall", paths=[tmp_path / "class"])
    assert [student.verdict for student in dialog.checking.students] == ["fails", "unreadable"]


def test_a_trace_is_checked_and_loads_up_to_its_fault(user, choose, tmp_path):
    tab = user.open_tab("jai-alai")
    user.drop(DATA / "traces")
    dialog = user.dialog()
    user.until(lambda: dialog.summary.text() == "5 students: fails (4), passes (1).")
    dialog.marks.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    dialog.marks.selectRow(0)
    assert "wrong at line 16" in dialog.answer.message.text()
    assert dialog.text.extraSelections()[0].cursor.blockNumber() == 15
    choose(tmp_path / "verdicts.csv")
    user.click(dialog.export)
    assert (tmp_path / "verdicts.csv").read_text("utf-8").splitlines()[-1].startswith("legal,passes")
    user.click(dialog.answer.action)
    *right, put_right = tab.game_panel.log.text().splitlines()
    assert right == dialog.text.toPlainText().splitlines()[:15]
    assert f"expected {put_right};" in tab.notice.message.text()
    assert tab.session.run.total == 0


def test_checked_counts_can_join_the_class(user):
    tab = user.open_tab("monty-hall")
    tab.open_dialog(CheckDialog)
    dialog = user.dialog()
    dialog.text.setPlainText("stay\t50\nswitch\t50")
    user.until(lambda: "do not fit" in dialog.answer.message.text())
    user.click(dialog.answer.action)
    assert tab.results.page_view.content.grid.rows[0] == ("", "50", "100", "50", "100")
