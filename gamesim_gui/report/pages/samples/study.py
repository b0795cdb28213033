"""The study behind the Samples page: its samples, and what theory says of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gamesim_gui.analysis.measures import Measure
from gamesim_gui.analysis.samples import Samples, SampleStudy
from gamesim_gui.analysis.sampling_distribution import Theory, theory_of
from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.engine.arrays import Floats


class SamplingDistribution(NamedTuple):
    """The samples of one size, and what theory says of them if that is known."""

    samples: Samples
    theory: Theory | None

    @property
    def size(self) -> int:
        return self.samples.study.size


class Distributions(NamedTuple):
    measure: Measure
    present: SamplingDistribution
    earlier: SamplingDistribution | None
    """Samples of the size that was on show before the present one."""

    def without_theory(self) -> "Distributions":
        earlier = self.earlier and self.earlier._replace(theory=None)
        return Distributions(self.measure, self.present._replace(theory=None), earlier)


@dataclass(frozen=True)
class DistributionStudy(Study[Distributions]):
    """A study that plays many samples of one size, and as many of any earlier size."""

    sampling: SampleStudy
    earlier_size: int | None
    rate: str
    has_odds: bool
    """Stands for `odds` when studies are compared, since arrays cannot be."""
    odds: Floats | None = field(compare=False)

    def run(self, options: StudyOptions, earlier: Distributions | None) -> Iterator[Distributions]:
        measure = self.sampling.game.measures.find(self.rate)
        played = [each.samples for each in (earlier.present, earlier.earlier) if each] if earlier else []

        def samples_of(size: int) -> SamplingDistribution:
            begun = next((samples for samples in played if samples.study.size == size), None)
            (samples,) = replace(self.sampling, size=size).run(options, begun)
            return SamplingDistribution(
                samples, None if self.odds is None else theory_of(measure, self.odds, size)
            )

        present = samples_of(self.sampling.size)
        yield Distributions(measure, present, samples_of(self.earlier_size) if self.earlier_size else None)
