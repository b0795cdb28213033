"""This module finds the rows that a saved run adds to a class's results."""

from typing import NamedTuple

from gamesim_gui.analysis.class_rows import cells_of_counts, is_blank
from gamesim_gui.analysis.classes import work_of
from gamesim_gui.analysis.rates import Rates
from gamesim_gui.files.saved_run import SavedFile
from gamesim_gui.report.game import Game
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError


class SavedRows(NamedTuple):
    by_class: dict[str, dict[int, list[list[str]]]]
    """This has each class's rows, by stream. Rows of no class in particular are under the empty name."""
    origin: str
    """These words tell the user which part of the file the rows come from, such as `its games by hand`."""


def rows_in(saved: SavedFile, game: Game, source: str) -> SavedRows:
    """Return the rows that a saved file adds to a class's grid.

    They are its classes' rows or, failing that, its hand-played score or else its run's totals. Raise
    InputError if the file has nothing that was played under the game's rules.
    """
    theirs = saved.run.game
    streams = range(len(game.rules))
    if theirs.name != game.name:
        raise InputError(f"it holds a run of {theirs.title}")
    typed = {
        name: {stream: _named(rows, source) for stream in streams if (rows := work.rows_of(game, stream))}
        for name, school_class in saved.classes.items()
        if (work := work_of(school_class, game)).rows
    }
    if len(typed) > 1:
        return SavedRows(typed, f"the results of {words.some(list(typed))}, each for the class of that name")
    if typed:
        return SavedRows({"": next(iter(typed.values()))}, "its class's results")
    for played in saved.played.values():
        if tally := game.measures.played_by_hand(played.scores):
            return SavedRows({"": {0: [cells_of_counts(game, 0, source, *tally)]}}, "its games by hand")
    if not theirs.settings.plays_like(game.settings):
        raise InputError(f"it was played under other rules: {theirs.settings.describe().rstrip('.')}")
    if not saved.run.total:
        raise InputError("it has no results")
    totals = {stream: [_run_row(saved, stream, source)] for stream in streams if saved.run.trials[stream]}
    return SavedRows({"": totals}, "its run")


def seed_mark(seed: int) -> str:
    """Return the suffix, such as ` (seed 7)`, that marks a class's row as coming from a simulated run."""
    return f" (seed {seed})"


def _named(rows: tuple[tuple[str, ...], ...], source: str) -> list[list[str]]:
    """Name each row that has results but no name after the file that it came from."""
    return [[row[0] or source, *row[1:]] if not all(map(is_blank, row)) else list(row) for row in rows]


def _run_row(saved: SavedFile, stream: int, source: str) -> list[str]:
    run = saved.run
    found = Rates(run.game.measures.class_rates(stream).values()).read(run.counts, run.trials, None)
    hits, of = (dict(zip(found.rates.names, part.tolist(), strict=True)) for part in (found.hits, found.of))
    return cells_of_counts(run.game, stream, source + seed_mark(run.seed), hits, of)
