"""The Samples page, put together from its study, its two views and its controls."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.measures import Measure, Summary
from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.analysis.samples import MAX_SAMPLES, SampleStudy
from gamesim_gui.report.change import Change, Choose, InOrder, PlaySample
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Command, Control, Picker
from gamesim_gui.report.page import Page, PageContent, Shows
from gamesim_gui.report.pages.samples import choices
from gamesim_gui.report.pages.samples.choices import COUNT, EARLIER_SIZE, INTERVALS, LEVEL, SIZE, VIEW
from gamesim_gui.report.pages.samples.dots import dots_content
from gamesim_gui.report.pages.samples.intervals import intervals_content
from gamesim_gui.report.pages.samples.picked import landed, picked_sample
from gamesim_gui.report.pages.samples.study import DistributionStudy
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import rate_choice
from gamesim_gui.text import words

_USUAL_LEVELS = (0.8, 0.9, 0.95, 0.99)


ClassValue: TypeAlias = Callable[[Results, Measure], Estimates | None]
"""Returns a class's own result for a measure, to set beside the samples, if it has one."""


def samples_page(game: RatedModel, class_value: ClassValue) -> Page:
    own = (SIZE, COUNT, VIEW, EARLIER_SIZE, choices.SHOWN, choices.SIDE, choices.TAIL, LEVEL)
    return Page(
        choices.PAGE,
        "Samples",
        partial(_content, class_value),
        (rate_choice(game), *own),
        views=VIEW,
        study=partial(_study, class_value),
        shows=Shows.LESSON,
    )


def _size_choice(own: Estimates | None) -> Choice[int]:
    """Return the choice of n. Its default is the size of the class's own result, so that the two compare."""
    if own and own.of[0] <= choices.LARGEST_SIZE:
        return SIZE.with_default(f"{own.of[0]:,}")
    return SIZE


def _study(class_value: ClassValue, results: Results) -> DistributionStudy | None:
    if not (count := results.value(COUNT)):
        return None
    measure = results.measure
    size = results.value(_size_choice(class_value(results, measure)))
    earlier_size = results.value(EARLIER_SIZE)
    if results.value(VIEW) == INTERVALS or earlier_size == size:
        earlier_size = None
    sampling = SampleStudy(results.run.game, results.run.seed, size, count, measure.stream)
    return DistributionStudy(sampling, earlier_size, measure.name, results.odds is not None, results.odds)


def _content(class_value: ClassValue, results: Results) -> PageContent:
    game = results.run.game
    size_choice = _size_choice(class_value(results, results.measure))
    size = words.counted(results.value(size_choice), game.noun)
    has_intervals = results.value(VIEW) == INTERVALS
    content = PageContent(None)
    if shown := results.found_by(DistributionStudy):
        if results.odds is None:
            shown = shown.without_theory()
        sample = picked_sample(results, shown)
        if has_intervals:
            samples = landed(shown.present.samples, results.playing)
            content = intervals_content(samples, shown.measure, results.odds, results.value(LEVEL))
        else:
            content = dots_content(results, shown, sample, class_value(results, shown.measure))
        content = content._replace(sample=sample)
    elif not results.value(COUNT):
        result = "an interval" if has_intervals else "a dot"
        content = PageContent(
            None, note=f"Each sample of {size} becomes {result}.", hint="Press +1 to take one."
        )

    controls = [
        results.picker(VIEW),
        results.rate_picker(results.measure),
        _size_picker(results, size_choice),
        *(_adder(results.value(COUNT), more) for more in (1, 10, 1000)),
        *(content.controls or ()),
    ]
    question = f"How much do samples of {size} differ?"
    if has_intervals and not isinstance(results.measure, Summary):
        controls.append(_level_picker(results))
        question = f"How often does an interval from {size} catch the truth?"
    return content._replace(controls=controls, question=question)


def _size_picker(results: Results, choice: Choice[int]) -> Picker:
    """Return the field for n. A new n leaves the distribution for the old one in outline."""
    picker = results.picker(choice)
    earlier = picker.text if results.value(COUNT) else ""
    return picker._replace(on_pick=lambda text: InOrder([Choose(EARLIER_SIZE, earlier), Choose(SIZE, text)]))


def _adder(count: int, more: int) -> Control:
    change: Change = Choose(COUNT, str(min(count + more, MAX_SAMPLES)))
    if more == 1:
        change = InOrder([PlaySample(count + 1), change])
    return Command(f"+{more:,}", f"Take {words.counted(more, 'sample')}", change, count < MAX_SAMPLES)


def _level_picker(results: Results) -> Picker:
    present = results.value(LEVEL)
    options = {f"{level * 100:g}": f"{level * 100:g}% level" for level in sorted({*_USUAL_LEVELS, present})}
    return Picker(replace(LEVEL, options=options), f"{present * 100:g}", in_footer=True)
