"""The handout puts a lesson on paper: with its answers, or as a worksheet."""

import shutil
import subprocess
from unicodedata import normalize

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from gamesim_gui.ui.classroom.handout import HandoutDialog
from tests.ui.user import fill_the_lesson

needs_pdftotext = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


def open_dialog(user):
    user.window.tab.export_handout()
    user.settle()
    return user.dialog(HandoutDialog)


@pytest.fixture
def print_out(user, choose, tmp_path):
    """Return a function that saves a handout, and gives the text of each of its pages."""

    def save(answers, question=None):
        dialog = open_dialog(user)
        (dialog.answers if answers else dialog.worksheet).setChecked(True)
        if question:
            dialog.question.setPlainText(question)
        choose(tmp_path / "a.pdf")
        dialog.save()
        text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "a.pdf", "-"], encoding="utf-8")
        return [" ".join(page.split()) for page in normalize("NFKC", text).split("\f")[:-1]]

    yield save
    QLocale.setDefault(QLocale.system())


@needs_pdftotext
def test_the_handout_with_answers_has_the_lesson_under_the_teachers_question(user, print_out):
    tab = user.open_tab("plinko", seed=7)
    user.pick(tab.settings.preset, "Galton's quincunx")
    user.run(500)
    fill_the_lesson(user)
    text = " ".join(print_out(True, "Is <b>6</b> & 7 likely?"))
    for part in (
        "Is <b>6</b> & 7 likely?",
        "500 disks, seed 7",
        "Where the disks land",
        "50 samples of",
        "6.00",
    ):
        assert part in text
    results = tab.model.results()
    for name in ("class", "repeat", "compare"):
        content = tab.model.pages.content(tab.session.game.pages.find(name), results)
        assert tab.model.pages.headline(content, results).answer in text.partition("Where the disks land")[2]


@needs_pdftotext
def test_the_worksheet_is_one_page_that_no_play_changes(user, tab, print_out):
    name = tab.session.game.name
    QLocale.setDefault(QLocale("en_US"))
    (before,) = print_out(False)
    user.run(997)
    user.press("F8")
    if name == "monty-hall":
        QTest.keyClicks(tab.game_panel.view, "11")
    assert print_out(False) == [before]
    assert {"jai-alai": "Play 5 games.", "plinko": "Play 10 disks"}.get(name, "10 in which") in before
    columns = {"monty-hall": "Stay wins Stay games Switch wins Switch games"}.get(name, "1 2 3 4 5 6 7 8")
    for part in (
        "Name",
        tab.session.game.wording.question,
        "Predict",
        "No difference",
        "Share of",
        "Explain. ",
        "Why",
    ):
        assert part in before
    assert columns in before.partition("Play.")[2].partition("Total")[0]


@needs_pdftotext
def test_a_wide_board_fits_on_the_worksheet_and_an_endless_question_is_refused(user, print_out, tmp_path):
    tab = user.open_tab("plinko")
    user.pick(tab.settings.preset, "Galton's quincunx")
    tab.model.commands.edit({"rows": 50})
    QLocale.setDefault(QLocale("en_US"))
    (page,) = print_out(False, "Why? " * 100)
    assert (page.count("Why?"), "48 49 50" in page) == (100, True)
    assert print_out(False, "Why? " * 2000) == [page]
    assert "too long" in user.dialog(QMessageBox).text()


@needs_pdftotext
def test_with_weights_the_worksheet_gives_each_doors_chance_and_has_the_player_pick_at_random(
    user, print_out
):
    user.open_tab("monty-hall").model.commands.edit({"car_weights": "7 2 1"})
    (page,) = print_out(False)
    assert "hide the car 70%, 20% and 10% of the time" in page
    assert "by the chances above. The player picks at random. The host" in page
    user.window.tab.model.commands.edit({"doors": 4, "car_weights": "4 3 2 0"})
    assert "To switch, pick another shut cup at random." in print_out(False)[0]


@needs_pdftotext
@pytest.mark.parametrize(
    ("locale", "paper"), [("es_MX", "letter"), ("fil_PH", "letter"), ("es_CL", "letter"), ("es_AR", "A4")]
)
def test_the_paper_is_of_the_size_that_the_country_uses(user, print_out, tmp_path, locale, paper):
    QLocale.setDefault(QLocale(locale))
    print_out(False)
    assert f"pts ({paper})" in subprocess.check_output(["pdfinfo", tmp_path / "a.pdf"], text=True)


def question(user, typed=None):
    """Open the dialog, perhaps type a question, and return the one that it has on being closed."""
    dialog = open_dialog(user)
    if typed is not None:
        dialog.question.setPlainText(typed)
    shown = dialog.question.toPlainText()
    dialog.reject()
    return shown


def test_a_question_stays_with_its_rules_through_a_saved_run_and_a_relaunch(user, choose, tmp_path):
    model = user.open_tab("monty-hall").model
    question(user, "Three doors?")
    choose(tmp_path / "three.gamesim")
    user.press("Ctrl+S")
    question(user, "Second thoughts?")
    model.commands.edit({"doors": 4})
    assert question(user).startswith("You pick one of 4 doors")
    question(user, "Four doors?")
    user.press("Ctrl+O")
    assert "Second thoughts?" in model.messages.value.text
    assert question(user) == "Three doors?"
    user.relaunch()
    user.window.tab.model.commands.edit({"doors": 4})
    assert question(user) == "Four doors?"
    question(user, "")
    assert question(user).startswith("You pick one of 4 doors")
