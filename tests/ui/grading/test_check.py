"""Check results, in the real window."""

import csv
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest

from tests.support import DATA, LEGAL_TRACE

CLASS = DATA / "submissions" / "class"
ODD = "🎲 Seed 42\nStay wins: 331 of 1000 (33.1%)\nSwitch wins: 510 of 1000\nStubborn wins: 77"


def checking(user, game, text="", paths=()):
    dialog = user.open_tab(game).check_results()
    dialog.text.setPlainText(text)
    dialog.open_files(paths)
    user.until(lambda: dialog.checking.students)
    return dialog


def says(user, dialog, words):
    user.until(lambda: words in dialog.answer.message.text())


def clear_the_stray_number(dialog):
    assert dialog.reading.table.grid.text((2, 1)) == "77"
    dialog.reading.table.move_to((2, 1))
    QTest.keyClick(dialog.reading.table, Qt.Key.Key_Delete)


def gradebook(user, dialog, choose, path):
    user.settle()
    choose(path)
    user.click(dialog.export)
    with path.open(newline="", encoding="utf-8-sig") as rows:
        return list(csv.DictReader(rows))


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
    assert dialog.answer.action.isHidden()
    clear_the_stray_number(dialog)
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
    clear_the_stray_number(dialog)
    says(user, dialog, "With your table")
    dialog.reject()
    user.relaunch()
    dialog = checking(user, "monty-hall", paths=[tmp_path / "class"])
    assert [student.verdict for student in dialog.checking.students] == ["fails", "unreadable"]


def test_a_trace_is_checked_and_loads_up_to_its_fault(user, choose, tmp_path):
    tab = user.open_tab("jai-alai")
    user.drop(DATA / "traces")
    dialog = user.dialog()
    user.until(lambda: dialog.summary.text() == "5 students: fails (4), unchecked (1).")
    dialog.marks.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    dialog.marks.selectRow(0)
    assert "wrong at line 16" in dialog.answer.message.text()
    assert dialog.text.extraSelections()[0].cursor.blockNumber() == 15
    choose(tmp_path / "verdicts.csv")
    user.click(dialog.export)
    assert (tmp_path / "verdicts.csv").read_text("utf-8").splitlines()[-1].startswith("legal,unchecked")
    user.click(dialog.answer.action)
    *right, put_right = tab.game_panel.log.text().splitlines()
    assert right == dialog.text.toPlainText().splitlines()[:15]
    assert f"expected {put_right};" in tab.notice.message.text()
    assert tab.session.run.total == 0


def test_checked_counts_can_join_the_class(user):
    tab = user.open_tab("monty-hall")
    tab.check_results()
    dialog = user.dialog()
    dialog.text.setPlainText("stay\t50\nswitch\t50")
    user.until(lambda: "do not fit" in dialog.answer.message.text())
    user.click(dialog.answer.action)
    assert tab.results.page_view.content.grid.rows[0] == ("", "50", "100", "50", "100")


def test_grading_has_rules_of_its_own(user, choose, tmp_path):
    def verdicts():
        return [(row["Verdict"], row["Rules"]) for row in gradebook(user, dialog, choose, tmp_path / "a.csv")]

    tab = user.open_tab("jai-alai")
    user.pick(tab.settings.preset, "Straight Seven")
    dialog = checking(user, "jai-alai", paths=[DATA / "traces" / "legal.txt"])
    ((verdict, rules),) = verdicts()
    assert (verdict, "double from point 8" in rules) == ("unchecked", True)
    dialog.reject()
    tab.model.commands.edit({"skills": [9] + [1] * 7})
    tab.check_results()
    assert verdicts() == [(verdict, rules)]
    user.pick(dialog.rules.box, "The tab's rules")
    ((verdict, rules),) = verdicts()
    assert (verdict, "no doubling" in rules, "skills 9" in dialog.rules.description.text()) == (
        "fails",
        True,
        True,
    )
    user.pick(dialog.rules.box, "Spectacular Nine")
    user.relaunch()
    dialog = checking(user, "jai-alai", LEGAL_TRACE)
    assert dialog.rules.box.currentText() == "Spectacular Nine"
    user.click(dialog.rules.assignment)
    user.answer()
    assert "a score of 9 or more" in QGuiApplication.clipboard().text()
    user.click(dialog.answer.action)
    assert user.window.tab.session.game.settings.target == 9


def test_a_grader_ignores_a_file_or_sets_a_verdict_and_the_gradebook_says_so(user, choose, tmp_path):
    for name, text in (
        ("a/out.txt", "Stay 331/1000\nSwitch 669/1000"),
        ("a/odd.txt", ODD),
        ("b/odd.txt", ODD),
    ):
        (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / name).write_text(text)
    dialog = checking(user, "monty-hall", paths=[tmp_path / "class"])
    dialog.ignore.click()
    says(user, dialog, "This file is ignored")
    dialog.marks.selectRow(1)
    user.pick(dialog.verdict, "Fails, by hand")
    user.relaunch()
    dialog = checking(user, "monty-hall", paths=[tmp_path / "class"])
    rows = gradebook(user, dialog, choose, tmp_path / "a.csv")
    assert [(row["Verdict"], row["By hand"], row["Details"].partition(". ")[0]) for row in rows] == [
        ("passes", "yes", "By hand, odd.txt was ignored"),
        ("fails", "yes", "By hand, the verdict was set to fails, in place of unreadable"),
    ]
    (tmp_path / "class" / "b" / "odd.txt").write_text("Stay 331/1000\nSwitch 669/1000")
    dialog.open_files([tmp_path / "class"])
    assert gradebook(user, dialog, choose, tmp_path / "a.csv")[1]["Verdict"] == "passes"


def test_feedback_that_was_edited_is_replaced_only_when_asked(user, choose, tmp_path):
    dialog = checking(user, "monty-hall", paths=[CLASS / "monty-hall"])
    choose(tmp_path)
    for _ in range(2):
        user.click(dialog.feedback)
    (edited := tmp_path / "Student 09 feedback.txt").write_text("See me.")
    for answer, is_kept in (("", True), ("Replace", False)):
        user.click(dialog.feedback)
        assert edited.name in user.answer(answer)
        assert (edited.read_text() == "See me.") == is_kept


def test_the_corrections_of_release_1_2_still_open(user):
    shutil.copytree(DATA / "state-1.2", user.home)
    dialog = checking(user, "monty-hall", paths=[DATA / "state-1.2-hand-ins"])
    says(user, dialog, "With your table: The results fit")
    dialog.marks.selectRow(1)
    says(user, dialog, "row 1 of the corrected table: 'stay' has no number")
    assert dialog.reading.table.grid.rows == [["stay", "500", ""], ["switch", "500", ""]]


@pytest.mark.parametrize(
    ("line", "wrong"),
    [(25, "8 PLAYS 1"), (26, "7 WINS THE POINT, GIVING HIM 9"), (33, "WIN-PLACE-SHOW IS 7 3 2")],
)
def test_a_pasted_trace_scrolls_to_its_fault_and_the_log_marks_that_line(user, line, wrong):
    tab = user.open_tab("jai-alai")
    dialog = tab.check_results()
    lines = LEGAL_TRACE.splitlines()
    QGuiApplication.clipboard().setText("\n".join([*lines[: line - 1], wrong, *lines[line:], *lines * 5]))
    user.until(dialog.text.hasFocus)
    QTest.keySequence(dialog.text, QKeySequence.StandardKey.Paste)
    says(user, dialog, f"wrong at line {line}")
    assert line - 5 <= dialog.text.firstVisibleBlock().blockNumber() < line
    user.click(dialog.answer.action)
    rows = tab.game_panel.log.rows
    assert [
        (at, row.is_faulty)
        for at, row in enumerate(filter(lambda row: row.text, rows), 1)
        if "not as" in row.note
    ] == [(line, True)]
