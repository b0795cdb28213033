"""A sweep finds a measure at each value of a setting. Each point is an ordinary run under one seed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.measures import Measure, values_of
from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.analysis.studies import Study, StudyOptions, odds_or_none
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import goals_after, grow
from gamesim_gui.engine.settings import Scale, SettingsError
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, match, read_range

MAX_SWEEP_POINTS = 201


def points_in(typed_range: str, scale: Scale) -> list[float]:
    """Return the values in a range such as `3 to 20`, or raise InputError if a setting cannot have them.

    A range with no step has every whole number or, on a scale of fractions, eleven values.
    """
    first, last, *typed_step = read_range(typed_range)
    if not scale.least <= first <= last <= scale.most:
        raise InputError(f"the range must rise, and lie within {scale.least:g} to {scale.most:g}")
    usual_step = 1 if scale.whole or first == last else (last - first) / 10
    step = typed_step[0] if typed_step else usual_step
    if step <= 0 or (last - first) / step >= MAX_SWEEP_POINTS:
        raise InputError(f"the step must be above 0, and give at most {MAX_SWEEP_POINTS} points")
    if scale.whole and not (float(first).is_integer() and float(step).is_integer()):
        raise InputError("this setting takes whole numbers")
    return [round(first + step * index, 12) for index in range(int((last - first) / step + 1e-9) + 1)]


class Swept(NamedTuple):
    study: "Sweep"
    setting: str
    measure: Measure
    points: Floats
    values: Estimates
    skipped: list[float]
    reason: str
    """Why the last of the skipped points could not be used."""


@dataclass(frozen=True)
class Sweep(Study[Swept]):
    """A study that plays a run of `size` trials at each of some values of a setting."""

    game: RatedModel
    seed: int
    size: int
    rate: str
    setting: str
    """The setting's name as a person types it, with dashes or underscores."""
    points: str | Sequence[float]
    """A typed range, such as `3 to 20`, or else the values themselves."""

    def run(self, options: StudyOptions, earlier: Swept | None) -> Iterator[Swept]:
        """Yield the sweep so far after each point. Points that the rules refuse are skipped."""
        game = self.game
        scales = game.settings.scales()
        setting = match(self.setting, list(scales), "numeric setting")
        points = points_in(self.points, scales[setting]) if isinstance(self.points, str) else self.points
        measure = game.measures.find(self.rate)
        played: list[float] = []
        found: list[Estimates] = []
        skipped: list[float] = []
        reason = ""
        for index, point in enumerate(points):
            try:
                varied = type(game)(game.settings.at(setting, point))
                here = varied.measures.find(measure.name)
            except InputError as error:
                skipped.append(point)
                if isinstance(error, SettingsError):
                    reason = "; ".join(error.problems.values())
                else:
                    reason = f"those settings have no {measure.name!r}"
            else:
                run = Run.empty(varied, self.seed)
                goals = goals_after(run.trials, self.size, [here.stream])
                for run in grow(run, goals, options.threads, options.stop, [MAX_TRIALS]):  # noqa: B020 (further on)
                    options.progress((index + run.total / self.size) / len(points))
                played.append(point)
                found.append(values_of([here], run, odds_or_none(varied, options.stop)))
            if played:
                yield Swept(
                    self, setting, measure, np.array(played), Estimates.joined(found), [*skipped], reason
                )
        if not played:
            raise InputError(f"no value in the range can be used ({reason})")
