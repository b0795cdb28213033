"""A rate at each value of a setting. Each point is the run that those settings and the seed give."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Estimates, Rate, Rates
from gamesim_gui.analysis.studies import StudyOptions, fresh_run, odds_or_none, stacked
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.runner import goals_after
from gamesim_gui.engine.settings import Settings, SettingsError, limits
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS

MAX_SWEEP_POINTS = 201


class Sweep(NamedTuple):
    setting: str
    trials: int
    values: Floats
    estimates: Estimates
    skipped: list[float]
    reason: str
    """Why the last of those could not be used."""


def sweepable(settings_type: type[Settings]) -> dict[str, tuple[float, float]]:
    """The numeric settings, and their limits."""
    return {name: span for name, field in settings_type.model_fields.items() if (span := limits(field))}


def sweep_values(
    settings: Settings, name: str, first: float, last: float, step: float | None = None
) -> list[float]:
    """From first to last. By default every whole number, or eleven values of a chance."""
    least, most = sweepable(type(settings))[name]
    whole = type(settings).model_fields[name].annotation is not float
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
    values: Sequence[float],
    rate: Rate,
    options: StudyOptions,
) -> Sweep:
    kept, series, skipped, reason = [], [], [], ""
    for index, value in enumerate(values):
        try:
            varied = type(game)(game.settings.changed(**{name: value}))
            found = varied.rate(rate.name)
        except InputError as error:
            skipped.append(value)
            reason = (
                str(error)
                if isinstance(error, SettingsError)
                else f"those settings have no rate {rate.name!r}"
            )
            continue

        def progress(fraction: float, index: int = index) -> None:
            options.progress((index + fraction) / len(values))

        goals = goals_after([0] * len(varied.rules), trials, [found.stream])
        run = fresh_run(varied, seed, goals, options._replace(progress=progress), [MAX_TRIALS])
        kept.append(value)
        series.append(Rates([found]).read(run.counts, run.trials, odds_or_none(varied, options.stop)))
    if not kept:
        raise InputError(f"no value in the range can be used ({reason})")
    return Sweep(name, trials, np.array(kept), stacked(rate, series), skipped, reason)
