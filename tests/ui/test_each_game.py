"""What is particular to one game's tab."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from gamesim_gui import api
from gamesim_gui.report.change import Change
from tests.support import DATA
from tests.ui.user import equals_a_fresh_run, pixels


def test_the_better_than_average_trifectas_sort_and_copy(user):
    tab = user.open_tab("jai-alai", seed=1)
    user.run(1000)
    user.click(tab.results.page_bar.buttons["trifectas"])
    table = tab.results.page_view.table
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    QTest.keySequence(table, "Ctrl+C")
    rows = [line.split("\t")[:2] for line in QGuiApplication.clipboard().text().splitlines()[1:]]
    assert rows == [
        [f"trifecta {name}", str(hits)]
        for name, hits in api.simulate(api.JaiAlai(), seed=1).tally.items()
        if hits >= 3
    ]


def test_a_typed_payoff_ranks_its_bet_and_keeps_the_run(user):
    tab = user.open_tab("jai-alai")
    user.run(1000)
    tab.display.page.set("bets")
    view = tab.results.page_view
    user.click_cell(2, 0)
    user.keys("$10", "<Return>")
    user.until(lambda: view.grid.cells.text((2, 3)) == "+38.6%")
    assert (view.content.chart.labels[0], tab.session.run.total) == ("3", 1000)


def test_a_what_if_is_marked_and_stays_out_of_the_tally(user):
    tab = user.open_tab("jai-alai", seed=1)
    user.press("F8")
    for _ in range(3):
        team = tab.game_panel.what_ifs[1].text().split()[0]
        user.click(tab.game_panel.what_ifs[1])
        assert tab.game_panel.log.text().splitlines()[-1].startswith(f"{team} WINS")
    user.press("Shift+F8")
    assert "what if" in tab.game_panel.caption.text()
    assert tab.session.run.total == 0
    user.run(10)
    assert equals_a_fresh_run(tab.session.run)


def test_an_impossible_outcome_is_called_so_and_a_long_search_can_be_cancelled(user):
    tab = user.open_tab("jai-alai")
    user.settle()
    tab.model.finder.find("5-6-7")
    assert "impossible" in tab.notice.message.text()
    tab = user.open_tab("plinko")
    user.type(tab.settings.form.editors["right"], "0.001")
    tab.model.finder.find("E>9")
    user.until(lambda: tab.notice.action.text() == "Cancel")
    user.click(tab.notice.action)
    user.settle()
    assert tab.playback.focus is None


def test_a_playoff_is_shown_on_the_court(user):
    tab = user.open_tab("jai-alai", seed=4)
    user.pick(tab.settings.preset, "Fronton (playoffs)")
    while "PLAYOFF" not in tab.game_panel.log.text():
        user.press("F8")
    tied = tuple(map(int, tab.game_panel.log.text().rpartition(": ")[2].split()))
    scene = tab.playback.focus.narration.scene
    assert scene.on_court + scene.queue == tied
    assert scene.banner.startswith("Playoff for")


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


def test_without_exact_odds_the_simulation_goes_on_alone(user):
    tab = user.open_tab("jai-alai")
    user.type(tab.settings.form.editors["teams"], 12)
    user.type(tab.settings.form.editors["target"], 15)
    user.run(100)
    assert "too large" in tab.results.exact_line.text()
    assert tab.session.run.total == 100


def test_the_work_on_exact_odds_can_be_cancelled_and_started_again(user):
    tab = user.open_tab("jai-alai")
    user.pick(tab.settings.preset, "Spectacular Nine")
    user.click(user.window.answers)
    user.settle()
    assert tab.session.odds is None
    user.click(user.window.answers)
    user.settle()
    assert tab.session.odds is not None


def test_a_click_or_a_key_drops_one_disk_from_that_slot(user):
    tab = user.open_tab("plinko")
    tab.transport.speed.setValue(60)
    view = tab.game_panel.view
    user.click(view, QPointF(view.width() / 2, 20))
    QTest.keyClicks(view, "aab")
    user.until(lambda: not tab.playback.moving)
    assert tab.session.run.trials == (2, 1, 0, 0, 1, 0, 0, 0, 0)
    assert equals_a_fresh_run(tab.session.run)


def test_changing_tempo_with_disks_in_the_air_loses_and_doubles_none(user):
    tab = user.open_tab("plinko")
    tab.transport.speed.setValue(100)
    user.press("F6")
    user.until(lambda: len(tab.playback.open) > 100 and tab.session.run.total)
    user.press("F6")
    dropped = tab.session.run.total + len(tab.playback.open)
    user.press("F8", "F7", "F7", "F8", "F8", "F8")
    user.run(0)
    assert tab.session.run.total == dropped
    assert equals_a_fresh_run(tab.session.run)


def first_prize(view):
    painter = view.locate(QPointF())[0]
    return QPointF(view.width() * 0.08, view.height() - 47 * painter.zoom)


def test_new_prizes_revalue_the_disks_already_dropped(user, monkeypatch):
    tab = user.open_tab("plinko", seed=1)
    user.run("1e5")
    tracks, view = tab.session.run.tracks, tab.game_panel.view
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("$1,000,000", True))
    user.click(view, first_prize(view))
    assert tab.session.game.settings.prizes[:2] == (1_000_000, 500)
    assert tab.session.run.tracks is tracks
    assert tab.results.answer.text().startswith("Drop from A")


def test_the_doubling_experiment_goes_by_rounds_and_keeps_the_run(user):
    tab = user.open_tab("plinko", seed=1)
    user.run(7)
    name, view = tab.session.name, tab.results.page_view
    tab.model.open_page("doubling")
    for disks in (15, 35):
        user.click(view.controls.shown["Next round"])
        user.settle()
        assert set(tab.session.run.trials) == {disks}
    user.pick(view.controls.shown["slot"], "Slot C")
    assert view.content.chart.x_marks == [5, 10, 20]
    assert [line.tag for line in view.content.chart.lines if line.tag and not line.faint] == ["C"]
    user.click(view.controls.shown["To the end"])
    user.settle()
    assert tab.session.name == name
    assert tab.results.page_view.table.model().rowCount() == 2 * 18
    assert "E paid the most" in tab.results.page_view.note.text()


@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("plinko", {"slots": 2, "rows": 1}),
        ("plinko", {"slots": 26, "rows": 200, "right": 0.9}),
        ("plinko", {"walls": False, "rows": 8, "right": 1}),
        ("monty-hall", {"doors": 100, "opens": 98}),
        ("jai-alai", {"teams": 3, "target": 1}),
    ],
)
def test_the_extremes_draw_with_every_option(user, game, values):
    tab = user.open_tab(game)
    tab.session.configure(tab.session.game.settings.changed(**values))
    user.run(50)
    user.press("F8")
    for option in tab.game_panel.view.options.values():
        option.trigger()
        assert pixels(tab.game_panel.view.grab().toImage()).std() > 20
    for _ in tab.session.game.pages:
        user.press("F9")
        assert pixels(tab.results.grab().toImage()).std() > 5


def test_playing_by_hand_keeps_its_own_score(user):
    view = user.open_tab("monty-hall").game_panel.view
    painter = view.locate(QPointF())[0]
    user.click(view, painter.door(0).center() * painter.zoom)
    QTest.keyClicks(view, str(4 - view.hand.scene.opened[0]))
    switch_won = view.hand.scene.cars != (0,)
    QTest.keyClicks(view, "122")
    stay_won = view.hand.scene.cars == (1,)
    user.relaunch()
    tab = user.window.tab
    score = tab.game_panel.view.score
    assert (score.switched.games, score.switched.cars, score.stayed.games, score.stayed.cars) == (
        1,
        switch_won,
        1,
        stay_won,
    )
    assert tab.session.run.total == 0
    user.pick(tab.settings.preset, "Devil")
    assert tab.game_panel.view.score.stayed.games == 0


def test_an_impossible_setting_is_explained_at_its_field_and_nothing_runs(user):
    tab = user.open_tab("monty-hall")
    form = tab.settings.form
    user.type(form.editors["opens"], 2)
    user.press("F5")
    assert "Doors opened" in tab.settings.problem.text()
    assert form.editors["opens"].property("role") == "wrong"
    assert not tab.session.computing
    user.type(form.editors["doors"], 4, enter=False)
    user.press("F5")
    user.settle()
    assert (tab.session.game.settings, tab.session.run.total) == (api.MontyHall(doors=4, opens=2), 1000)


def test_a_users_text_stays_text(user):
    tab = user.open_tab("monty-hall")
    user.run("<b>many</b>")
    assert "<b>many</b>" in tab.notice.message.text()
    assert tab.notice.message.textFormat() == Qt.TextFormat.PlainText


def test_pages_and_studies_follow_the_chosen_slot(user):
    tab = user.open_tab("plinko", seed=1)
    for slot in "AC":
        user.pick(tab.settings.stream_box, slot)
        user.run(100)
        tab.display.page.set("convergence")
        assert f"from {slot}" in tab.results.page_view.content.chart.title
        for page, choice in (("repeat", {"runs": "5"}), ("compare", {"compare-view": "sweep"})):
            tab.display.page.set(page)
            tab.model.apply(Change(choices=choice))
            user.settle()
            assert f"from {slot}" in tab.results.page_view.content.chart.title


def test_the_opening_question_follows_the_rules(user):
    tab = user.open_tab("monty-hall")
    user.pick(tab.settings.preset, "Ignorant host")
    assert "at random" in tab.results.answer.text()


def test_an_ambiguous_prize_is_refused_on_the_board(user, monkeypatch):
    tab = user.open_tab("plinko")
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("10.000", True))
    user.click(tab.game_panel.view, first_prize(tab.game_panel.view))
    assert "ambiguous" in tab.notice.message.text()
    assert tab.session.game.settings == api.Plinko()
