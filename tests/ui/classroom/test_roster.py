"""Undo and Redo of changes to the classes, from two tabs in any order."""

from itertools import count
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gamesim_gui import api
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.classroom.editor import ClassEditor
from gamesim_gui.ui.classroom.roster import ClassRoster
from gamesim_gui.ui.model.history import History

GAMES = {"m": game_of(api.MontyHall()), "p": game_of(api.Plinko())}
ACTIONS = [
    f"{tab}:{act}" for tab in GAMES for act in ("row", "new", "delete", "rename", "next", "undo", "redo")
]


def students(roster):
    works = (
        work for each in roster.classes.values() for record in each.values() for work in record.work.values()
    )
    return sorted(row[0] for work in works for rows in work.rows.values() for row in rows)


@settings(max_examples=500)
@example("m:new m:row m:row p:delete m:undo p:undo m:undo m:redo".split())  # noqa: SIM905
@example("m:row p:delete m:row p:undo m:undo m:undo m:redo m:redo".split())  # noqa: SIM905
@given(st.lists(st.sampled_from(ACTIONS), min_size=10, max_size=40))
def test_no_student_is_doubled_and_undo_takes_back_any_deletion(actions):
    roster = ClassRoster(None, {}, "")
    histories = {tab: History() for tab in GAMES}
    editors = {
        tab: ClassEditor(roster, SimpleNamespace(game=game), None, histories[tab])
        for tab, game in GAMES.items()
    }
    for number, action in zip(count(), actions):
        tab, _, act = action.partition(":")
        free_name = next(name for name in (f"Class {at}" for at in count(1)) if name not in roster.classes)
        before = students(roster)
        if act == "row":
            editors[tab].add_rows(roster.present, {0: [[f"Student {number}", "1"]]}, replace=False)
        elif act == "new":
            roster.show({**roster.classes, free_name: {}}, free_name)
        elif act == "rename":
            roster.rename(free_name)
        elif act == "next":
            roster.show(roster.classes, list(roster.classes)[number % len(roster.classes)])
        elif act == "delete":
            editors[tab].delete_class()
            after = students(roster)
            assert (histories[tab].undo(), students(roster)) == (True, before)
            assert (histories[tab].redo(), students(roster)) == (True, after)
        else:
            try:
                getattr(histories[tab], act)()
            except InputError:
                assert students(roster) == before
        assert len(set(students(roster))) == len(students(roster))


def test_a_change_to_a_deleted_class_is_undone_once_the_class_is_back():
    roster = ClassRoster(None, {}, "")
    mine, other = History(), History()
    editor = ClassEditor(roster, SimpleNamespace(game=GAMES["m"]), None, mine)
    roster.show({**roster.classes, "A": {}}, "A")
    editor.add_rows("A", {0: [["Ann", "1"]]}, replace=False)
    editor.add_rows("A", {0: [["Cy", "1"]]}, replace=True)
    ClassEditor(roster, SimpleNamespace(game=GAMES["p"]), None, other).delete_class()
    assert (mine.undo(), mine.redo(), students(roster)) == (False, False, [])
    assert (other.undo(), students(roster)) == (True, ["Cy"])
    assert (mine.undo(), students(roster)) == (True, ["Ann"])


def test_a_change_to_two_classes_waits_whole_while_one_is_deleted():
    roster = ClassRoster(None, {}, "")
    mine, other = History(), History()
    editor = ClassEditor(roster, SimpleNamespace(game=GAMES["m"]), None, mine)
    editor.add_rows("A", {0: [["Ann", "1"]]}, replace=False)
    editor.add_rows("B", {0: [["Cy", "1"]]}, replace=False)
    played = {name: each["monty-hall"] for name, each in roster.classes.items()}
    saved = SimpleNamespace(played=played, present_class="A", run=SimpleNamespace(game=GAMES["m"]))
    editor.add_rows("B", {0: [["Di", "1"]]}, replace=False)
    editor.add_rows("A", {0: [["Bob", "1"]]}, replace=False)
    editor.open_classes(saved, "monday", "theirs")
    ClassEditor(roster, SimpleNamespace(game=GAMES["p"]), None, other).delete_class()
    with pytest.raises(InputError, match="also to A"):
        mine.undo()
    other.undo()
    mine.undo()
    assert students(roster) == ["Ann", "Bob", "Cy", "Di"]
