"""Each class has its own run, so none sees another's answers before its own are revealed."""

import pytest

from gamesim_gui import api
from gamesim_gui.report.views import views_of
from tests.ui.user import fill_the_lesson


def teach_two_classes(user):
    """Leave Class 1 with 1,000 games and the answers, and Period 2 on show with 20 under another host."""
    tab = user.open_tab("monty-hall", seed=5)
    user.run(1000)
    user.open_results("monty-hall")
    user.class_menu("New class", "Period 2")
    tab.model.commands.use_rules(api.MontyHall(doors=4))
    user.run(20)
    return tab


def state_of(user):
    tab = user.window.tab
    settings = tab.session.game.settings
    return user.window.roster.present, tab.session.run.total, settings.doors, tab.display.answers_hidden


def test_a_new_class_sees_nothing_on_any_page_but_the_trial_that_it_has_played(user, tab):
    user.run(1000)
    fill_the_lesson(user)
    user.open_page("class")
    user.class_menu("New class", "Period 2")
    user.relaunch()
    tab = user.window.tab
    for played in (0, 1):
        for key, each in views_of(tab.model.pages.offered).items():
            tab.model.apply(each.opening)
            user.settle()
            content = tab.results.page_view.content
            assert tab.results.answer.text().endswith("?"), key
            if key in ("compare/sweep", "fairest", "season", "contestant"):  # these need no run
                assert not content.chart, key
            elif key == "repeat/dots":
                assert not len(content.chart.pile.values)
                assert not len(content.chart.strips[0].heights)
            elif content.chart and not played and key != "teams":
                assert not any((series.values > 0).any() for series in content.chart.series), key
        user.press("Shift+F8")


def test_a_class_gets_back_its_own_run_and_rules_with_the_answers_hidden(user):
    teach_two_classes(user)
    user.relaunch()
    user.class_menu("Class 1")
    assert state_of(user) == ("Class 1", 1000, 3, True)
    user.relaunch()
    user.class_menu("Period 2")
    assert state_of(user) == ("Period 2", 20, 4, True)


def test_a_new_class_starts_afresh_in_every_game_and_is_told_of_changed_rules(user):
    plinko = user.open_tab("plinko")
    user.run(50)
    tab = teach_two_classes(user)
    assert (plinko.session.run.total, plinko.display.answers_hidden) == (0, True)
    user.class_menu("New class", "Period 3")
    assert tab.notice.message.text() == "Period 3 has no run yet, and the rules are as Period 2 left them."
    assert tab.results.page_view.has_small_grid  # the show of hands


def test_undo_and_delete_never_leave_one_class_with_anothers_run(user):
    tab = teach_two_classes(user)
    user.class_menu("Class 1")
    user.click_cell(0, 0)
    user.keys("7", "<Return>")
    user.class_menu("Period 2")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert state_of(user) == ("Period 2", 20, 4, True)
    user.class_menu("Class 1")
    assert user.cells() == [["7", "", ""]]
    tab.model.classes.delete_class()
    assert state_of(user) == ("Period 2", 20, 4, True)
    user.press("Ctrl+Z", "Ctrl+Shift+Z")
    assert list(user.window.roster.classes) == ["Period 2"]
    assert [run.total for run in tab.model.store.recent("monty-hall", but=tab.session.name).values()] == [
        1000
    ]


@pytest.mark.parametrize("doors", [3, 100])
def test_the_doors_are_not_see_through_while_the_answers_are_hidden(user, doors):
    tab = user.open_tab("monty-hall")
    tab.model.commands.use_rules(api.MontyHall(doors=doors))
    view = tab.game_panel.view
    user.press("F4")
    shut = view.grab().toImage()
    view.options["see_through"].setChecked(True)
    assert view.grab().toImage() == shut
    user.press("F4")
    assert view.grab().toImage() != shut


def test_a_class_made_by_mistake_gives_way_to_the_one_being_taught(user):
    tab = teach_two_classes(user)
    user.class_menu("New class", "Oops")
    tab.model.classes.delete_class()
    assert state_of(user) == ("Period 2", 20, 4, True)
    user.class_menu("New class", "Period 3")
    user.press("Ctrl+Z")
    assert (user.window.roster.present, "Oops" in user.window.roster.classes) == ("Period 3", True)
