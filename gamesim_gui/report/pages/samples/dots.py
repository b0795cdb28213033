"""Samples are shown as a sampling distribution: a dot for each, under the exact distribution."""

from collections.abc import Callable

import numpy as np

from gamesim_gui.analysis.measures import Mean, Measure, Summary, exact_value, unit_of
from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.analysis.sampling_distribution import Theory, lattice_of
from gamesim_gui.analysis.stats import USUAL_LEVEL
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.change import Change, Choose, InOrder, OpenTrials
from gamesim_gui.report.charts import Dots, Hue, Line, Mark
from gamesim_gui.report.dot_columns import Span, bounds_of, even_edges, expected_dots, fenced, span_of
from gamesim_gui.report.one_sample import ShownSample
from gamesim_gui.report.page import Headline, PageContent
from gamesim_gui.report.pages.samples.choices import SHOWN
from gamesim_gui.report.pages.samples.intervals import samples_table, title_of
from gamesim_gui.report.pages.samples.picked import insets, is_in_play, landed
from gamesim_gui.report.pages.samples.study import Distributions
from gamesim_gui.report.pages.samples.tail import Tail
from gamesim_gui.report.results import Results
from gamesim_gui.report.tails import PossibleValues, distinct_text
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences

_FEWEST_FOR_A_CURVE = 20
"""The fewest dots under an exact curve. Over fewer, it would lie almost flat along the axis."""


def dots_content(
    results: Results, shown: Distributions, sample: ShownSample, own: Estimates | None
) -> PageContent:
    """Return a dot plot of the samples, with a tail picked out and the class's `own` result marked."""
    measure = shown.measure
    size = shown.present.size
    theory = shown.present.theory
    samples = landed(shown.present.samples, results.playing)
    values = shown.present.samples.intervals(measure, results.odds, USUAL_LEVEL)
    seen = samples.values(measure).seen
    before = shown.earlier.samples.values(measure).seen if shown.earlier else np.empty(0)
    marks = _marks(results, measure, own, size)

    lattice = lattice_of(measure, size)
    both = [each for each in (shown.present, shown.earlier) if each]
    drawn = [*(mark.value for mark in marks), *values.seen.tolist(), *before.tolist()]
    span = span_of(measure, drawn, [each.theory for each in both if each.theory], lattice.step)
    even = even_edges(span, lattice)
    tail = Tail(
        results,
        PossibleValues(seen, theory and theory.distribution, lattice, unit_of(measure)),
        bounds_of(measure),
        centre=theory.mean if theory else float(seen.sum()) / max(1, len(seen)),
        edges=even,
        class_value=float(own.value[0]) if own and own.of[0] == size else None,
    )
    edges, fences = fenced(even, lattice, tail.cuts, seen)

    def bring_back(dot: int) -> Change:
        trials = samples.study.trials_of(dot + 1)
        return InOrder(
            [Choose(SHOWN, str(dot + 1)), OpenTrials(measure.stream, trials, f"Sample {dot + 1:,}")]
        )

    playing = results.playing if is_in_play(shown.present.samples, results.playing) else None
    chart = Dots(
        title=title_of(shown.present.samples, measure),
        x_title=_x_title(measure, results.run.game.noun),
        y_title="Samples",
        unit=values.unit,
        edges=edges,
        values=values.value,
        fences=fences,
        expected=expected_dots(edges, [(theory, len(seen))]) if len(seen) >= _FEWEST_FOR_A_CURVE else None,
        outline=shown.earlier and _outline(before, shown.earlier.size, measure, span, edges),
        marks=marks,
        insets=insets(results, shown, sample),
        picked=sample.number - 1,
        fallen=playing.fallen if playing else 1,
        tip=lambda dot: f"{values.describe(dot, f'Sample {dot + 1:,}')}\nClick to bring it back.",
        click=bring_back,
        drag=(lambda _, x: tail.drag_to(x)) if fences else None,
        nudge=tail.nudge if fences else None,
        handle_click=tail.typing,
    )
    noun = results.run.game.noun
    left_out = len(samples.counts) - len(seen)
    note = sentences(
        tail.words,
        f"{words.counted(left_out, 'sample')} had no such {words.plural(noun)}." if left_out else "",
    )
    headline = _headline(shown, seen, before)
    if isinstance(measure, Summary) and results.odds is not None:
        exact = words.figure(exact_value(measure, results.odds), values.unit)
        headline = headline._replace(exact=f"In theory it is {exact}. On average, a sample overstates it.")
    return PageContent(chart, samples_table(measure, values), note, [tail.picker], headline=headline)


def _x_title(measure: Measure, noun: str) -> str:
    if isinstance(measure, Summary):
        return f"{measure.label} of a sample"
    if isinstance(measure, Mean):
        return "Sample mean x̄"
    return f"Share of {'all' if measure.given is None else 'such'} {words.plural(noun)} in one sample"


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


def _outline(before: Floats, size: int, measure: Measure, span: Span, columns: Floats) -> Line:
    """Return the outline of the earlier size's dots, with the area that they would have in these columns."""
    edges = np.unique(even_edges(span, lattice_of(measure, size)).clip(columns[0], columns[-1]))
    counts = np.histogram(before, edges)[0]
    heights = counts * (columns[1] - columns[0]) / np.diff(edges)
    name = f"n = {size:,}{'' if np.allclose(heights, counts) else ', at equal area'}"
    corners = np.concatenate([[0], heights.repeat(2), [0]])
    return Line(name, edges.repeat(2), corners, colour=Hue.EARLIER)


def _writer(measure: Measure, spread: float, size: int) -> Callable[[float], str]:
    """Return a function that writes figures to the place of a spread's second or third digit."""
    unit = unit_of(measure)
    margin = (spread or lattice_of(measure, size).step) / (8 if unit == "share" else 20)
    return lambda figure: words.figure(figure, unit, margin)


def _headline(shown: Distributions, seen: Floats, before: Floats) -> Headline:
    """Give the dots' mean and SD beside theory's or, after a change of n, the SD at both sizes."""
    measure = shown.measure
    size = shown.present.size
    theory = shown.present.theory
    if len(seen) < 2:
        return Headline("")
    spread = float(seen.std(ddof=1))
    write = _writer(measure, theory.spread if theory else spread, size)
    earlier = shown.earlier
    if earlier and len(before) > 1:
        answer = (
            f"The SD was {write(float(before.std(ddof=1)))} at n = {earlier.size:,},"
            f" and is {write(spread)} at n = {size:,}."
        )
        return Headline(answer, exact=_both_in_theory(earlier.theory, theory, write))
    answer = f"Samples of {size:,} averaged {write(float(seen.mean()))}, with an SD of {write(spread)}."
    return Headline(
        answer, exact=f"In theory: mean {write(theory.mean)}, SD {write(theory.spread)}." if theory else ""
    )


def _both_in_theory(earlier: Theory | None, present: Theory | None, write: Callable[[float], str]) -> str:
    if not (earlier and present):
        return ""
    return (
        f"In theory the SDs are {write(earlier.spread)} and {write(present.spread)},"
        f" and both means are {write(present.mean)}."
    )
