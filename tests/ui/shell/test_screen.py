"""The chart gets the screen, and a page never hides what a person has asked to see."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from gamesim_gui import api
from gamesim_gui.report.change import KeepRun
from gamesim_gui.report.views import views_of
from tests.ui.user import equals_a_fresh_run, fill_the_lesson, pixels, set_choices


@pytest.mark.parametrize("presenting", [False, True])
def test_every_plot_is_tall_with_twelve_rows_beside_it_and_the_page_buttons_stay(user, tab, presenting):
    if presenting:
        user.window.toggle_presenting()
        user.window.setWindowState(Qt.WindowState.WindowNoState)
        user.window.resize(1280, 720)
    user.run(1000)
    fill_the_lesson(user)
    view = tab.results.page_view
    places = set()
    for key, each in views_of(tab.model.pages.offered).items():
        if key in ("fairest", "season"):
            continue  # they are slow
        tab.model.apply(each.opening)
        user.settle()
        if view.table_button.isVisible() and not view.table_button.isChecked():
            user.click(view.table_button)
        user.until(lambda: view.content.chart is None or view.chart.isVisible())
        QApplication.processEvents()  # so that it is laid out
        user.window.grab()
        places.add(tab.results.page_bar.mapTo(user.window, QPoint()).toTuple())
        if view.content.chart:
            assert view.chart.area.box.height() >= 300, key
            rows = view.grid if view.content.grid else view.table
            assert view.has_small_grid or rows.viewport().height() >= 12 * rows.rowHeight(0), key
    assert len(places) == 1


def test_a_tab_opens_on_empty_axes_in_which_its_first_trial_lands(user, tab):
    view = tab.results.page_view

    def coloured():
        image = pixels(view.chart.grab().toImage())
        box = view.chart.area.box.toRect()
        inside = image[box.top() : box.bottom(), box.left() : box.right()]
        return (inside.max(axis=2) - inside.min(axis=2) > 90).sum()

    user.settle()
    assert (view.chart.isVisible(), coloured(), tab.results.invitation.isVisible()) == (True, 0, True)
    user.press("F8")
    assert not tab.results.invitation.isVisible()
    tab.model.commands.to_end()
    assert tab.session.run.total == 1
    assert coloured() > 5000


def test_a_step_takes_the_games_place_back_from_a_grid_until_table_is_pressed(user):
    view = user.open_results("monty-hall")
    tab = user.window.tab
    assert (view.grid.isVisible(), tab.game_panel.isVisible()) == (True, False)
    user.keys("Ann")
    user.click(tab.transport.step)
    assert (view.grid.isVisible(), tab.game_panel.isVisible()) == (False, True)
    user.click(view.table_button)
    assert (view.grid.isVisible(), user.cells()) == (True, [["Ann", "", "", "", ""]])


def test_the_clickers_hint_comes_once_and_a_presenter_can_close_the_log(user):
    tab = user.open_tab("monty-hall")
    user.press("F11")
    assert tab.model.messages.value.text.startswith("Clicker")
    assert tab.model.messages.value.fleeting
    tab.model.messages.clear()
    user.press("F11", "F11")
    assert tab.model.messages.value is None
    set_choices(tab.model, {"runs": "5"})
    view = user.open_page("repeat")
    tab.model.apply(view.content.chart.click(0))
    user.until(tab.game_panel.log.isVisible)
    user.click(tab.game_panel.log_button)
    assert not tab.game_panel.log.isVisible()


def test_one_click_settles_a_run_that_is_too_close_to_say(user, tab):
    user.run(1000 if tab.session.game.name == "plinko" else 10)
    user.click(tab.results.settle)
    user.settle()
    verdicts = {"jai-alai": "No, the scoring", "plinko": "Drop from E", "monty-hall": "Switch: "}
    assert tab.results.answer.text().startswith(verdicts[tab.session.game.name])
    assert not tab.results.settle.isVisible()


@pytest.mark.parametrize(
    ("doors", "seed", "verdicts"), [(30, 746256, "Switch"), (100, 382364, ("Switch", "About"))]
)
def test_one_click_settles_many_doors_too(user, doors, seed, verdicts):
    tab = user.open_tab("monty-hall", seed=seed)
    tab.model.commands.use_rules(api.MontyHall(doors=doors))
    user.run(1000)
    user.click(tab.results.settle)
    user.settle()
    assert tab.results.answer.text().startswith(verdicts)


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [({"offer_on_car": 0.999}, "is less than"), ({"offer_on_car": 0.9}, "up from")],
)
def test_both_runs_grow_on_compare_until_there_is_a_verdict(user, rules, verdict):
    tab = user.open_tab("monty-hall", seed=5)
    user.run(30)
    tab.model.apply(KeepRun())
    tab.model.commands.use_rules(api.MontyHall(**rules))
    user.run(30)
    user.open_page("compare")
    user.click(tab.transport.tenfold)
    user.settle()
    assert (tab.session.run.total, tab.session.run.kept.total) == (300, 300)
    assert equals_a_fresh_run(tab.session.run.kept)
    user.click(tab.results.settle)
    user.settle()
    assert verdict in tab.results.answer.text()


def test_compare_has_nothing_to_settle_when_a_change_leaves_the_exact_chance_alone(user):
    tab = user.open_tab("monty-hall", seed=5)
    user.run(30)
    tab.model.apply(KeepRun())
    tab.model.commands.use_rules(api.MontyHall(car_weights=(1, 1, 2)))
    user.run(30)
    user.open_page("compare")
    assert "no difference in the long run" in tab.results.answer.text()
    assert not tab.results.settle.isVisible()
