"""The Repeat page: runs of one size, added a few at a time."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from gamesim_gui.analysis.measures import Measure, Values
from gamesim_gui.analysis.pooling import pool
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.repeat import MAX_REPEATS, Repeats, no_repeats, repeated
from gamesim_gui.analysis.sampling_distribution import SamplingDistribution, sampling_distribution
from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.report.change import Change
from gamesim_gui.report.page import (
    Choice,
    Command,
    Page,
    PageContent,
    Results,
    Study,
    rate_choice,
    short_listed,
)
from gamesim_gui.report.pages.class_choice import shown_work
from gamesim_gui.report.pages.dots import dots_content
from gamesim_gui.report.pages.intervals import intervals_content
from gamesim_gui.text import words
from gamesim_gui.text.typed import MAX_TRIALS, read_count, read_number

_VIEW = Choice("repeat-view", "View", {"dots": "Dots", "intervals": "Intervals"}, "dots")
_SIZE = Choice(
    "size", "n =", default="100", read=partial(read_count, most=MAX_TRIALS // MAX_REPEATS, least=1)
)
_RUNS = Choice("runs", "Runs", default="0", read=partial(read_count, most=MAX_REPEATS))
_TAIL = Choice("tail", "Tail", read=read_number)


class _Found(NamedTuple):
    game: RatedModel
    repeats: Repeats
    measure: Measure
    distribution: SamplingDistribution | None


def repeat_page(game: RatedModel) -> Page:
    rate = rate_choice(game)
    choices = (rate, _SIZE, _RUNS, _VIEW, _TAIL)
    return Page(
        "repeat", "Repeat", partial(_content, rate), choices, study=partial(_study, rate), of_lesson=True
    )


def _class_value(results: Results, measure: Measure) -> Values | None:
    game = results.run.game
    return pool(game, shown_work(results).values(), measure.stream).value(measure, game.rules[0].cells)


def _size(results: Results, measure: Measure) -> Choice:
    """By default that of the class's own result, so that the two can be compared."""
    own = _class_value(results, measure)
    usable = own and own.of[0] <= MAX_TRIALS // MAX_REPEATS
    return results.shown(_SIZE._replace(default=f"{own.of[0]:,}") if own and usable else _SIZE)


def _study(rate: Choice, results: Results) -> Study | None:
    game, seed, odds = results.run.game, results.run.seed, results.odds
    measure, runs = game.measure(results.chosen(rate)), results.typed(_RUNS)
    if not runs:
        return None
    size = results.typed(_size(results, measure))
    # The other streams are played only to say how often a run finds the best.
    streams = tuple(range(len(game.rules))) if results.chosen(_VIEW) == "intervals" else (measure.stream,)

    def run(options: StudyOptions, last: _Found | None) -> Iterator[_Found]:
        repeats = no_repeats(game, seed, size, streams)
        if last and last.game is game and last.repeats[:3] == repeats[:3]:
            repeats = last.repeats
        distribution = None if odds is None else sampling_distribution(measure, odds, size)
        yield _Found(game, repeated(game, repeats, runs, options), measure, distribution)

    return Study((game, seed, size, streams, runs, measure.name, odds is None), run)


def _content(rate: Choice, results: Results) -> PageContent:
    measure, runs = results.run.game.measure(results.chosen(rate)), results.typed(_RUNS)
    adders = [
        Command(
            f"+{more:,}",
            f"Add {words.counted(more, 'run')}",
            Change(choices={"runs": str(min(runs + more, MAX_REPEATS))}),
            runs < MAX_REPEATS,
        )
        for more in (1, 10, 1000)
    ]
    clear = Command("Clear", "Take the dots away", Change(choices={"runs": "0", "tail": ""}), runs > 0)
    controls: list[Choice | Command] = [
        short_listed(rate, results),
        results.shown(_VIEW),
        _size(results, measure),
        *adders,
        clear,
    ]
    found: _Found | None = results.studied
    if not found:
        size = words.counted(results.typed(_size(results, measure)), results.run.game.noun)
        note = "" if runs else f"How much do runs of {size} differ? Add some: each becomes one dot."
        return PageContent(None, note=note, controls=controls)
    if results.chosen(_VIEW) == "intervals":
        content = intervals_content(found.game, found.repeats, found.measure, results.odds)
    else:
        exact, own = (
            None if results.odds is None else found.distribution,
            _class_value(results, found.measure),
        )
        content = dots_content(
            found.game, found.repeats, found.measure, exact, results.odds, own, results.typed(_TAIL)
        )
    return content._replace(controls=controls)
