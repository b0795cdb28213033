"""This module gathers the classes from a state folder of release 1.1, which kept a copy in each run."""

from contextlib import suppress
from itertools import count, zip_longest
from pathlib import Path

from gamesim_gui.analysis.classes import (
    FIRST_CLASS,
    Classes,
    ClassGame,
    ClassWork,
    with_game,
    with_work,
    work_of,
)
from gamesim_gui.files.saved_run import SUFFIX, SavedFile, load_file
from gamesim_gui.files.window_state import TabState, WindowState
from gamesim_gui.games import GAMES
from gamesim_gui.text.errors import InputError


def gather_classes(folder: Path, state: WindowState) -> Classes:
    """Return the classes' results that release 1.1 kept inside the saved runs of a state folder.

    The first class gets the latest work under each set of rules. Other work goes to `Earlier class 1` and so
    on.
    """
    classes: Classes = {}
    for game in GAMES:
        tab = state.tabs.get(game, TabState())
        if scores := tab.view.get("scores"):
            classes = with_game(classes, FIRST_CLASS, game, ClassGame(scores=scores))
        paths = sorted((folder / game).glob(f"*{SUFFIX}"), key=lambda path: (path.stem == tab.run, path.stem))
        for path in reversed(paths):
            with suppress(InputError, OSError):  # the store of runs reports these
                if b'"lesson"' in path.read_bytes():
                    classes = _with_work_in(load_file(path), classes)
    return classes


def _with_work_in(saved: SavedFile, classes: Classes) -> Classes:
    """Add a saved run's class results to the first class that has none under those rules.

    Nothing is added if some class already has them.
    """
    game = saved.run.game
    work = work_of(saved.classes.get(FIRST_CLASS, {}), game)
    if work.is_empty or any(_is_part_of(work, work_of(each, game)) for each in classes.values()):
        return classes
    names = (f"Earlier class {number}" if number else FIRST_CLASS for number in count())
    free = next(name for name in names if work_of(classes.get(name, {}), game).is_empty)
    return with_work(classes, free, game, work)


def _is_part_of(early: ClassWork, late: ClassWork) -> bool:
    """Say whether the later work has everything that the earlier has, each cell in the same place."""
    return early.guesses.items() <= late.guesses.items() and all(
        cell in ("", later_cell)
        for stream, rows in early.rows.items()
        for row, later_row in zip_longest(rows, late.rows.get(stream, ()), fillvalue=())
        for cell, later_cell in zip_longest(row, later_row, fillvalue="")
    )
