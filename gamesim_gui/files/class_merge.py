"""This module joins two versions of a teacher's classes, so that neither loses what was typed in it."""

from collections.abc import Mapping
from functools import cache
from itertools import zip_longest
from typing import Any, TypeAlias

from pydantic import TypeAdapter

from gamesim_gui.analysis.classes import Classes, ClassGame, unused_name, with_game

_JsonRows: TypeAlias = list[list[str]]


@cache
def _adapter() -> TypeAdapter[Classes]:
    return TypeAdapter(Classes)


def to_json(classes: Classes) -> Any:
    return _adapter().dump_python(classes, mode="json", exclude_defaults=True)


def from_json(tree: Any) -> Classes:
    """Load classes from JSON's plain values. Raise pydantic's ValidationError if they are not valid."""
    return _adapter().validate_python(tree)


def merged(base: Classes, ours: Classes, theirs: Classes) -> Classes:
    """Return `theirs` with the changes that turned `base` into `ours`.

    It joins a second window's changes to the first's, and lets Undo take back one change among many.
    """
    if theirs == base:
        return ours
    old = to_json(base)
    our = to_json(ours)
    their = to_json(theirs)
    joined = {}
    for name in {**our, **their}:
        school_class = _merge(old.get(name), our.get(name), their.get(name), adding=False)
        was_deleted = name in old and not (name in our and name in their)
        if school_class or not was_deleted:
            joined[name] = school_class or {}
    return from_json(joined)


def with_second_window(base: Classes, second: Classes, first: Classes) -> tuple[Classes, list[str]]:
    """Add a second window's changes to the first's classes, and return the names of any classes that it adds.

    Where the two disagree about a cell, or the first has renamed or deleted a class that the second changed,
    neither is lost: the second window's version of that class comes in beside the others.
    """

    def one_class(name: str, ours: Classes, theirs: Classes) -> Any:
        parts = ({name: each[name]} if name in each else {} for each in (base, ours, theirs))
        return _in_any_order(to_json(merged(*parts)))

    disputed = [
        name
        for name in second
        if second[name] != base.get(name)
        and (one_class(name, second, first) != one_class(name, first, second) or name in base.keys() - first)
    ]
    agreed = {name: each for name, each in second.items() if name not in disputed}
    joined = merged(base, agreed | {name: base[name] for name in disputed if name in base}, first)
    added = []
    for name in disputed:
        added.append(unused_name(joined, f"{name} (second window)"))
        joined = {**joined, added[-1]: second[name]}
    return joined, added


def _in_any_order(tree: Any) -> Any:
    """Sort each grid's rows in some JSON, since two windows' new rows may come in either order."""
    if isinstance(tree, dict):
        return {key: _in_any_order(part) for key, part in tree.items()}
    return sorted(tree) if isinstance(tree, list) else tree


def _merge(old: Any, ours: Any, theirs: Any, adding: bool) -> Any:
    """Merge two edited versions of one part of the JSON, where None means that the part is absent.

    With `adding`, the part holds scores, and what each side has added to `old` is summed.
    """
    if ours == old:
        return theirs
    if theirs in (old, ours):
        return ours
    either = theirs if ours is None else ours
    if isinstance(either, dict):
        old = old or {}
        ours = ours or {}
        theirs = theirs or {}
        parts = {
            key: _merge(old.get(key), ours.get(key), theirs.get(key), adding or key == "scores")
            for key in {**ours, **theirs}
        }
        return {key: part for key, part in parts.items() if part is not None} or None
    if isinstance(either, list) and not adding:
        return _merge_rows(old or [], ours or [], theirs or []) or None
    if adding and ours is not None and theirs is not None:
        return ours + theirs - (old or 0)
    return either


def _merge_rows(old: _JsonRows, ours: _JsonRows, theirs: _JsonRows) -> _JsonRows:
    """Merge a grid cell by cell. Where both sides filled the same blank row, ours goes to the end."""
    rows = []
    displaced = []
    for was, our, their in zip_longest(old, ours, theirs, fillvalue=list[str]()):
        if not was and our and their and our != their:
            rows.append(their)
            displaced.append(our)
        else:
            cells = zip_longest(was, our, their, fillvalue="")
            rows.append([other if own == before else own for before, own, other in cells])
    while rows and not any(rows[-1]):
        rows.pop()
    return rows + displaced


def with_opened(
    classes: Classes, opened: Mapping[str, ClassGame], game: str, source: str
) -> tuple[Classes, dict[str, str]]:
    """Add a saved file's classes without changing anything that is there, and say what each is now called.

    One that disagrees with the class of its name becomes a class of its own, named after its `source`.
    """
    joined = classes
    names = {}
    for name, played in opened.items():
        # It may have been renamed since, or this file may have been opened before.
        others = [] if played.is_empty else [other for other in classes if other not in opened]
        held = {each: classes.get(each, {}).get(game, ClassGame()) for each in (name, *others)}
        same = next((each for each, own in held.items() if _joined(own, played) == own), None)
        if same is not None:
            names[name] = same
            record = held[same]
        elif (filled := _joined(held[name], played)) == _joined(played, held[name]):
            names[name] = name
            record = filled
        else:
            names[name] = unused_name(joined, f"{name} ({source})")
            record = played
        joined = with_game(joined, names[name], game, record)
    return joined, names


def _joined(first: ClassGame, second: ClassGame) -> ClassGame:
    """Combine two records of a class's game. Where both have the same entry, the second's is kept."""
    return ClassGame(work={**first.work, **second.work}, scores={**first.scores, **second.scores})
