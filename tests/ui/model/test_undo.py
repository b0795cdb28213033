"""Undo and Redo, and the preset box."""

import pytest

from gamesim_gui import api
from gamesim_gui.files.saved_run import SavedFile, dumps
from tests.ui.user import equals_a_fresh_run


def state(tab):
    return dumps(SavedFile(tab.session.run)), tab.session.seed_typed, tab.settings.description.text()


def test_every_change_is_undone_with_its_run_and_redone(user, tab, tmp_path):
    settings = tab.settings
    api.simulate(tab.session.game.settings, 77, seed=9).save(tmp_path / "a.gamesim")

    def restore():
        tab.recent_runs.fill()
        tab.recent_runs.entries[-1].actions()[0].trigger()

    user.click(settings.more)
    states = []
    for change in (
        lambda: user.pick(settings.preset, settings.preset.itemText(3)),
        lambda: user.click(settings.new_seed),
        lambda: user.window.open_file(tmp_path / "a.gamesim"),
        lambda: user.press("Ctrl+R"),
        lambda: user.type(settings.seed, 12),
    ):
        user.run(100)
        states.append(state(tab))
        change()
    last = state(tab)
    restore()
    for earlier in reversed([*states, last]):
        user.press("Ctrl+Z")
        assert state(tab) == earlier
    for later in [*states[1:], last]:
        user.press("Ctrl+Shift+Z")
        assert state(tab) == later


@pytest.mark.parametrize(
    ("game", "name", "text"),
    [
        ("monty-hall", "car_weights", "1, 1, 2"),
        ("plinko", "prizes", "1, 2, 3, 4, 5, 6, 7, 8, 9"),
    ],
)
def test_typed_values_are_custom_and_come_back_after_a_preset(user, game, name, text):
    tab = user.open_tab(game)
    preset, first = tab.settings.preset, tab.settings.preset.currentText()
    tab.model.commands.edit({name: text})
    assert (preset.currentIndex(), preset.placeholderText()) == (-1, "Custom")
    user.pick(preset, first)
    assert tab.session.game.settings.text(name) == ""
    user.press("Ctrl+Z")
    assert (tab.session.game.settings.text(name), preset.currentIndex()) == (text, -1)
    user.press("Ctrl+Z")
    assert preset.currentText() == first


@pytest.mark.parametrize(("name", "typed"), [("slots", "7"), ("right", "0.25")])
def test_ctrl_z_undoes_typing_first_and_an_entered_setting_at_once(user, name, typed):
    tab = user.open_tab("plinko", seed=1)
    user.run(50)
    field, before = tab.settings.form.editors[name], state(tab)
    shown = field.text()
    user.type(field, typed)
    assert tab.session.run.total == 0
    user.press_in(field, "Ctrl+Z")
    assert (state(tab), field.text()) == (before, shown)

    user.type(field, typed, enter=False)
    assert field.text() != shown
    user.press_in(field, "Ctrl+Z")
    assert (state(tab), field.text()) == (before, shown)


def test_ctrl_z_undoes_a_reset_while_the_trials_field_has_the_keyboard(user):
    tab = user.window.tab
    user.run(50)
    user.click(tab.transport.reset)
    user.press_in(tab.transport.trials, "Ctrl+Z")
    assert (tab.session.run.total, tab.transport.trials.text()) == (50, "50")


def test_undo_never_takes_trials_from_a_run(user):
    tab = user.open_tab("plinko", seed=1)
    user.pick(tab.settings.preset, "Big Money Week")
    user.run(10)
    user.press("Ctrl+R")
    tab.recent_runs.fill()
    tab.recent_runs.entries[0].actions()[0].trigger()
    user.run(90)
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (tab.session.game.settings, tab.session.run.trials[0]) == (api.Plinko(), 100)
    assert equals_a_fresh_run(tab.session.run)


def test_a_run_that_was_reset_on_its_way_can_resume(user):
    user.run("1e12", wait=False)
    user.press("Ctrl+R", "Ctrl+Z")
    assert user.window.tab.transport.run.text() == "Resume"


def test_each_tab_has_its_own_undo(user):
    first = user.window.tab
    user.run(10)
    user.press("Ctrl+R", "Ctrl+2", "Ctrl+Z")
    assert (first.session.run.total, user.window.tab.notice.message.text()) == (
        0,
        "There is nothing to undo.",
    )
    user.press("Ctrl+1", "Ctrl+Z")
    assert first.session.run.total == 10
