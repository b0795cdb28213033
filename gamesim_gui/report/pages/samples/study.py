"""The study behind the Samples page: its samples, and what theory says of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gamesim_gui.analysis.measures import Measure
from gamesim_gui.analysis.samples import Samples, SampleStudy
from gamesim_gui.analysis.sampling_distribution import Theory, lattice_of, theory_of
from gamesim_gui.analysis.stats import sample_spread
from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.dot_columns import bounds_of, column_width

_FEWEST_FOR_A_SPREAD = 10


class SamplingDistribution(NamedTuple):
    """The samples of one size, what theory says of them if that is known, and the scale to draw them at."""

    samples: Samples
    theory: Theory | None
    spread: float
    """The SD that the axis makes room for. Like `column_width`, it stays when the theory is hidden."""
    column_width: float

    @classmethod
    def of(cls, samples: Samples, measure: Measure, odds: Floats | None) -> "SamplingDistribution":
        size = samples.study.size
        theory = None if odds is None else theory_of(measure, odds, size)
        seen = samples.values(measure).seen
        if theory:
            spread = theory.spread
        elif len(seen) >= _FEWEST_FOR_A_SPREAD:
            spread = sample_spread(seen)
        else:  # one trial's SD is taken to be a quarter of its range
            least, most = bounds_of(measure)
            spread = (most - least) / 4 / size**0.5
        return cls(samples, theory, spread, column_width(spread, theory, lattice_of(measure, size)))

    @property
    def size(self) -> int:
        return self.samples.study.size


class Distributions(NamedTuple):
    measure: Measure
    present: SamplingDistribution
    earlier: SamplingDistribution | None
    """The samples that were on show before n was changed."""

    def without_theory(self) -> "Distributions":
        earlier = self.earlier and self.earlier._replace(theory=None)
        return Distributions(self.measure, self.present._replace(theory=None), earlier)


@dataclass(frozen=True)
class DistributionStudy(Study[Distributions]):
    """A study that plays the samples of the present size, and those of any earlier size."""

    sampling: SampleStudy
    earlier_sampling: SampleStudy | None
    rate: str
    has_odds: bool
    """Stands for `odds` when studies are compared, since arrays cannot be."""
    odds: Floats | None = field(compare=False)

    def run(self, options: StudyOptions, earlier: Distributions | None) -> Iterator[Distributions]:
        measure = self.sampling.game.measures.find(self.rate)
        played = [each.samples for each in (earlier.present, earlier.earlier) if each] if earlier else []

        def carry_out(sampling: SampleStudy) -> SamplingDistribution:
            begun = next((samples for samples in played if samples.study.size == sampling.size), None)
            (samples,) = sampling.run(options, begun)
            return SamplingDistribution.of(samples, measure, self.odds)

        before = carry_out(self.earlier_sampling) if self.earlier_sampling else None
        yield Distributions(measure, carry_out(self.sampling), before)
