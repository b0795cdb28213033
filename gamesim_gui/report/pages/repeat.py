"""The Repeat page shows many runs of one size, which are added a few at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from gamesim_gui.analysis.measures import Measure, Values
from gamesim_gui.analysis.pooling import pool
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.repeat import MAX_REPEATS, Repeat, Repeats
from gamesim_gui.analysis.sampling_distribution import SamplingDistribution, sampling_distribution
from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.change import Choose, InOrder
from gamesim_gui.report.choices import Choice, Lifetime, or_nothing
from gamesim_gui.report.controls import Command, Control
from gamesim_gui.report.page import Page, PageContent
from gamesim_gui.report.pages.class_choice import work_on_show
from gamesim_gui.report.pages.dots import Tail, dots_content
from gamesim_gui.report.pages.intervals import intervals_content
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import rate_choice
from gamesim_gui.text import words
from gamesim_gui.text.typed import MAX_TRIALS, read_count, read_number, write_number

_PAGE = "repeat"
_LARGEST_SIZE = MAX_TRIALS // MAX_REPEATS
_VIEW = Choice(_PAGE, "repeat-view", "View", str, "dots", options={"dots": "Dots", "intervals": "Intervals"})
_SIZE = Choice(_PAGE, "size", "n =", partial(read_count, most=_LARGEST_SIZE, least=1), "100")
_RUNS = Choice(
    _PAGE, "runs", "Runs", partial(read_count, most=MAX_REPEATS), "0", lifetime=Lifetime.UNTIL_RESET
)


class _Sampled(NamedTuple):
    repeats: Repeats
    measure: Measure
    distribution: SamplingDistribution | None


@dataclass(frozen=True)
class _Sampling(Study[_Sampled]):
    """This study plays many runs of one size, to show how a measure varies among them.

    Given `odds`, it also works out the measure's exact sampling distribution.
    """

    repeat: Repeat
    rate: str
    has_odds: bool
    """This is true if `odds` is given. Studies are compared by this, since arrays cannot be compared."""
    odds: Floats | None = field(compare=False)

    def run(self, options: StudyOptions, earlier: _Sampled | None) -> Iterator[_Sampled]:
        measure = self.repeat.game.measures.find(self.rate)
        exact = None if self.odds is None else sampling_distribution(measure, self.odds, self.repeat.size)
        for repeats in self.repeat.run(options, earlier.repeats if earlier else None):
            yield _Sampled(repeats, measure, exact)


def repeat_page(game: RatedModel) -> Page:
    rate = rate_choice(game)
    tail = Choice(
        _PAGE, "tail", "Tail", or_nothing(read_number), depends_on=(rate, _SIZE), lifetime=Lifetime.ONE_RUN
    )
    choices = (rate, _SIZE, _RUNS, _VIEW, tail)
    return Page(_PAGE, "Repeat", partial(_content, tail), choices, views=_VIEW, study=_study, of_lesson=True)


def _class_value(results: Results, measure: Measure) -> Values | None:
    game = results.run.game
    return pool(game, work_on_show(results).values(), measure.stream).value(measure, game.rules[0].cells)


def _size_choice(results: Results) -> Choice[int]:
    """Return the choice of n. Its default is the size of the class's own result, so that the two compare."""
    own = _class_value(results, results.measure)
    if own and own.of[0] <= _LARGEST_SIZE:
        return _SIZE.with_default(f"{own.of[0]:,}")
    return _SIZE


def _study(results: Results) -> _Sampling | None:
    if not (runs := results.value(_RUNS)):
        return None
    measure = results.measure
    # The other streams are played only to say how often a run finds the best.
    stream = None if results.value(_VIEW) == "intervals" else measure.stream
    repeat = Repeat(results.run.game, results.run.seed, results.value(_size_choice(results)), runs, stream)
    return _Sampling(repeat, measure.name, results.odds is not None, results.odds)


def _content(tail: Choice[float | None], results: Results) -> PageContent:
    sampled = results.found_by(_Sampling)
    if not sampled:
        content = PageContent(
            None, note="" if results.value(_RUNS) else "Add some runs. Each becomes one dot."
        )
    elif results.value(_VIEW) == "intervals":
        content = intervals_content(sampled.repeats, sampled.measure, results.odds, results.run.game.wording)
    else:
        content = dots_content(
            sampled.repeats,
            sampled.measure,
            None if results.odds is None else sampled.distribution,
            results.odds,
            _class_value(results, sampled.measure),
            Tail(results.value(tail), lambda start: Choose(tail, write_number(start))),
        )
    size = words.counted(results.value(_size_choice(results)), results.run.game.noun)
    return content._replace(controls=_controls(tail, results), question=f"How much do runs of {size} differ?")


def _controls(tail: Choice[float | None], results: Results) -> list[Control]:
    runs = results.value(_RUNS)
    adders = [
        Command(
            f"+{more:,}",
            f"Add {words.counted(more, 'run')}",
            Choose(_RUNS, str(min(runs + more, MAX_REPEATS))),
            runs < MAX_REPEATS,
        )
        for more in (1, 10, 1000)
    ]
    clear = Command("Clear", "Take the dots away", InOrder([Choose(_RUNS, "0"), Choose(tail, "")]), runs > 0)
    return [
        results.rate_picker(results.measure),
        results.picker(_VIEW),
        results.picker(_size_choice(results)),
        *adders,
        clear,
    ]
