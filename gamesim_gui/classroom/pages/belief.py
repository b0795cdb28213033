"""The Class page's test of the belief that nothing but luck lies behind the class's result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.distributions import ROUNDING
from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.measures import Measure, Summary
from gamesim_gui.analysis.rates import Estimates, Rate
from gamesim_gui.analysis.samples import SampleStudy
from gamesim_gui.analysis.sampling_distribution import Theory, lattice_of, theory_of_share
from gamesim_gui.analysis.stats import LEVEL, SOME_EVIDENCE
from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.analysis.unevenness import theory_of_unevenness, trials_to_move
from gamesim_gui.classroom.pages.chosen_class import (
    CLASS_NAME,
    CLASS_TOPIC,
    CLASSES,
    why_no_results,
    work_on_show,
)
from gamesim_gui.classroom.pooling import Pooled, pool
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.rules.chances import Chances, Evenly
from gamesim_gui.engine.rules.phases import ALL, Ending, Phase, Rules
from gamesim_gui.engine.settings import Settings
from gamesim_gui.report.charts import Dots, Hue, Mark, Pile, Span
from gamesim_gui.report.dot_columns import bulk, column_edges, column_width, exact_curve, span_of
from gamesim_gui.report.page import Headline, Page, PageContent, Shows
from gamesim_gui.report.repeats import Repeats, count_choice
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import stream_choice
from gamesim_gui.report.tables import Column, Table, estimate_columns
from gamesim_gui.report.tails import Cut, distinct_text
from gamesim_gui.report.wording import Belief, WordedModel
from gamesim_gui.text import words

_PAGE = "belief"
_REPEATS = Repeats(count_choice(_PAGE), "simulated class", without_buttons=1000)
_FEWEST_FOR_A_VERDICT = 100
LARGEST_CLASS = 100_000
"""The most trials that a class may have played, for its belief to be simulated."""
_SMALLEST_P_VALUE = 1e-6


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
    count: int

    def run(self, options: StudyOptions, earlier: Believed | None) -> Iterator[Believed]:
        lottery = _Lottery(self.lots)
        measure: Measure
        if self.winning_lots is None:
            measure = Summary("unevenness", "Unevenness", lottery.measures.listed, trials_to_move)
            theory = theory_of_unevenness(self.lots, self.size)
        else:
            measure = Rate("wins", "Wins", range(self.winning_lots))
            theory = theory_of_share(self.winning_lots / self.lots, self.size)
        (classes,) = SampleStudy(lottery, self.seed, self.size, self.count).run(options, None)
        yield Believed(self, measure, classes.values(measure), theory)


class _ClassResult(NamedTuple):
    """The class's figure that the belief is tested by, as a total out of its trials."""

    total: float
    trials: int


def belief_page(game: WordedModel) -> Page:
    streams = (stream_choice(game),) if game.stream_noun else ()
    return Page(
        _PAGE,
        "Test",
        _content,
        (*streams, CLASS_NAME, CLASSES, _REPEATS.choice),
        topic=CLASS_TOPIC,
        applies=len(game.measures.class_rates(0)) > 1,
        study=_study,
        shows=Shows.LESSON,
        repeats=_REPEATS,
    )


def _pooled(results: Results) -> Pooled:
    return pool(results.run.game, work_on_show(results).values(), results.stream)


def _class_result(game: WordedModel, pooled: Pooled) -> _ClassResult:
    if even := game.measures.even_chance:
        at = list(pooled.rates).index(even.outcome)
        return _ClassResult(int(pooled.hits[at]), int(pooled.of[at]))
    return _ClassResult(float(trials_to_move(pooled.hits)), pooled.trials)


def _study(results: Results) -> BeliefStudy | None:
    game = results.run.game
    pooled = _pooled(results)
    trials = _class_result(game, pooled).trials
    if pooled.in_doubt or not 0 < trials <= LARGEST_CLASS:
        return None
    even = game.measures.even_chance
    lots, winning_lots = (even.lots, even.winning_lots) if even else (len(pooled.rates), None)
    return BeliefStudy(lots, winning_lots, trials, results.run.seed, results.value(_REPEATS.choice))


def _belief(game: WordedModel) -> Belief:
    noun = game.wording.outcome_noun
    return game.wording.belief or Belief(
        f"every {noun} were equally likely", f"some {words.plural(noun)} are likelier than others"
    )


def _content(results: Results) -> PageContent:
    game = results.run.game
    pooled = _pooled(results)
    ours = _class_result(game, pooled)
    feat = "do as well as ours" if game.measures.even_chance else "get results as uneven as ours"
    question = f"If {_belief(game).supposing}, how often would a class {feat}?"
    streams = [results.picker(stream_choice(game))] if game.stream_noun else []
    content = PageContent(None, controls=[*streams, results.picker(CLASS_NAME)], question=question)
    if pooled.in_doubt or not ours.trials:
        return content._replace(note=why_no_results(results, pooled, results.stream))
    if ours.trials > LARGEST_CLASS:
        most = words.counted(LARGEST_CLASS, game.noun)
        return content._replace(
            note=f"This test simulates classes of up to {most}, and ours has {ours.trials:,}."
        )
    count = results.value(_REPEATS.choice)
    controls = [*(content.controls or ()), *_REPEATS.buttons(count)]
    believed = results.found_by(BeliefStudy)
    # The classes so far stay on show while more are simulated.
    if not believed or replace(believed.study, count=count) != _study(results):
        return content._replace(note="Simulating…", controls=controls)
    return _tested(results, believed, ours)._replace(controls=controls, question=question)


def _tested(results: Results, believed: Believed, ours: _ClassResult) -> PageContent:
    """Return the simulated classes as dots, with the real one's tail picked out, and the conclusion."""
    game = results.run.game
    study, measure, values, theory = believed
    assert theory.distribution
    lattice = lattice_of(measure, study.size)
    value = ours.total / ours.trials
    cut = Cut(value, True, distinct_text(value, lattice.step, "share"), lattice.step * ROUNDING)
    span = span_of(measure, [value, *values.value.tolist(), *bulk(theory.mean, theory.spread)], lattice.step)
    each = max(1, round(column_width(theory.spread, None, lattice) / lattice.step))
    # A column starts at our value, so that none is partly in the tail.
    from_ours = lattice._replace(origin=value + each // 2 * lattice.step)
    edges = column_edges(span, from_ours, each * lattice.step)
    classes = study.count
    has_enough = classes >= _FEWEST_FOR_A_VERDICT
    curve = exact_curve(edges, lattice, [(theory, classes)]) if has_enough and not results.hidden else None

    trials = words.counted(study.size, game.noun)
    if even := game.measures.even_chance:
        rate = game.measures.class_rates(0)[even.outcome]
        x_title = rate.label
        chance = words.fraction_or_percent(even.winning_lots / even.lots)
        tested = words.counted(study.size, f"{even.outcome} {game.noun}")
        feat = f"reached our {words.counted(int(ours.total), 'win')} in {tested}"
        note = f"The test uses only our {tested}. In each simulated game, the chance of a win is {chance}."
    else:
        x_title = "Unfairness" if game.wording.fairness else "Unevenness"
        feat = f"reached our {x_title.lower()} of {cut.text}"
        note = (
            f"{x_title} is the share of {words.plural(game.noun)} that would have to end differently"
            " to make all the counts equal."
        )
    chart = Dots(
        title=f"If {_belief(game).supposing}: {words.counted(classes, 'class')} of {trials}",
        x_title=f"{x_title}, in one class",
        y_title="Simulated classes",
        axis=Span.holding(edges),
        pile=Pile(edges, values.value, Hue.SIMULATED, [curve] if curve else []),
        cuts=[cut],
        marks=[Mark.of_class(f"Our class: {cut.text}", value)],
        picked=None if has_enough else classes - 1,
        tip=lambda dot: values.describe(dot, f"Simulated class {dot + 1:,}"),
    )
    if not classes:
        return PageContent(chart, note=note, hint="Press +1 to simulate a class.", is_blank=True)
    as_far = int(cut.holds(values.value).sum())
    found = f"{as_far:,} of {words.counted(classes, _REPEATS.noun)} {feat}"
    headline = Headline(f"{found}.", f"A verdict comes after {_FEWEST_FOR_A_VERDICT} simulated classes.")
    if has_enough:
        p_value = float(np.clip(cut.chance(theory.distribution), 0, 1))
        as_low = cut._replace(is_upper=False).chance(theory.distribution)
        places = words.decimals_for(1.001 / classes)
        simulated = f"p {'=' if as_far else '<'} {max(1, as_far) / classes:.{places}f}"
        headline = Headline(
            _conclusion(game, p_value, as_low),
            f"{found} ({simulated}).",
            f"In theory, {_p_value_text(p_value)}{' (one-sided)' if even else ''}.",
        )
    table = Table([Column("Simulated class", range(1, classes + 1)), *estimate_columns(values, bool(even))])
    return PageContent(chart, table, note, headline=headline, leads_with_detail=True)


def _conclusion(game: WordedModel, p_value: float, as_low: float) -> str:
    """Word the verdict, given the chances that luck does at least as well as the class, and as badly."""
    otherwise = _belief(game).otherwise
    if game.measures.even_chance and as_low < LEVEL:
        return f"We have not shown that {otherwise}. In fact, luck would hardly ever do this badly."
    feat = "do this well" if game.measures.even_chance else "be this uneven"
    if p_value < LEVEL:
        return f"Luck would hardly ever {feat}, so {otherwise}."
    if p_value < SOME_EVIDENCE:
        return f"Luck would seldom {feat}, which is some evidence that {otherwise}."
    return f"Luck could match our result, so we have not shown that {otherwise}."


def _p_value_text(p_value: float) -> str:
    if p_value < _SMALLEST_P_VALUE:
        return f"p < {_SMALLEST_P_VALUE:f}"
    return f"p = {p_value:.{max(3, words.decimals_for(p_value) + 1)}f}"
