"""A belief says that all outcomes are alike. It is tested by simulating classes for which it is true."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import Measure, Summary
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Estimates, Rate
from gamesim_gui.analysis.samples import SampleStudy
from gamesim_gui.analysis.sampling_distribution import Theory, theory_of_share
from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.analysis.unevenness import theory_of_unevenness, trials_to_move
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.rules.chances import Chances, Evenly
from gamesim_gui.engine.rules.phases import ALL, Ending, Phase, Rules
from gamesim_gui.engine.settings import Settings

CLASSES_SIMULATED = 1000
LARGEST_CLASS = 100_000
"""The most trials that a class may have played, for its belief to be simulated."""


class _Lot(NamedTuple):
    number: Array


class _Drawing(Phase[_Lot]):
    def __init__(self, lots: int) -> None:
        self._lots = lots

    def chances(self, state: _Lot, step: int) -> Chances:
        return Evenly(self._lots)

    def advance(self, state: _Lot, step: int, choices: Array) -> _Lot:
        return _Lot(choices)

    def over(self, state: _Lot, step: int) -> bool:
        return step == 1

    def close(self, state: _Lot, steps: Array) -> Iterator[Ending]:
        yield Ending(ALL, (state.number,))


class _Lottery(RatedModel):
    """A game in which each trial draws one of several equally likely lots."""

    name = "lottery"
    settings_type = Settings

    def __init__(self, lots: int) -> None:
        super().__init__()
        self._lots = lots

    @cached_property
    def rules(self) -> Sequence[Rules]:
        return [Rules(_Drawing(self._lots), _Lot(np.zeros(1, np.uint16)), (self._lots,))]

    @property
    def cell_names(self) -> Sequence[str]:
        return [str(lot) for lot in range(self._lots)]


class Believed(NamedTuple):
    """The result of each class that was simulated under a belief, and their exact distribution."""

    study: "BeliefStudy"
    measure: Measure
    values: Estimates
    theory: Theory


@dataclass(frozen=True)
class BeliefStudy(Study[Believed]):
    """A study of simulated classes of `size` trials. Each trial draws one of some equally likely `lots`."""

    lots: int
    winning_lots: int | None
    """How many lots win. A class's result is its share of wins or, for None, its unevenness."""
    size: int
    seed: int

    def run(self, options: StudyOptions, earlier: Believed | None) -> Iterator[Believed]:
        lottery = _Lottery(self.lots)
        measure: Measure
        if self.winning_lots is None:
            measure = Summary("unevenness", "Unevenness", lottery.measures.listed, trials_to_move)
            theory = theory_of_unevenness(self.lots, self.size)
        else:
            measure = Rate("wins", "Wins", range(self.winning_lots))
            theory = theory_of_share(self.winning_lots / self.lots, self.size)
        classes = SampleStudy(lottery, self.seed, self.size, CLASSES_SIMULATED).finish(options)
        yield Believed(self, measure, classes.values(measure), theory)
