"""Each page's picks are its own, are kept once, and last as long as their choices say."""

import json

import pytest

from gamesim_gui.files.saved_run import dumps, loads
from gamesim_gui.report.pages.samples.choices import COUNT
from tests import tutorial
from tests.ui.user import set_choices


def field(user, page, name):
    return user.open_page(page).controls.widgets[name].field


def test_two_pages_may_each_have_a_size(monkeypatch, user):
    tutorial.add_the_game(monkeypatch)
    user.open_tab("birthday", seed=1)
    user.run(100)
    user.type(field(user, "school", "size"), 40)
    assert field(user, "repeat", "size").text() == "100"
    user.type(field(user, "repeat", "size"), 7)
    user.relaunch()
    assert (field(user, "school", "size").text(), field(user, "repeat", "size").text()) == ("40", "7")
    assert user.open_page("school").content.chart.title == "A school of 40"


def test_a_lessons_picks_are_kept_with_the_run_and_the_others_with_the_window(user):
    tab = user.open_tab("plinko")
    set_choices(tab.model, {"slot": "C", "size": "7", "disks": "2"})
    assert tab.session.run.picks == {"shared.slot": "C", "repeat.size": "7"}
    assert tab.model.state().picks == {"contestant.disks": "2"}


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ({"size": "8"}, {"rate", "size", "runs", "tail"}),
        ({"rate": "C big money"}, {"rate", "size", "runs"}),
        ({"slot": "A"}, {"rate", "size", "runs", "tail"}),
        ({"slot": "C", "size": "7"}, {"rate", "size", "runs", "tail"}),
    ],
)
def test_a_pick_is_dropped_when_one_that_it_depends_on_changes(user, change, left):
    model = user.open_tab("plinko").model
    set_choices(model, {"slot": "C", "rate": "C>1", "size": "7", "runs": "3", "tail": "0.5"})
    set_choices(model, change)
    assert {key.partition(".")[2] for key in model.choices.picks} == {"slot", *left}


def test_the_measure_follows_a_change_of_slot(user):
    model = user.open_tab("plinko").model
    set_choices(model, {"slot": "E", "rate": "E mean prize"})
    set_choices(model, {"slot": "A"})
    assert model.choices.picks["shared.rate"] == "A mean prize"


def test_new_rules_drop_the_tail_a_reset_drops_the_runs_too_and_undo_brings_them_back(user):
    tab = user.open_tab("monty-hall")
    set_choices(tab.model, {"size": "7", "tail": "0.5"})
    tab.model.choices.choose(COUNT, "3")
    user.type(tab.settings.form.editors["doors"], 4)
    assert tab.model.choices.picks == {"repeat.size": "7", "repeat.runs": "3"}
    tab.model.commands.reset()
    assert tab.model.choices.picks == {"repeat.size": "7"}
    tab.model.undo()
    tab.model.undo()
    assert tab.model.choices.picks == {"repeat.size": "7", "repeat.runs": "3", "repeat.tail": "0.5"}


def test_a_mystery_and_picks_that_were_saved_under_bare_names_come_back(user):
    user.home.mkdir()
    choices = {
        "mystery": "abc",
        "seen": "132 121",
        "revealed-guess": "Devil",
        "branches": "full",
        "size": "7",
    }
    state = {"tab": "monty-hall", "tabs": {"monty-hall": {"page": "trickster", "choices": choices}}}
    (user.home / "window.json").write_text(json.dumps(state))
    user.run(10)
    for _ in range(2):
        assert user.window.tab.model.pages.current.name == "mystery"
        content = user.open_page("mystery").content
        assert content.chart.title.endswith("after 2 games")
        assert content.headline.answer.startswith("The host was")
        assert "You guessed" in content.headline.answer
        assert user.window.tab.model.choices.picks == {"tree.branches": "full", "repeat.size": "7"}
        saved = loads(dumps(user.window.tab.model.saved_file))
        user.window.tab.model.open_saved(saved)
        user.relaunch()


def test_a_damaged_mystery_is_passed_over(user):
    user.home.mkdir()
    memories = {"trickster": {"token": "abc", "seen": "999"}}
    state = {"tab": "monty-hall", "tabs": {"monty-hall": {"memories": memories}}}
    (user.home / "window.json").write_text(json.dumps(state))
    assert list(user.open_page("mystery").controls.widgets) == ["view", "Draw a mystery host"]
