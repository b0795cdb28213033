"""The state folders and the saved runs that earlier releases wrote open whole."""

import json
import re
import shutil

import pytest

from gamesim_gui import api
from gamesim_gui.classroom.pages.chosen_class import CLASSES, ONE
from tests.support import DATA
from tests.ui.user import equals_a_fresh_run


def test_the_state_of_the_first_release_opens_whole(user):
    launch_from(user, "state-1")
    tab = user.window.tab
    assert (tab.session.game.name, user.window.appearance.choice) == ("monty-hall", "dark")
    assert (
        tab.session.run.total,
        tab.model.pages.current.name,
        tab.game_panel.view.play.score.stayed.cars,
    ) == (
        5,
        "tree",
        2,
    )
    assert tab.display.answers_hidden

    tab = user.open_tab("jai-alai")
    assert tab.session.game.settings == api.JaiAlai(teams=4, target=3, payoffs={"win 1": 3.125})
    assert (tab.session.run.total, tab.session.run.seed, tab.playback.focus.step) == (12, 11, 2)
    assert "exacta" in tab.results.page_view.content.chart.title
    assert not tab.results.page_view.table.isVisible()
    user.run(1)
    assert equals_a_fresh_run(tab.session.run)

    tab = user.open_tab("plinko")
    assert (tab.session.run.trials, tab.transport.run.text()) == ((0, 0, 7), "Resume")
    assert (tab.settings.stream_box.currentText(), tab.session.threads.value) == ("C", 1)
    assert (tab.transport.trials.text(), tab.transport.speed.value()) == ("250", 70)
    assert tab.game_panel.view.options["trails"].isChecked()
    tab.recent_runs.fill()
    assert [entry.title().split(",")[0] for entry in tab.recent_runs.entries] == ["9 disks"]


def launch_from(user, folder):
    shutil.copytree(DATA / folder, user.home)
    user.launch()
    user.relaunch()  # and it survives being written again


def guesses_and_rows(user):
    found = []
    user.open_page("class")
    for name in ("guess", "results"):
        user.open_view(f"class/{name}")
        found += [" ".join(cell or "_" for cell in row) for row in user.cells()]
    return found


MONTY_HALL = ["6 5 19", "A 3 10 7 10", "B 4 10 6 10", "C _ 10 8 10"]
JAI_ALAI = ["7 2 _ 1 9", "Front row 3 4 2 1", "Back row 5 _ 1 4"]
PLINKO = ["Right 0 6 4", "Équipe 2 2 3 5"]


def test_the_state_of_release_1_1_opens_whole_with_the_classes_in_its_recent_runs(user):
    launch_from(user, "state-1.1")
    tab = user.window.tab
    assert (tab.session.run.total, tab.session.run.kept.total, tab.display.answers_hidden) == (8, 5, True)
    assert (tab.session.run.picks["repeat.runs"], tab.game_panel.view.play.score.stayed.games) == ("30", 2)
    assert guesses_and_rows(user) == MONTY_HALL

    tab.recent_runs.fill()
    assert [entry.title().split(",")[0] for entry in tab.recent_runs.entries] == [
        "6 games",
        "5 games",
        "9 games",
    ]
    tab.recent_runs.entries[0].actions()[0].trigger()
    assert (guesses_and_rows(user), tab.session.run.kept.total) == (MONTY_HALL, 5)
    tab.recent_runs.fill()
    tab.recent_runs.entries[-1].actions()[0].trigger()
    assert guesses_and_rows(user) == ["Luck 4 8 5 9"]
    user.pick(tab.settings.preset, "Standard host")
    assert list(user.window.roster.classes) == ["Class 1", "Earlier class 1"]
    user.class_menu("Earlier class 1")
    assert guesses_and_rows(user) == ["20 1 3", "Morning A 1 5 4 5", "Morning B 2 5 2 5"]

    user.class_menu("Class 1")
    tab = user.open_tab("jai-alai")
    assert (guesses_and_rows(user), tab.session.game.settings.names[3]) == (JAI_ALAI, "Golds")
    tab = user.open_tab("plinko")
    assert guesses_and_rows(user) == PLINKO
    tab.model.choices.chart_stream(0)
    assert guesses_and_rows(user) == ["Left 4 5 1"]
    user.class_menu("No walls; 4 moves")
    assert guesses_and_rows(user) == ["Beans 1 4 6 3 2"]


@pytest.mark.parametrize(
    ("game", "trials", "cells"),
    [("monty-hall", 8, MONTY_HALL), ("jai-alai", 12, JAI_ALAI), ("plinko", 7, PLINKO)],
)
def test_saved_runs_of_format_2_open_whole(user, choose, tmp_path, game, trials, cells):
    user.window.open_file(DATA / "saved-2" / f"{game}.gamesim")
    user.answer("Add")
    run = user.window.tab.session.run
    assert (guesses_and_rows(user), max(run.trials), equals_a_fresh_run(run)) == (cells, trials, True)
    assert (run.kept and run.kept.total) == (5 if game == "monty-hall" else None)
    choose(tmp_path / "again.gamesim")
    user.press("Ctrl+S")
    user.answer("Include")
    old, new = (
        api.load(path).page("class")
        for path in (DATA / "saved-2" / f"{game}.gamesim", tmp_path / "again.gamesim")
    )
    assert old.table.to_dict() == new.table.to_dict()


PERIOD_1 = ["9 4 17", "A 3 10 7 10", "B 4 10 6 10"]
PERIOD_2 = ["5 12 3", "C 2 12 9 12"]
ODD_HOST = {"offer_on_goat": "1/3", "host_bias": 0, "opens": "all", "car_weights": "0.5, 2, 3"}


def class_and_score(user, name):
    user.window.tab.model.choices.choose(CLASSES, ONE)
    user.window.roster.show(user.window.roster.classes, name)
    found = [row for row in guesses_and_rows(user) if not row.startswith("Zed")]
    return found, user.window.tab.game_panel.view.play.score.games


def test_the_state_of_release_1_2_opens_whole_with_what_its_second_window_left(user):
    launch_from(user, "state-1.2")
    tab = user.window.tab
    assert guesses_and_rows(user)[-1].startswith("Zed"), "a cell that was refused"
    assert {name: class_and_score(user, name) for name in user.window.roster.classes} == {
        "Period 1": (PERIOD_1, 2),
        "Period 2": (PERIOD_2, 1),
        "Period 2 (second window)": ([*PERIOD_2, "Guest 1 5 4 5"], 2),
        "Evening": (["Eve 1 2 _ _"], 0),
    }
    tab.recent_runs.fill()
    assert (tab.session.run.total, tab.recent_runs.entries[0].title()[:8]) == (6, "10 games")
    tab.model.commands.edit(ODD_HOST)
    assert class_and_score(user, "Period 1") == ([], 3)
    assert "doors hide" not in (user.home / "classes.json").read_text()


def test_a_game_that_a_second_window_did_not_change_is_not_copied(user):
    shutil.copytree(DATA / "state-1.2", user.home)
    (left,) = user.home.glob("classes-changed-*.json")
    for path, parts in ((left, ["classes", "base"]), (user.home / "classes.json", ["classes"])):
        stored = json.loads(path.read_text())
        for part in parts:
            stored[part]["Period 2"]["plinko"] = {"work": {"{}": {"rows": {"A": [["Pia", "1"]]}}}}
        path.write_text(json.dumps(stored))
    classes = user.window.roster.classes
    assert set(classes["Period 2"]) == {"monty-hall", "plinko"}
    assert set(classes["Period 2 (second window)"]) == {"monty-hall"}


def test_a_saved_run_of_format_3_opens_whole(user):
    user.window.open_file(DATA / "saved-3" / "monty-hall.gamesim")
    user.answer("Add")
    tab = user.window.tab
    assert (user.window.roster.present, tab.session.run.total) == ("Period 2", 6)
    assert equals_a_fresh_run(tab.session.run)
    assert [class_and_score(user, f"Period {at}") for at in (1, 2)] == [(PERIOD_1, 2), (PERIOD_2, 1)]
    tab.model.commands.edit(ODD_HOST)
    assert class_and_score(user, "Period 1") == ([], 3)


def test_what_release_1_1_did_in_a_later_releases_folder_is_gathered_once(user):
    shutil.copytree(DATA / "state-1.2", user.home)
    (newer,) = (user.home / "monty-hall").glob("*9ca5.gamesim")
    newer.rename(f"{newer}.20270103-000000-000000000-0000.damaged")
    shutil.copytree(DATA / "state-1.1", user.home, dirs_exist_ok=True)
    user.launch()
    assert "Class 1" in user.window.tab.notice.message.text()
    user.relaunch()
    assert class_and_score(user, "Class 1") == (MONTY_HALL, 0), "Period 1 has that score"
    assert class_and_score(user, "Period 1") == (PERIOD_1, 2)
    assert (len(user.window.roster.classes), api.load(newer).trials) == (6, 6)


@pytest.mark.parametrize("folder", ["state-1.1", "state-1.2"])
def test_a_deleted_class_leaves_no_name_in_the_folder(user, folder):
    def names_on_disk():
        texts = (path.read_text() for path in user.home.rglob("*.*"))
        return re.findall("Morning|Front row|Beans|Luck|Period|Guest|Eve|Zed|Ann", "".join(texts))

    launch_from(user, folder)
    assert names_on_disk()
    for _ in user.window.roster.classes:
        user.window.tab.model.classes.delete_class()
    user.relaunch()
    assert (names_on_disk(), user.window.roster.classes) == ([], {"Class 1": {}})
