"""The Speed-up page shows how much faster a run is on more threads."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.run import Made, Run
from gamesim_gui.engine.runner import available_cores, extend
from gamesim_gui.report.change import StartStudy, UseThreads
from gamesim_gui.report.charts import Hue, Line, Lines
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Command, Control, Picker
from gamesim_gui.report.page import Headline, Pace, Page, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words
from gamesim_gui.text.typed import read_count

USUAL_TRIALS = 10**8
_PAGE = "speed-up"
_SIZE = Choice(_PAGE, "speed-size", "Trials in all", partial(read_count, least=1), "1e8")
_QUESTION = "How much faster is a run on more threads?"


@dataclass(frozen=True)
class _Timing(Study[list[Run[Model]]]):
    game: Model
    seed: int
    size: int

    def run(self, options: StudyOptions, earlier: list[Run[Model]] | None) -> Iterator[list[Run[Model]]]:
        streams = len(self.game.rules)
        goals = (max(1, self.size // streams),) * streams
        return timed_runs(self.game, self.seed, goals, available_cores(), options)


def speed_up_content(runs: Sequence[Run[Model]]) -> PageContent:
    """Return the chart and table of one run that was timed on 1, 2, … threads."""
    threads = np.arange(1.0, len(runs) + 1)
    seconds = np.array([run.seconds for run in runs])
    speed_up = seconds[0] / seconds
    checks = [f"{zlib.crc32(run.counts.astype('<i8').tobytes()):08x}" for run in runs]
    chart = Lines(
        title=f"Speed-up on {runs[0].game.size(runs[0].trials)}",
        x_title="Threads",
        y_title="Times as fast as one thread",
        unit="number",
        y_range=(0, len(runs)),
        lines=[
            Line("Ideal", threads, threads, "dashed"),
            Line("Measured", threads, speed_up, colour=Hue.SIMULATED),
            Line("", threads, speed_up, "dots", Hue.SIMULATED),
        ],
    )
    columns = [
        Column("Threads", range(1, len(runs) + 1)),
        Column("Seconds", seconds, lambda row: f"{seconds[row]:.3f}"),
        Column("Speed-up", speed_up, lambda row: f"{speed_up[row]:.2f}"),
        Column("Efficiency", speed_up / threads, lambda row: f"{speed_up[row] / threads[row]:.0%}"),
        Column("Checksum of the counts", [f"#{check}" for check in checks]),
    ]
    short = "So short a run says little about threads." if seconds[0] < 0.05 else ""
    return PageContent(
        chart, Table(columns), short, headline=_headline(runs, speed_up[-1]), question=_QUESTION
    )


def _headline(runs: Sequence[Run[Model]], speed_up: float) -> Headline:
    if available_cores() == 1:
        return Headline("This computer has one core.")
    if len(runs) == 1:
        return Headline("One thread so far.")
    counts = "The counts differ."
    if all(np.array_equal(run.counts, runs[0].counts) for run in runs):
        counts = "The counts are identical, since each block of trials has its own seed."
    return Headline(f"{len(runs)} threads ran {speed_up:.2f} times as fast as one.", counts)


def _study(results: Results) -> _Timing | None:
    if not results.settled:
        return None
    return _Timing(results.run.game, results.run.seed, results.value(_SIZE))


def _threads_picker(threads: int | None) -> Picker:
    """Return a menu for the number of threads, which is a setting of the window and not a pick."""
    options = {"all": "Run uses all cores"}
    for count in range(1, available_cores() + 1):
        options[str(count)] = f"Run uses {words.counted(count, 'thread')}"
    return Picker(
        Choice(_PAGE, "threads", "Threads", str, options=options),
        str(threads) if str(threads) in options else "all",
        on_pick=lambda text: UseThreads(None if text == "all" else int(text)),
    )


def _content(results: Results) -> PageContent:
    controls: list[Control] = [
        results.picker(_SIZE),
        Command("Time it", "Play this many trials on 1, 2, … threads", StartStudy(), results.settled),
        _threads_picker(results.threads),
    ]
    if runs := results.found_by(_Timing):
        return speed_up_content(runs)._replace(controls=controls)
    note = "Press “Time it”." if results.settled else "It can be timed when the run stops."
    return PageContent(None, note=note, controls=controls, question=_QUESTION)


SPEED_UP_PAGE = Page(
    _PAGE,
    "Threads",
    _content,
    (_SIZE,),
    topic="Evidence",
    show_table=True,
    study=_study,
    pace=Pace.ON_REQUEST,
)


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
