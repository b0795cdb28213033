"""What do more threads buy?"""

import zlib
from collections.abc import Sequence
from functools import partial

import numpy as np

from gamesim_gui.analysis.speed_up import timed_runs
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import available_cores
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import Line, Lines
from gamesim_gui.report.page import Choice, Command, Page, PageContent, Results, Study
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words
from gamesim_gui.text.typed import read_count

THREADS = "threads"
"""The choice that the window keeps as its own setting."""
USUAL_TRIALS = 10**8
_SIZE = Choice("speed-size", "Trials in all", default="1e8", read=partial(read_count, least=1))


def speed_up_content(runs: Sequence[Run[Model]]) -> PageContent:
    threads, seconds = np.arange(1.0, len(runs) + 1), np.array([run.seconds for run in runs])
    speed_up, size = seconds[0] / seconds, runs[0].game.size(runs[0].trials)
    checks = [f"{zlib.crc32(run.counts.astype('<i8').tobytes()):08x}" for run in runs]
    chart = Lines(
        title=f"Speed-up on {size}",
        x_title="Threads",
        y_title="Times as fast as one thread",
        unit="number",
        y_range=(0, len(runs)),
        lines=[
            Line("Ideal", threads, threads, "dashed"),
            Line("Measured", threads, speed_up, colour=0),
            Line("", threads, speed_up, "dots", 0),
        ],
    )
    columns = [
        Column("Threads", range(1, len(runs) + 1)),
        Column("Seconds", seconds, lambda row: f"{seconds[row]:.3f}"),
        Column("Speed-up", speed_up, lambda row: f"{speed_up[row]:.2f}"),
        Column("Efficiency", speed_up / threads, lambda row: f"{speed_up[row] / threads[row]:.0%}"),
        Column("Checksum of the counts", [f"#{check}" for check in checks]),
    ]
    same = all(np.array_equal(run.counts, runs[0].counts) for run in runs)
    counts = (
        "The counts are identical, since each block of trials has its own seed."
        if same
        else "The counts differ."
    )
    short = "So short a run says little about threads." if seconds[0] < 0.05 else ""
    said = (
        f"{len(runs)} threads ran {speed_up[-1]:.2f} times as fast as one. {counts}"
        if len(runs) > 1
        else "One thread so far."
    )
    return PageContent(
        chart,
        Table(columns),
        words.sentences(said if available_cores() > 1 else "This computer has one core.", short),
    )


def _study(results: Results) -> Study | None:
    game, seed, size = results.run.game, results.run.seed, results.typed(_SIZE)
    goals = (max(1, size // len(game.rules)),) * len(game.rules)
    if not results.settled:
        return None
    return Study(
        (game, seed, size, results.picked.get("timed")),
        lambda options, _: timed_runs(game, seed, goals, available_cores(), options),
    )


def _content(results: Results) -> PageContent:
    counts = {
        str(count): f"Run uses {words.counted(count, 'thread')}" for count in range(1, available_cores() + 1)
    }
    threads = results.shown(Choice(THREADS, "Threads", {"all": "Run uses all cores"} | counts, "all"))
    controls: list[Choice | Command] = [
        results.shown(_SIZE),
        Command("Time again", "", Change(draw="timed")),
        threads,
    ]
    if not results.studied:
        return PageContent(
            None,
            note="Timing…" if results.settled else "The timing starts when the run stops.",
            controls=controls,
        )
    return speed_up_content(results.studied)._replace(controls=controls)


SPEED_UP_PAGE = Page("speed-up", "Speed-up by threads", _content, (_SIZE,), True, study=_study, slow=True)
