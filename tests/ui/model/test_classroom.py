"""Undo and Redo of changes to the classes, from two tabs in any order."""

from itertools import count
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gamesim_gui import api
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.model.class_desk import ClassDesk
from gamesim_gui.ui.model.classroom import Classroom
from gamesim_gui.ui.model.history import History
from tests.support import game_of

GAMES = {"m": game_of(api.MontyHall()), "p": game_of(api.Plinko())}
ACTIONS = [
    f"{tab}:{act}" for tab in GAMES for act in ("row", "new", "delete", "rename", "next", "undo", "redo")
]


def students(room):
    works = (
        work for each in room.classes.values() for record in each.values() for work in record.work.values()
    )
    return sorted(row[0] for work in works for rows in work.rows.values() for row in rows)


@settings(max_examples=500)
@example("m:new m:row m:row p:delete m:undo p:undo m:undo m:redo".split())  # noqa: SIM905
@example("m:row p:delete m:row p:undo m:undo m:undo m:redo m:redo".split())  # noqa: SIM905
@given(st.lists(st.sampled_from(ACTIONS), min_size=10, max_size=40))
def test_no_student_is_doubled_and_undo_takes_back_any_deletion(actions):
    room = Classroom(None)
    histories = {tab: History() for tab in GAMES}
    desks = {tab: ClassDesk(room, SimpleNamespace(game=game), histories[tab]) for tab, game in GAMES.items()}
    for number, action in zip(count(), actions):
        tab, _, act = action.partition(":")
        free_name = next(name for name in (f"Class {at}" for at in count(1)) if name not in room.classes)
        before = students(room)
        if act == "row":
            desks[tab].add_rows(room.present, {0: [[f"Student {number}", "1"]]}, replace=False)
        elif act == "new":
            desks[tab].add_class(free_name)
        elif act == "rename":
            room.rename(free_name)
        elif act == "next":
            room.show(room.classes, list(room.classes)[number % len(room.classes)])
        elif act == "delete":
            desks[tab].delete_class()
            after = students(room)
            assert (histories[tab].undo(), students(room)) == (True, before)
            assert (histories[tab].redo(), students(room)) == (True, after)
        else:
            try:
                getattr(histories[tab], act)()
            except InputError:
                assert students(room) == before
        assert len(set(students(room))) == len(students(room))


def test_a_change_to_a_deleted_class_is_undone_once_the_class_is_back():
    room = Classroom(None)
    mine, other = History(), History()
    desk = ClassDesk(room, SimpleNamespace(game=GAMES["m"]), mine)
    desk.add_class("A")
    desk.add_rows("A", {0: [["Ann", "1"]]}, replace=False)
    desk.add_rows("A", {0: [["Cy", "1"]]}, replace=True)
    ClassDesk(room, SimpleNamespace(game=GAMES["p"]), other).delete_class()
    assert (mine.undo(), mine.redo(), students(room)) == (False, False, [])
    assert (other.undo(), students(room)) == (True, ["Cy"])
    assert (mine.undo(), students(room)) == (True, ["Ann"])


def test_a_change_to_two_classes_waits_whole_while_one_is_deleted():
    room = Classroom(None)
    mine, other = History(), History()
    desk = ClassDesk(room, SimpleNamespace(game=GAMES["m"]), mine)
    desk.add_rows("A", {0: [["Ann", "1"]]}, replace=False)
    desk.add_rows("B", {0: [["Cy", "1"]]}, replace=False)
    played = {name: each["monty-hall"] for name, each in room.classes.items()}
    saved = SimpleNamespace(played=played, present_class="A", run=SimpleNamespace(game=GAMES["m"]))
    desk.add_rows("B", {0: [["Di", "1"]]}, replace=False)
    desk.add_rows("A", {0: [["Bob", "1"]]}, replace=False)
    desk.open_classes(saved, "monday", "theirs")
    ClassDesk(room, SimpleNamespace(game=GAMES["p"]), other).delete_class()
    with pytest.raises(InputError, match="also to A"):
        mine.undo()
    other.undo()
    mine.undo()
    assert students(room) == ["Ann", "Bob", "Cy", "Di"]
