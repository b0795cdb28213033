"""The Dots view of Samples: the population, one sample and the means, one above the other."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from gamesim_gui.analysis.distributions import Distribution
from gamesim_gui.analysis.measures import Mean, Measure, Summary, exact_value, unit_of
from gamesim_gui.analysis.rates import Estimates, Rate
from gamesim_gui.analysis.sampling_distribution import lattice_of
from gamesim_gui.analysis.stats import USUAL_LEVEL, sample_spread, skewness
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.change import Change, Choose, InOrder, OpenTrials
from gamesim_gui.report.charts import Dots, Heading, Hue, Mark, Pile, Span
from gamesim_gui.report.dot_columns import bulk, column_edges, exact_curve, normal_curve, span_of
from gamesim_gui.report.one_sample import ShownSample
from gamesim_gui.report.page import Headline, PageContent
from gamesim_gui.report.pages.samples.choices import SHOWN
from gamesim_gui.report.pages.samples.intervals import samples_table, title_of
from gamesim_gui.report.pages.samples.picked import is_in_play, landed
from gamesim_gui.report.pages.samples.strips import population_strip, sample_strip, span_of_trials
from gamesim_gui.report.pages.samples.study import Distributions, SamplingDistribution
from gamesim_gui.report.pages.samples.tail import Tail
from gamesim_gui.report.results import Results
from gamesim_gui.report.tails import distinct_text
from gamesim_gui.text import words

_FEWEST_FOR_A_CURVE = 100
"""The fewest dots under a curve. Over fewer, it would lie almost flat along the axis."""
_LEAST_SHARE_OF_THE_AXIS = 1 / 6
"""Means that would fill less of the population's axis are too narrow to read, and get their own."""


def dots_content(
    results: Results, shown: Distributions, sample: ShownSample | None, own: Estimates | None
) -> PageContent:
    """Return the stacked panels, with any tail picked out and the class's `own` result marked."""
    measure, present, earlier = shown
    samples = landed(present.samples, results.playing)
    values = present.samples.intervals(measure, results.odds, USUAL_LEVEL)
    seen = samples.values(measure).seen
    before = earlier.samples.values(measure).seen if earlier else np.empty(0)
    marks = _marks(results, measure, own, present.size)
    pile = _pile(measure, present, values.value, seen, Hue.SIMULATED)
    earlier_pile = earlier and _pile(measure, earlier, before, before, Hue.EARLIER)
    axis = Span.holding(
        pile.edges, earlier_pile.edges if earlier_pile else (), [mark.value for mark in marks]
    )

    def bring_back(dot: int) -> Change:
        trials = samples.study.trials_of(dot + 1)
        return InOrder(
            [Choose(SHOWN, str(dot + 1)), OpenTrials(measure.stream, trials, f"Sample {dot + 1:,}")]
        )

    playing = results.playing if is_in_play(present.samples, results.playing) else None
    chart = Dots(
        title=title_of(present.samples, measure),
        unit=values.unit,
        axis=axis,
        pile=pile,
        earlier=earlier_pile,
        marks=marks,
        picked=sample.number - 1 if sample else None,
        fallen=playing.fallen if playing else 1,
        tip=lambda dot: f"{values.describe(dot, f'Sample {dot + 1:,}')}\nClick to bring it back.",
        click=bring_back,
        hidden=frozenset([Distribution.name]),
    )
    if not isinstance(measure, Summary):  # a summary is no mean of single trials, so it has no population
        strips = (population_strip(results, measure), sample_strip(results, measure, sample))
        wide = Span.holding(span_of_trials(results, measure, present.samples, sample), axis)
        is_zoomed = bool(present.spread) and axis.width < wide.width * _LEAST_SHARE_OF_THE_AXIS
        chart = replace(chart, strips=strips, axis=axis if is_zoomed else wide, strips_axis=wide)
    if not (len(seen) or len(before)):
        return PageContent(chart, note=_left_out(results, len(samples.counts)), is_blank=not sample)

    centre = present.theory.mean if present.theory else float(np.append(seen, before).mean())
    tail = Tail(results, measure, lattice_of(measure, present.size), centre, chart.axis)
    chart = replace(chart, cuts=tail.cuts, drag=lambda _, x: tail.drag_to(x))
    headline = _headline(results, shown, seen, before)
    if tail.cuts and len(seen):
        of_tail = tail.headline(seen, present.theory and present.theory.distribution, _noun(measure))
        headline = of_tail._replace(detail=words.sentences(*headline))
    return PageContent(
        chart,
        samples_table(measure, values),
        _left_out(results, len(samples.counts) - len(seen)),
        tail.pickers,
        headline=headline,
        hint="" if tail.cuts else "Drag across the chart for a tail.",
    )


def _left_out(results: Results, samples: int) -> str:
    trials = words.plural(results.run.game.noun)
    return f"{words.counted(samples, 'sample')} had no such {trials}." if samples else ""


def _noun(measure: Measure) -> str:
    """Return the word for what one sample gives."""
    if isinstance(measure, Summary):
        return "result"
    return "mean" if isinstance(measure, Mean) else "share"


def _pile(measure: Measure, shown: SamplingDistribution, values: Floats, seen: Floats, hue: Hue) -> Pile:
    """Return the panel for the `values` of one size. Its figures and curves are of those already `seen`."""
    theory = shown.theory
    lattice = lattice_of(measure, shown.size)
    drawn: Sequence[float] = values[np.isfinite(values)].tolist()
    if theory or drawn:
        drawn = [*drawn, *bulk(theory.mean if theory else float(np.mean(drawn)), shown.spread)]
    edges = column_edges(span_of(measure, drawn, lattice.step), lattice, shown.column_width)
    curves = []
    if theory and theory.spread:
        # The legend has the curves from the start, so that they can be switched off before they show.
        dots = len(seen) if len(seen) >= _FEWEST_FOR_A_CURVE else 0
        normal = normal_curve(edges, theory, dots)
        exact = exact_curve(edges, lattice, [(theory, dots)])
        curves = (
            [replace(exact, colour=Hue.THEORY), normal] if exact and exact.name != normal.name else [normal]
        )
    return Pile(edges, values, hue, curves, _heading(measure, shown, seen))


def _heading(measure: Measure, shown: SamplingDistribution, seen: Floats) -> Heading:
    title = f"{words.counted(len(seen), _noun(measure))}, n = {shown.size:,}"
    if len(seen) < 2:
        return Heading(title if len(seen) else title.removeprefix("0 ").capitalize())
    write = _writer(measure, shown)
    mean, spread = float(seen.mean()), sample_spread(seen)
    figures = f"mean {write(mean)}, SD {write(spread)}"
    if shown.theory:
        figures += f" ({_formula(measure)} {write(shown.theory.spread)})"
    if isinstance(measure, Mean) and spread:
        figures += f", skew {skewness(seen, np.full(len(seen), 1 / len(seen))):z.2f}"
    return Heading(title, figures, mean, spread)


def _formula(measure: Measure) -> str:
    """Return the words that lead to the theory's SD. A share among only some trials has no short formula."""
    if isinstance(measure, Rate):
        return "√(p(1 − p)/n) =" if measure.given is None else "in theory"
    return "σ/√n ="


def _marks(results: Results, measure: Measure, own: Estimates | None, size: int) -> list[Mark]:
    """Return upright lines at the class's `own` result, and at a summary's exact value."""
    marks = []
    if isinstance(measure, Summary) and results.odds is not None:
        marks.append(Mark("Exact value", exact_value(measure, results.odds)))
    if own:
        other_size = "" if own.of[0] == size else f" of {words.counted(own.of[0], results.run.game.noun)}"
        figure = distinct_text(own.value[0], lattice_of(measure, own.of[0]).step, own.unit)
        marks.append(Mark.of_class(f"Class: {figure}{other_size}", own.value[0]))
    return marks


def _writer(measure: Measure, shown: SamplingDistribution) -> Callable[[float], str]:
    """Return a function that writes figures to the place of the second or third digit of the samples' SD."""
    unit = unit_of(measure)
    margin = (shown.spread or lattice_of(measure, shown.size).step) / (8 if unit == "share" else 20)
    return lambda figure: words.figure(figure, unit, margin)


def _headline(results: Results, shown: Distributions, seen: Floats, before: Floats) -> Headline:
    """Give the dots' SD beside theory's, at both sizes after a change of n."""
    measure, present, earlier = shown
    if len(seen) < 2:
        return Headline("")
    write = _writer(measure, present)
    dots = words.plural(_noun(measure))
    spread = write(sample_spread(seen))
    answer = f"The {dots} of samples of {present.size:,} have an SD of {spread}."
    exact = ""
    if theory := present.theory:
        exact = f"In theory the SD is {write(theory.spread)}, around a mean of {write(theory.mean)}."
    if earlier and len(before) > 1:
        write_earlier = _writer(measure, earlier)
        answer = (
            f"The SD of the {dots} is {write_earlier(sample_spread(before))} at n = {earlier.size:,},"
            f" and {spread} at n = {present.size:,}."
        )
        if theory and earlier.theory:
            exact = (
                f"In theory the SDs are {write_earlier(earlier.theory.spread)} and {write(theory.spread)},"
                f" around the same mean of {write(theory.mean)}."
            )
    if isinstance(measure, Summary) and results.odds is not None:
        truth = words.figure(exact_value(measure, results.odds), unit_of(measure))
        exact = f"In theory {measure.label.lower()} is {truth}. On average, a sample gives at least that."
    return Headline(answer, exact=exact)
