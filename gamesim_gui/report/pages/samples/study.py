"""This study plays the samples that the page shows, and works out what theory says of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gamesim_gui.analysis.measures import Measure
from gamesim_gui.analysis.repeat import Repeat, Repeats
from gamesim_gui.analysis.sampling_distribution import Theory, theory_of
from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.engine.arrays import Floats


class Samples(NamedTuple):
    """This holds the samples of one size, and what theory says of them if that is known."""

    repeats: Repeats
    theory: Theory | None

    @property
    def size(self) -> int:
        return self.repeats.study.size


class Sampled(NamedTuple):
    measure: Measure
    present: Samples
    earlier: Samples | None
    """These samples have the size that was on show before the present one."""

    def without_theory(self) -> "Sampled":
        earlier = self.earlier and self.earlier._replace(theory=None)
        return Sampled(self.measure, self.present._replace(theory=None), earlier)


@dataclass(frozen=True)
class Sampling(Study[Sampled]):
    """This study plays many samples of one size, and as many of any earlier size."""

    repeat: Repeat
    earlier_size: int | None
    rate: str
    has_odds: bool
    """This is true if `odds` is given. Studies are compared by this, since arrays cannot be compared."""
    odds: Floats | None = field(compare=False)

    def run(self, options: StudyOptions, earlier: Sampled | None) -> Iterator[Sampled]:
        measure = self.repeat.game.measures.find(self.rate)
        played = [each.repeats for each in (earlier.present, earlier.earlier) if each] if earlier else []

        def samples_of(size: int) -> Samples:
            begun = next((repeats for repeats in played if repeats.study.size == size), None)
            (repeats,) = replace(self.repeat, size=size).run(options, begun)
            return Samples(repeats, None if self.odds is None else theory_of(measure, self.odds, size))

        present = samples_of(self.repeat.size)
        yield Sampled(measure, present, samples_of(self.earlier_size) if self.earlier_size else None)
