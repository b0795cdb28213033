"""A rate at each value of a setting. Each point is the run that those settings and the seed give."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import Measure, Values, values_of
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.studies import StudyOptions, odds_or_none
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import goals_after, grow
from gamesim_gui.engine.settings import Settings, SettingsError
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS

MAX_SWEEP_POINTS = 201


class Sweep(NamedTuple):
    setting: str
    measure: Measure
    trials: int
    points: Floats
    values: Values
    skipped: list[float]
    reason: str
    """Why the last of those could not be used."""


def sweep_values(
    settings: Settings, name: str, first: float, last: float, step: float | None = None
) -> list[float]:
    """From first to last. By default every whole number, or eleven values of a chance."""
    _, least, most, whole, _ = settings.scales()[name]
    if not least <= first <= last <= most:
        raise InputError(f"the range must rise, and lie within {least:g} to {most:g}")
    step = (1 if whole else (last - first) / 10 or 1) if step is None else step
    if step <= 0 or (last - first) / step >= MAX_SWEEP_POINTS:
        raise InputError(f"the step must be above 0, and give at most {MAX_SWEEP_POINTS} points")
    if whole and not (float(first).is_integer() and float(step).is_integer()):
        raise InputError("this setting takes whole numbers")
    return [round(first + step * index, 12) for index in range(int((last - first) / step + 1e-9) + 1)]


def sweep(
    game: RatedModel,
    seed: int,
    trials: int,
    name: str,
    points: Sequence[float],
    measure: Measure,
    options: StudyOptions,
) -> Iterator[Sweep]:
    """The sweep so far, after each point."""
    kept, found, skipped, reason = [], [], [], ""
    for index, point in enumerate(points):
        try:
            varied = type(game)(game.settings.at(name, point))
            here = varied.measure(measure.name)
        except InputError as error:
            skipped.append(point)
            reason = (
                str(error) if isinstance(error, SettingsError) else f"those settings have no {measure.name!r}"
            )
        else:
            run = Run.empty(varied, seed)
            goals = goals_after(run.trials, trials, [here.stream])
            for run in grow(run, goals, options.threads, options.stop, [MAX_TRIALS]):  # noqa: B020 (further on)
                options.progress((index + run.total / trials) / len(points))
            kept.append(point)
            found.append(values_of([here], run, odds_or_none(varied, options.stop)))
        if kept:
            yield Sweep(name, measure, trials, np.array(kept), Values.joined(found), list(skipped), reason)
    if not kept:
        raise InputError(f"no value in the range can be used ({reason})")
