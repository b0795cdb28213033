"""Named classes in the real window. They outlast runs, rules and relaunches."""

import json
import re

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox, QPushButton

from gamesim_gui import api
from tests.support import DATA
from tests.ui.user import User

FIRST = [["A", "3", "10", "7", "10"], ["B", "4", "10", "6", "10"]]
SECOND = [["C", "2", "12", "9", "12"]]


def as_text(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def turn_to(user, name):
    user.open_view(f"class/{name}")


def teach(user, guesses, rows, games):
    turn_to(user, "guess")
    user.paste(as_text([guesses]))
    turn_to(user, "results")
    user.paste(as_text(rows))
    QTest.keyClicks(user.window.tab.game_panel.view, "111" * games)


def taught(user):
    """Return the guesses, the rows and the number of hand-played games that are on show."""
    turn_to(user, "guess")
    guesses = user.cells()
    turn_to(user, "results")
    return guesses, user.cells(), user.window.tab.game_panel.view.play.score.stayed.games


@pytest.fixture
def two_periods(user):
    user.open_results("monty-hall")
    user.class_menu("Rename", "Period 1")
    teach(user, ["9", "4", "17"], FIRST, 2)
    user.class_menu("New class", "Period 2")
    assert taught(user) == ([], [], 0)
    teach(user, ["5", "12", "3"], SECOND, 1)
    return user


PERIOD_1, PERIOD_2 = ([["9", "4", "17"]], FIRST, 2), ([["5", "12", "3"]], SECOND, 1)


def recent(tab):
    tab.recent_runs.fill()
    return tab.recent_runs.entries


def test_each_class_has_its_own_and_all_are_seen_side_by_side_or_pooled(two_periods):
    user = two_periods
    user.relaunch()
    assert taught(user) == PERIOD_2
    user.class_menu("Period 1")
    assert taught(user) == PERIOD_1
    tab = user.window.tab
    user.run(100)
    user.press("F4")
    user.settle()
    assert "4 of 30 in Period 1 guessed right" in tab.results.line.text()

    user.class_menu("All, side by side")
    view = tab.results.page_view
    assert [(each.name, list(each.values)) for each in view.content.chart.series[:2]] == [
        ("Period 1", [7 / 20, 13 / 20]),
        ("Period 2", [2 / 12, 9 / 12]),
    ]
    user.class_menu("All, pooled")
    assert (list(view.content.chart.series[0].values), view.grid.isVisible()) == ([9 / 32, 22 / 32], False)
    assert "16 of 50 in all classes guessed right" in tab.results.line.text()


def test_rows_outlast_whatever_happens_to_runs(user, monkeypatch):
    user.open_results("monty-hall")
    tab = user.window.tab
    user.paste(as_text(FIRST))
    user.run(10)
    user.press("Ctrl+R")
    user.click_cell(2, 0)
    user.paste(as_text(SECOND))
    user.press("Ctrl+R", "Ctrl+R")
    assert [entry.title().split(",")[0] for entry in recent(tab)] == ["10 games"]
    recent(tab)[0].actions()[0].trigger()
    assert (user.cells(), tab.session.run.total) == (FIRST + SECOND, 10)

    user.pick(tab.settings.preset, "Ignorant host")
    assert user.cells() == []
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Yes)
    recent(tab)
    tab.recent_runs.actions()[-1].trigger()
    user.relaunch()
    user.class_menu("3 doors hide 1 car. The host opens one other door, knowing")
    assert (user.cells(), user.window.tab.settings.preset.currentText()) == (FIRST + SECOND, "Standard host")


def test_a_class_is_deleted_only_when_asked_and_undo_brings_it_back(two_periods):
    user = two_periods
    user.class_menu("Delete")
    user.answer()
    assert len(user.window.roster.classes) == 2
    user.class_menu("Delete")
    user.answer("Delete")
    assert (list(user.window.roster.classes), taught(user)) == (["Period 1"], PERIOD_1)
    user.class_menu("Rename", "Morning")
    user.press("Ctrl+Z")
    assert (set(user.window.roster.classes), taught(user)) == ({"Morning", "Period 2"}, PERIOD_2)


def test_undo_in_one_tab_leaves_other_tabs_and_later_games_alone(user):
    user.open_results("monty-hall")
    user.paste(as_text(FIRST))
    QTest.keyClicks(user.window.tab.game_panel.view, "111")
    user.open_results("plinko")
    user.paste("Ann\t4\n")
    tab = user.open_tab("monty-hall")
    user.open_page("tree")
    user.press("Ctrl+Z")
    assert tab.notice.message.text() == "Undid a change to your classes."
    user.open_page("class")
    assert taught(user) == ([], [], 1)
    user.open_results("plinko")
    assert user.cells()[0][:2] == ["Ann", "4"]


def test_undo_in_one_tab_leaves_a_class_deleted_in_another_and_never_replaces_later_rows(two_periods):
    user = two_periods
    user.open_tab("plinko").model.classes.delete_class()
    user.open_tab("monty-hall")
    user.press("Ctrl+Z")
    assert list(user.window.roster.classes) == ["Period 1"]
    user.class_menu("New class", "Period 2")
    user.open_results("monty-hall")
    user.paste(as_text(FIRST))
    user.open_tab("plinko")
    user.press("Ctrl+Z")
    user.open_tab("monty-hall")
    assert (user.window.roster.present, user.cells()) == ("Period 2", FIRST)
    user.class_menu("Period 2 (restored)")
    assert user.cells() == SECOND


def test_files_that_are_opened_together_are_asked_about_in_turn(user):
    for _ in range(2):
        user.window.open_file(DATA / "saved-2" / "monty-hall.gamesim")
    assert ("Add them" in user.answer(), "You already have Class 1" in user.answer()) == (True, True)


def test_a_files_class_joins_its_namesake_that_has_nothing_in_that_game(user):
    user.open_results("plinko")
    user.paste("Ann\t4\n")
    user.window.open_file(DATA / "saved-2" / "monty-hall.gamesim")
    assert "They will join your own Class 1." in user.answer()
    assert set(user.window.roster.classes["Class 1"]) == {"plinko", "monty-hall"}


def test_names_typed_before_any_game_outlast_an_opened_file(user, tmp_path):
    api.simulate(api.JaiAlai(), 10, seed=1).save(tmp_path / "old.gamesim")
    user.open_tab("jai-alai").model.commands.edit({"names": list("ABCDEFGH")})
    user.window.open_file(tmp_path / "old.gamesim")
    user.relaunch()
    user.window.tab.model.commands.edit({"teams": 6})
    user.relaunch()
    kept = user.window.tab.model.store.recent("jai-alai").values()
    assert tuple("ABCDEFGH") in [run.game.settings.names for run in kept]


def test_a_damaged_file_of_classes_is_set_aside_and_a_newer_one_is_left_alone(user):
    user.launch()
    user.quit()
    path = user.home / "classes.json"
    path.write_text('{"version": 1, "classes": {"A"')
    user.launch()
    assert "damaged" in user.window.tab.notice.message.text()
    assert [each.read_text()[-3:] for each in user.home.glob("classes.json.*.damaged")] == ['"A"']
    user.quit()
    path.write_text(newer := json.dumps({"version": 2, "classes": 7}))
    user.launch()
    assert "newer GameSim" in user.window.tab.notice.message.text()
    user.relaunch()
    assert path.read_text() == newer


def test_a_saved_file_opens_as_it_was_left_on_another_machine(two_periods, choose, tmp_path, qtbot, gamesim):
    user = two_periods
    user.run(50)
    choose(tmp_path / "lesson.gamesim")
    user.press("Ctrl+S")
    user.answer("Include")
    other = User(qtbot, tmp_path / "elsewhere")
    for _ in range(2):
        other.window.open_file(tmp_path / "lesson.gamesim")
        other.answer()
    tab = other.window.tab
    assert (tab.model.pages.current.name, tab.display.answers_hidden, tab.session.run.total) == (
        "class",
        True,
        50,
    )
    assert (list(other.window.roster.classes), taught(other)) == (["Period 1", "Period 2"], PERIOD_2)
    other.class_menu("Period 1")
    assert taught(other) == PERIOD_1
    other.quit()

    saved = api.load(tmp_path / "lesson.gamesim").more(1)
    saved.save(tmp_path / "lesson.gamesim")
    assert saved.page("class").table.to_dict()["Name"] == ["C"]
    said = gamesim("report", "lesson.gamesim", "--page", "class", "--show", "class-name=period 1").stdout
    assert "Period 1: 40 games" in said


def test_a_run_that_is_handed_out_holds_no_class(two_periods, choose, tmp_path, qtbot):
    user = two_periods
    user.paste("Ottoline\tsick\n")
    user.run(50)
    choose(tmp_path / "handed out.gamesim")
    user.press("Ctrl+S")
    assert "every student's name" in user.answer()
    student = User(qtbot, tmp_path / "elsewhere")
    student.window.open_file(tmp_path / "handed out.gamesim")
    assert (student.window.tab.session.run.total, taught(student)) == (50, ([], [], 0))
    student.quit()
    for path in (tmp_path / "handed out.gamesim", *(tmp_path / "elsewhere").rglob("*.*")):
        assert not re.search("Ottoline|sick|Period", path.read_text())


def test_without_rows_save_asks_nothing_and_leaves_the_class_out(user, choose, tmp_path):
    user.open_results("monty-hall")
    teach(user, ["9", "4", "17"], [], 1)
    choose(tmp_path / "a.gamesim")
    user.press("Ctrl+S")
    assert "classes" not in json.loads((tmp_path / "a.gamesim").read_text())


@pytest.mark.parametrize(
    ("answer", "rows"),
    [
        ("Cancel", {"Period 2": 2}),
        ("Keep mine", {"Period 2": 2, "Period 1": 2}),
        ("Replace", {"Period 2": 1, "Period 1": 2}),
        ("Keep both", {"Period 2": 2, "Period 1": 2, "Period 2 (monday)": 1}),
    ],
)
def test_opening_a_class_whose_name_is_taken_asks_which_to_keep(two_periods, choose, tmp_path, answer, rows):
    def sizes():
        classes = user.window.roster.classes
        return {name: len(each["monty-hall"].work["{}"].rows["all"]) for name, each in classes.items()}

    user = two_periods
    choose(tmp_path / "monday.gamesim")
    user.press("Ctrl+S")
    user.answer("Include")
    user.paste("D\t1\t2\t2\t2\n")
    user.class_menu("Period 1")
    user.class_menu("Delete")
    user.answer("Delete")
    user.press("Ctrl+O")
    assert "You already have Period 2." in user.answer(answer)
    assert sizes() == rows
    if answer != "Cancel":
        user.press("Ctrl+Z")
        assert sizes() == {"Period 2": 2}


def test_two_classes_with_the_same_rows_get_a_verdict(user):
    view = user.open_results("monty-hall")
    user.paste(as_text(FIRST))
    user.class_menu("New class", "Twin")
    user.open_results("monty-hall")
    user.paste(as_text(FIRST))
    user.class_menu("All, pooled")
    user.settle()
    assert view.content.chart.subtitle == "Stay: 14 of 40; Switch: 26 of 40."
    assert view.content.headline.answer


def test_a_score_outlasts_new_words_for_the_rules(user, monkeypatch):
    QTest.keyClicks(user.open_tab("monty-hall").game_panel.view, "111")
    monkeypatch.setattr(api.MontyHall, "describe", lambda _: "Other words.")
    user.relaunch()
    assert user.window.tab.game_panel.view.play.score.games == 1


def test_a_preset_keeps_the_skills_but_a_classs_earlier_rules_do_not(user):
    user.open_results("jai-alai")
    user.paste("Ann\t1\t2\n")
    tab = user.window.tab
    skills = (2, *[1] * 7)
    tab.model.commands.edit({"skills": skills})
    user.pick(tab.settings.preset, "Straight Seven")
    assert tab.session.game.settings == api.JaiAlai(double_from=0, skills=skills)
    assert tab.settings.preset.currentText() == "Straight Seven"
    user.class_menu("8 teams play to 7; points double")
    assert (tab.session.game.settings, user.cells()[0][0]) == (api.JaiAlai(), "Ann")


def test_team_names_and_bets_survive_a_preset_and_fewer_teams(user):
    names, payoffs = (
        tuple("ABCDEFGH"),
        {"win 8": 9, "exacta 1/all": 20, "trifecta box 1-2-8": None, "win 1": 4},
    )
    tab = user.window.tab
    tab.model.commands.edit({"names": names, "payoffs": payoffs})
    user.pick(tab.settings.preset, "Spectacular Nine")
    assert tab.session.game.settings == api.JaiAlai(target=9, names=names, payoffs=payoffs)
    assert tab.settings.preset.currentText() == "Spectacular Nine"

    tab.model.commands.edit({"skills": [1] * 7 + [2]})
    before = tab.session.game.settings
    user.type(tab.settings.form.editors["teams"], 7)
    assert tab.session.game.settings == api.JaiAlai(
        teams=7, target=9, names=names[:7], payoffs={"exacta 1/all": 20, "win 1": 4}
    )
    user.relaunch()
    user.type(user.window.tab.settings.form.editors["teams"], 8)
    after = user.window.tab.session.game.settings
    assert (after, list(after.payoffs)) == (before, list(payoffs))


@pytest.mark.parametrize(
    ("game", "question"),
    [
        ("jai-alai", "Which team does best, or are all equal?"),
        ("plinko", "Which slot does best?"),
        ("monty-hall", "to show a goat. Stay or switch?"),
    ],
)
def test_the_show_of_hands_asks_what_its_cells_answer(user, game, question):
    tab = user.open_tab(game)
    user.click(
        next(each for each in tab.findChildren(QPushButton) if each.text().startswith("Take the class"))
    )
    assert tab.results.answer.text().endswith(question)
