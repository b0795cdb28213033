"""A state folder that release 1.0.0 wrote opens whole."""

import shutil

from gamesim_gui import api
from tests.support import DATA
from tests.ui.user import equals_a_fresh_run


def test_the_state_of_the_first_release_opens_whole(user):
    user.quit()
    shutil.rmtree(user.home)
    shutil.copytree(DATA / "state-1", user.home)
    user.launch()
    user.relaunch()  # and survives being written again
    tab = user.window.tab
    assert (tab.session.game.name, user.window.look.choice) == ("monty-hall", "dark")
    assert (tab.session.run.total, tab.model.page.name, tab.game_panel.view.score.stayed.cars) == (
        5,
        "tree",
        2,
    )
    assert tab.model.snapshot().shown.odds is None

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
