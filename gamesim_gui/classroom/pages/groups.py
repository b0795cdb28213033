"""The Class page's view with a dot for each group, under the exact distribution for such groups."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.measures import Measure, exact_value
from gamesim_gui.analysis.rates import Estimates, Rate
from gamesim_gui.analysis.sampling_distribution import Theory, lattice_of, theory_of
from gamesim_gui.analysis.stats import sample_spread
from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.classroom.pages.chosen_class import (
    CLASS_NAME,
    CLASS_TOPIC,
    CLASSES,
    ONE,
    SIDE_BY_SIDE,
    arrangement,
    why_no_results,
    work_on_show,
)
from gamesim_gui.classroom.pooling import Pooled, pool
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.engine.stopping import raise_if_stopped
from gamesim_gui.report.charts import Dots, Hue, Mark, Pile, Span, class_hue
from gamesim_gui.report.controls import Picker
from gamesim_gui.report.dot_columns import bulk, column_edges, exact_curve, span_of
from gamesim_gui.report.page import Headline, Page, PageContent, Shows
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import ANY_RATE, rate_choice
from gamesim_gui.report.tables import Column, Table, estimate_columns
from gamesim_gui.report.wording import caption_with_rules
from gamesim_gui.text import words

_QUESTION = "Why do our groups' results differ?"
_MOST_COLUMNS = 15
"""A limit for a class's few groups. In more columns they would not stack, and the curve would lie flat."""
_MOST_SCORES_APART = 31
"""The most scores that the axis may hold, for each to have a column of its own."""


class _Theories(NamedTuple):
    study: "_TheoryOfGroups"
    by_size: Mapping[int, Theory | None]


@dataclass(frozen=True)
class _TheoryOfGroups(Study[_Theories]):
    """A study of a measure's exact distribution, for groups of each of some sizes."""

    game: RatedModel
    rate: str
    sizes: frozenset[int]
    odds: Floats = field(compare=False)

    def run(self, options: StudyOptions, earlier: _Theories | None) -> Iterator[_Theories]:
        measure = self.game.measures.find(self.rate)
        by_size = {}
        for size in self.sizes:
            raise_if_stopped(options.stop)
            by_size[size] = theory_of(measure, self.odds, size, all_count=True)
        yield _Theories(self, by_size)


class _Groups(NamedTuple):
    pooled: Pooled
    measure: Measure
    values: Estimates | None


def groups_page(game: RatedModel) -> Page:
    choices = (rate_choice(game), CLASS_NAME, CLASSES)
    return Page("groups", "Groups", _content, choices, topic=CLASS_TOPIC, study=_study, shows=Shows.LESSON)


def _groups(results: Results) -> _Groups:
    """Return each group's value for the reader's measure or, if counts cannot give it, the usual one."""
    game = results.run.game
    measure = results.measure
    pooled = pool(game, work_on_show(results).values(), measure.stream)
    if not pooled.can_give(measure):
        measure = game.measures.guessed_rate(measure.stream)
    return _Groups(pooled, measure, pooled.group_values(measure, game.rules[0].cells))


def _study(results: Results) -> _TheoryOfGroups | None:
    _, measure, values = _groups(results)
    if results.odds is None or not (values and values.of.any()):
        return None
    sizes = frozenset(values.of[values.of > 0].tolist())
    return _TheoryOfGroups(results.run.game, measure.name, sizes, results.odds)


def _rate_picker(results: Results, groups: _Groups) -> Picker:
    """Return a menu of just those measures that the class's counts can give."""
    game = results.run.game
    picker = results.rate_picker(groups.measure)
    counted = {
        title: [name for name in names if groups.pooled.can_give(game.measures.find(name))]
        for title, names in picker.groups.items()
    }
    return picker._replace(groups={title: names for title, names in counted.items() if names})


def _content(results: Results) -> PageContent:
    groups = _groups(results)
    pooled, measure, values = groups
    controls = [_rate_picker(results, groups), results.picker(CLASS_NAME)]
    game = results.run.game
    whole = pooled.value(measure, game.rules[0].cells)
    if not (values and whole):
        return PageContent(
            None, note=why_no_results(results, pooled, measure.stream), controls=controls, question=_QUESTION
        )

    exact = exact_value(measure, results.odds)
    values = replace(values, exact=np.full(len(values.of), exact))
    sizes = Counter(values.of[values.of > 0].tolist())
    found = results.found_by(_TheoryOfGroups)
    known = found.by_size if found and found.study == _study(results) else {}
    theories = [(known.get(size), count) for size, count in sizes.items()]
    seen = values.seen
    lattice = lattice_of(measure, max(sizes))
    bulks = [end for theory, _ in theories if theory for end in bulk(theory.mean, theory.spread)]
    span = span_of(measure, [*seen.tolist(), *bulks], lattice.step)
    has_few_scores = span.width / lattice.step + 1 <= _MOST_SCORES_APART
    edges = column_edges(span, lattice, 0 if has_few_scores else span.width / _MOST_COLUMNS)
    curve = exact_curve(edges, lattice, theories)
    kinds, colours = _colours(results, measure)
    each = words.counted(max(sizes), game.noun)
    if len(sizes) > 1:
        each = f"{min(sizes):,} to {each}"
    names = pooled.groups.names
    everyone = "Whole class" if arrangement(results) == ONE else "All classes"
    chart = Dots(
        title=f"{measure.label}: {words.counted(len(seen), 'group')}, with {each}{' each' * (len(seen) > 1)}",
        x_title="One group's result",
        y_title="Groups",
        unit=values.unit,
        axis=Span.holding(edges),
        pile=Pile(edges, values.value, colours, [curve] if curve else []),
        kinds=kinds,
        marks=[Mark.of_class(f"{everyone}: {whole.write(whole.value[0])}", whole.value[0])],
        tip=lambda group: values.describe(group, names[group]),
    )
    left_out = [name for name, trials in zip(names, values.of.tolist(), strict=True) if not trials]
    note = f"No dot for {words.some(left_out)}, with no such {words.plural(game.noun)}." if left_out else ""
    if results.all_picks.get(ANY_RATE.key) and measure.name != results.measure.name:
        swap = f"The class's counts cannot give “{results.measure.label}”, so this is “{measure.label}”."
        note = words.sentences(swap, note)
    table = Table([Column("Group", names), *estimate_columns(values, isinstance(measure, Rate))])
    headline = _headline(values, theories)
    caption = caption_with_rules(game, f"the class's own {words.plural(game.noun)}")
    return PageContent(chart, table, note, controls, headline=headline, question=_QUESTION, caption=caption)


def _colours(results: Results, measure: Measure) -> tuple[dict[str, int], Array | int]:
    """Return the colour of each class, if they are side by side, and that of each group's dot."""
    if arrangement(results) != SIDE_BY_SIDE:
        return {}, Hue.ENTERED
    works = work_on_show(results)
    kinds = {name: class_hue(at) for at, name in enumerate(works)}
    groups = [len(pool(results.run.game, [work], measure.stream).groups.names) for work in works.values()]
    return kinds, np.repeat(list(kinds.values()), groups)


def _headline(values: Estimates, theories: list[tuple[Theory | None, int]]) -> Headline:
    """Set the spread of the groups' results beside the spread that luck alone gives groups of their sizes."""
    seen = values.seen
    if len(seen) < 2:
        return Headline("", "There is only one group so far.")
    spread = sample_spread(seen)

    def write(figure: float) -> str:
        return words.figure(figure, values.unit, spread or min(values.margin, 0.1))

    answer = f"Our groups got from {write(seen.min())} to {write(seen.max())}, with an SD of {write(spread)}."
    if not spread:
        answer = f"Every group got {write(seen[0])}."
    variances = [theory.spread**2 * count for theory, count in theories if theory]
    if len(variances) < len(theories):
        return Headline(answer)
    centre = write(values.exact[0])
    if not sum(variances):
        return Headline(answer, exact=f"In theory, every group gets {centre}.")
    by_luck = write(float(np.sqrt(sum(variances) / len(seen))))
    return Headline(
        answer, exact=f"In theory, luck alone scatters them around {centre} with an SD of {by_luck}."
    )
