"""The state folders and the saved runs that earlier releases wrote open whole."""

import shutil

import pytest

from gamesim_gui import api
from tests.support import DATA
from tests.ui.user import equals_a_fresh_run


def test_the_state_of_the_first_release_opens_whole(user):
    launch_from(user, "state-1")
    tab = user.window.tab
    assert (tab.session.game.name, user.window.look.choice) == ("monty-hall", "dark")
    assert (tab.session.run.total, tab.model.page.name, tab.game_panel.view.play.score.stayed.cars) == (
        5,
        "tree",
        2,
    )
    assert tab.model.snapshot().public_results.odds is None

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
    assert list(user.window.classroom.classes) == ["Class 1", "Earlier class 1"]
    user.class_menu("Earlier class 1")
    assert guesses_and_rows(user) == ["20 1 3", "Morning A 1 5 4 5", "Morning B 2 5 2 5"]

    user.class_menu("Class 1")
    tab = user.open_tab("jai-alai")
    assert (guesses_and_rows(user), tab.session.game.settings.names[3]) == (JAI_ALAI, "Golds")
    tab = user.open_tab("plinko")
    assert guesses_and_rows(user) == PLINKO
    tab.model.chart_stream(0)
    assert guesses_and_rows(user) == ["Left 4 5 1"]
    user.class_menu("No walls; 4 moves")
    assert guesses_and_rows(user) == ["Beans 1 4 6 3 2"]


@pytest.mark.parametrize(
    ("game", "trials", "cells"),
    [("monty-hall", 8, MONTY_HALL), ("jai-alai", 12, JAI_ALAI), ("plinko", 7, PLINKO)],
)
def test_saved_runs_of_format_2_open_whole(user, choose, tmp_path, game, trials, cells):
    user.window.open_file(DATA / "saved-2" / f"{game}.gamesim")
    run = user.window.tab.session.run
    assert (guesses_and_rows(user), max(run.trials), equals_a_fresh_run(run)) == (cells, trials, True)
    assert (run.kept and run.kept.total) == (5 if game == "monty-hall" else None)
    choose(tmp_path / "again.gamesim")
    user.press("Ctrl+S")
    old, new = (
        api.load(path).page("class")
        for path in (DATA / "saved-2" / f"{game}.gamesim", tmp_path / "again.gamesim")
    )
    assert old.table.to_dict() == new.table.to_dict()
