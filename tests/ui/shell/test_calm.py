"""The window has few controls, all its pages are in sight, and nothing covers or gives away an answer."""

from types import SimpleNamespace

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QWidget,
)

from gamesim_gui.report.change import KeepRun
from gamesim_gui.report.page import Pace
from gamesim_gui.ui.shell.window import Window


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def controls(window):
    kinds = QAbstractButton | QComboBox | QLineEdit | QAbstractSpinBox | QAbstractSlider
    found = [each for each in window.findChildren(QWidget) if isinstance(each, kinds) and each.isVisible()]
    return [each for each in found if not isinstance(each.parent(), QAbstractSpinBox)]


def test_few_controls_show_none_is_disabled_and_each_page_asks_its_own_question(user, tab):
    assert len(controls(user.window)) <= 26
    assert not tab.settings.seed.isVisible()
    user.run(300)
    answers = []
    for page in tab.model.pages.offered:
        if page.pace is Pace.QUICK:
            user.open_page(page.name)
            assert all(each.isEnabled() for each in controls(user.window)), page.name
            answers.append(tab.results.answer.text())
    assert len(set(answers)) == len(answers)


def test_the_menus_are_short_and_export_is_one_menu(user):
    window = user.window
    titles = {menu.title() for menu in window.menus.all} | {"", "No files yet"}
    assert sum(action.text() not in titles for menu in window.menus.all for action in menu.actions()) <= 35
    exports = window.tab.results.page_view.export.menu().actions()
    assert exports in [menu.actions() for menu in window.menus.all]


def test_a_notice_covers_no_part_of_the_tab(user):
    tab = user.window.tab
    user.run(10)
    before = place(tab)
    tab.model.messages.say("A long message. " * 20)
    user.until(lambda: tab.notice.isVisible() and tab.notice.width() > 400)
    assert place(tab) == before
    assert not place(tab.notice).intersects(before)
    assert not user.open_tab("plinko").notice.isVisible()
    assert not tab.notice.isVisible()


def test_the_threads_are_timed_only_when_asked(user):
    tab = user.open_tab("plinko")
    user.run(10)
    view = user.open_page("speed-up")
    user.type(view.controls.widgets["speed-size"].field, 9000)
    assert (tab.model.jobs.idle, view.content.chart) == (True, None)
    user.click(view.controls.widgets["Time it"])
    user.settle()
    assert view.content.chart.title == "Speed-up on 1,000 disks a slot"
    user.relaunch()
    user.settle()
    assert user.window.tab.results.page_view.content.chart is None


def test_no_answer_is_marked_right_before_a_hand_is_counted_and_a_guess_hides_the_answers(user):
    tab = user.open_tab("monty-hall")
    user.run(100)
    view = user.open_page("class")
    assert not view.content.chart.chosen
    user.keys("6", "<Return>")
    assert tab.display.answers_hidden
    assert not view.content.chart.chosen
    user.press("F4")
    assert view.content.chart.chosen == range(1, 2)
    user.keys("7", "<Return>")
    assert not tab.display.answers_hidden


def test_compare_keeps_back_the_answer_of_a_run_that_has_not_been_made(user):
    tab = user.open_tab("monty-hall")
    user.run(100)
    tab.model.apply(KeepRun())
    user.pick(tab.settings.preset, "Ignorant host")
    kept, present = user.open_page("compare").content.chart.series
    assert (kept.name, present.name) == ("Standard host", "Ignorant host")
    assert list(map(str, present.exact)) == ["nan", "nan"]
    assert "theory" not in tab.results.line.text()


def test_turning_pages_before_a_run_gives_no_result_away(user, tab):
    for page in tab.model.pages.offered:
        if page.button_title in ("Result", "Why", "Bins", "Slots", "Trifectas") and page.name != "teams":
            user.open_page(page.name)
            assert (tab.results.invitation.isVisible(), tab.results.line.text()) == (True, ""), page.name
            assert tab.results.answer.text().endswith("?")
    user.open_page("speed-up")
    assert not tab.results.invitation.isVisible()


def test_naming_the_teams_shows_no_chances_and_a_skill_does(user):
    user.open_tab("jai-alai")
    view = user.open_page("teams")
    user.keys("Ana", "<Return>")
    assert {row[-1] for row in view.content.grid.rows} == {"–"}
    user.keys("<Right>", "2", "<Return>")
    user.settle()
    assert all(row[-1].endswith("%") for row in view.content.grid.rows)


def test_the_first_run_leaves_the_keyboard_on_no_button(user):
    tab = user.open_tab("jai-alai")
    tab.results.invitation.setFocus()
    user.keys("<Space>")
    user.settle()
    assert tab.session.run.total == 1000
    assert not isinstance(user.window.focusWidget(), QAbstractButton)


def test_the_form_says_never_and_a_preset_says_what_it_is(user):
    tab = user.open_tab("jai-alai")
    field = tab.settings.form.editors["double_from"]
    user.type(field, "Never")
    presets = tab.settings.preset
    assert (presets.currentText(), field.text()) == ("Straight Seven", "never")
    assert "no doubling" in presets.currentData(Qt.ItemDataRole.ToolTipRole)


def test_turning_the_page_leaves_the_keyboard_on_no_button(user):
    tab = user.open_tab("monty-hall")
    user.run(100)
    user.open_page("repeat").controls.widgets["size"].field.setFocus()
    user.open_page("compare")
    user.keys("<Space>")
    assert tab.session.run.kept is None


def test_a_presenter_can_fold_the_game_away_and_a_step_brings_it_back(user):
    tab = user.open_tab("plinko")
    user.press("F11")
    assert all(each.isVisible() for each in (tab.transport.speed, tab.results.page_bar))
    user.click(tab.transport.chart_alone)
    assert not tab.game_panel.isVisible()
    user.press("PgDown")
    assert tab.game_panel.isVisible()


def test_the_sidebar_names_no_host_while_a_mystery_has_the_stage(user):
    tab = user.open_tab("monty-hall")
    user.click(tab.results.page_bar.buttons["Mystery"])
    user.settle()
    user.click(tab.results.page_view.controls.widgets["Draw a mystery host"])
    assert (tab.settings.preset.isVisible(), tab.settings.description.isVisible()) == (False, False)
    user.open_page("strategies")
    assert tab.settings.preset.isVisible()


def test_a_first_launch_on_a_small_screen_leaves_room_for_a_title_bar(qapp, tmp_path, monkeypatch):
    screen = SimpleNamespace(availableSize=lambda: QSize(1280, 720))
    monkeypatch.setattr(Window, "screen", lambda _: screen)
    window = Window(tmp_path)
    assert 600 < window.height() <= 720 - 30
    window.close()
    window.deleteLater()
