"""The Samples page, put together from its study, its two views and its controls."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.measures import Measure, Summary
from gamesim_gui.analysis.rates import Estimates, Rate
from gamesim_gui.analysis.samples import SampleStudy
from gamesim_gui.report.change import Change, Choose, InOrder
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Picker
from gamesim_gui.report.page import Page, PageContent, Shows
from gamesim_gui.report.pages.samples import choices
from gamesim_gui.report.pages.samples.choices import (
    COUNT,
    EARLIER_COUNT,
    EARLIER_SIZE,
    INTERVALS,
    LEVEL,
    METHOD,
    REPEATS,
    SIZE,
    VIEW,
)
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
    own = (SIZE, COUNT, VIEW, EARLIER_SIZE, EARLIER_COUNT, choices.SHOWN, choices.SIDE, choices.TAIL)
    return Page(
        choices.PAGE,
        "Samples",
        partial(_content, class_value),
        (rate_choice(game), *own, LEVEL, METHOD),
        views=VIEW,
        study=partial(_study, class_value),
        shows=Shows.LESSON,
        repeats=REPEATS,
    )


def _size_choice(own: Estimates | None) -> Choice[int]:
    """Return the choice of n. Its default is the size of the class's own result, so that the two compare."""
    if own and own.of[0] <= choices.LARGEST_SIZE:
        return SIZE.with_default(f"{own.of[0]:,}")
    return SIZE


def _study(class_value: ClassValue, results: Results) -> DistributionStudy:
    measure = results.measure
    size = results.value(_size_choice(class_value(results, measure)))
    sampling = SampleStudy(results.run.game, results.run.seed, size, results.value(COUNT), measure.stream)
    earlier = None
    earlier_size = results.value(EARLIER_SIZE)
    if earlier_size and earlier_size != size and results.value(VIEW) != INTERVALS:
        earlier = replace(sampling, size=earlier_size, count=results.value(EARLIER_COUNT) or sampling.count)
    return DistributionStudy(sampling, earlier, measure.name, results.odds is not None, results.odds)


def _content(class_value: ClassValue, results: Results) -> PageContent:
    game = results.run.game
    size_choice = _size_choice(class_value(results, results.measure))
    size = words.counted(results.value(size_choice), game.noun)
    has_intervals = results.value(VIEW) == INTERVALS
    count = results.value(COUNT)
    content = PageContent(None)
    if (shown := results.found_by(DistributionStudy)) and (count or not has_intervals):
        if results.odds is None:
            shown = shown.without_theory()
        sample = picked_sample(results, shown)
        if has_intervals:
            samples = landed(shown.present.samples, results.playing)
            content = intervals_content(
                samples, shown.measure, results.odds, results.value(LEVEL), results.value(METHOD)
            )
        else:
            content = dots_content(results, shown, sample, class_value(results, shown.measure))
        content = content._replace(sample=sample)
    if not count:
        note = f"Each sample of {size} becomes {'an interval' if has_intervals else 'a dot'}."
        content = content._replace(note=note, hint="Press +1 to take one.")

    controls = [
        results.picker(VIEW),
        results.rate_picker(results.measure),
        _size_picker(results, size_choice),
        *REPEATS.buttons(count),
        *(content.controls or ()),
    ]
    question = f"How much do samples of {size} differ?"
    if has_intervals and not isinstance(results.measure, Summary):
        if isinstance(results.measure, Rate):
            controls.append(results.picker(METHOD)._replace(in_footer=True))
        controls.append(_level_picker(results))
        question = f"How often does an interval from {size} catch the truth?"
    return content._replace(controls=controls, question=question)


def _size_picker(results: Results, choice: Choice[int]) -> Picker:
    """Return the field for n. A new n starts afresh, above a panel that keeps the samples of the old one."""
    picker = results.picker(choice)

    def resize(text: str) -> Change:
        changes = [Choose(SIZE, text)]
        if choice.read(text or choice.default) == results.value(choice):
            changes.append(Choose(EARLIER_SIZE, ""))
        elif results.value(COUNT):
            kept = [Choose(EARLIER_SIZE, picker.text), Choose(EARLIER_COUNT, results.text(COUNT))]
            changes = [Choose(COUNT, ""), *kept, *changes]
        return InOrder(changes)

    return picker._replace(on_pick=resize)


def _level_picker(results: Results) -> Picker:
    present = results.value(LEVEL)
    options = {f"{level * 100:g}": f"{level * 100:g}% level" for level in sorted({*_USUAL_LEVELS, present})}
    return Picker(replace(LEVEL, options=options), f"{present * 100:g}", in_footer=True)
