"""Timing the same run on more and more threads."""

from collections.abc import Iterator, Sequence

from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.engine.run import Made, Run
from gamesim_gui.engine.runner import extend


def timed_runs(
    game: Made, seed: int, goals: Sequence[int], most: int, options: StudyOptions
) -> Iterator[list[Run[Made]]]:
    """Play one run on 1, 2, … `most` threads, and after each yield all the runs so far."""
    # The game keeps its tables, so making them first keeps that time out of the first run.
    for stream, goal in zip(game.streams, goals, strict=True):
        list(stream.blocks(max(0, goal - 1), goal, options.stop))
    runs = []
    for threads in range(1, most + 1):
        runs.append(extend(Run.empty(game, seed), goals, threads, options.stop))
        options.progress(threads / most)
        yield list(runs)
