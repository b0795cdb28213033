"""Plinko's tab drops disks, and says what each has won."""

import re

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from gamesim_gui import api
from gamesim_gui.report.views import views_of
from tests.ui.user import equals_a_fresh_run, pixels, set_choices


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
    tab.model.pages.open("doubling")
    for disks in (15, 35):
        user.click(view.controls.widgets["Next round"])
        user.settle()
        assert set(tab.session.run.trials) == {disks}
    user.pick(view.controls.widgets["slot"], "Slot C")
    assert view.content.chart.x_marks == [5, 10, 20]
    assert [line.tag for line in view.content.chart.lines if line.tag and not line.faint] == ["C"]
    user.click(view.controls.widgets["To the end"])
    user.settle()
    assert tab.session.name == name
    assert tab.results.page_view.table.model().rowCount() == 2 * 18
    assert "E paid the most" in tab.results.answer.text()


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
    tab.model.runs.configure(tab.session.game.settings.changed(**values))
    user.run(50)
    user.press("F8")
    for option in tab.game_panel.view.options.values():
        option.trigger()
        assert pixels(tab.game_panel.view.grab().toImage()).std() > 20
    for _ in views_of(tab.model.pages.offered):
        user.press("F9")
        assert pixels(tab.results.grab().toImage()).std() > 5


def test_pages_and_studies_follow_the_chosen_slot(user):
    tab = user.open_tab("plinko", seed=1)
    for slot in "AC":
        user.pick(tab.settings.stream_box, slot)
        user.run(100)
        tab.display.page.set("convergence")
        assert f"from {slot}" in tab.results.page_view.content.chart.title
        for page, choice in (("repeat", {"runs": "5"}), ("compare", {"compare-view": "sweep"})):
            tab.display.page.set(page)
            set_choices(tab.model, choice)
            user.settle()
            assert f"from {slot}" in tab.results.page_view.content.chart.title


def test_an_ambiguous_prize_is_refused_on_the_board(user, monkeypatch):
    tab = user.open_tab("plinko")
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("10.000", True))
    user.click(tab.game_panel.view, first_prize(tab.game_panel.view))
    assert "ambiguous" in tab.notice.message.text()
    assert tab.session.game.settings == api.Plinko()


PRIZES = "11, 22, 33, 44, 55, 66, 77, 88, 99"


def prizes_named(text):
    """Return the bin and the prize of each landing that is named."""
    return [(int(bin_), prize) for bin_, prize in re.findall(r"bin (\d) and wins \$([\d,]+)", text)]


def all_new(landings):
    return landings and all(prize == str(11 * bin_) for bin_, prize in landings)


@pytest.fixture
def plinko(user):
    tab = user.open_tab("plinko", seed=1)
    tab.settings.more.setChecked(True)
    return tab


def test_prizes_changed_in_mid_drop_reach_the_caption_and_the_log(user, plinko):
    user.press("Shift+F8", "F8", "F8")
    user.type(plinko.settings.form.editors["prizes"], PRIZES)
    user.press("Shift+F8")
    assert all_new(prizes_named(plinko.game_panel.caption.text()))
    logged = prizes_named("\n".join(row.text for row in plinko.game_panel.log.rows))
    assert (len(logged), all_new(logged)) == (2, True)
    user.press("Ctrl+Z")
    assert not all_new(prizes_named(plinko.game_panel.caption.text()))
    assert plinko.session.run.total == 2


def test_prizes_changed_during_a_pour_reach_the_disks_in_the_air_and_those_fetched_ahead(user, plinko):
    plinko.transport.speed.setValue(90)
    user.press("F6")
    user.until(lambda: len(plinko.playback.open) > 20)
    paths = [(staged.trial.number, staged.trial.choices, staged.at) for staged in plinko.playback.open]
    user.type(plinko.settings.form.editors["prizes"], PRIZES)
    assert [
        (staged.trial.number, staged.trial.choices, staged.at) for staged in plinko.playback.open
    ] == paths
    counted = plinko.session.run.total
    user.until(lambda: plinko.session.run.total > counted + 2 * len(paths))
    user.press("F6")
    assert all_new(prizes_named("\n".join(staged.trial.log for staged in plinko.playback.open)))
    assert all_new(prizes_named(plinko.game_panel.log.text()))


def test_prizes_changed_during_a_search_reach_the_disk_that_is_found(user, plinko):
    plinko.model.finder.go_to(4, 500)
    user.type(plinko.settings.form.editors["prizes"], PRIZES)
    user.settle()
    assert all_new(prizes_named(plinko.playback.focus.trial.log))


def test_the_piles_are_those_of_the_charted_slot(user):
    tab = user.open_tab("plinko")
    user.run(100)
    user.pick(user.open_page("bins").controls.widgets["slot"], "Slot B")
    assert tab.game_panel.view.frame.stream == 1
