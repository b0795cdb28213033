"""The Class page: the class's guess, and its own results beside the simulated and the exact ones."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from gamesim_gui.analysis.pooling import Pooled, pool
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rates
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.report.page import Choice, Page, PageContent, Results, stream_choice
from gamesim_gui.report.pages.class_grid import class_grid
from gamesim_gui.report.pages.guess import guess_content
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences

CLASS_VIEW = Choice(
    "class-view", "View", {"guess": "Guess", "results": "Our results"}, "guess", as_buttons=True
)
_INVITATION = "Type or paste a row for each student or group."


def class_page(game: RatedModel) -> Page:
    streams = (stream_choice(game),) if game.stream_noun else ()
    return Page("class", "Class", partial(_content, streams), (CLASS_VIEW, *streams), of_lesson=True)


def _content(streams: Sequence[Choice], results: Results) -> PageContent:
    view = results.shown(CLASS_VIEW._replace(default="results") if results.run.lesson.rows else CLASS_VIEW)
    if view.default == "guess":
        return guess_content(results)._replace(controls=[view])
    return _pooled_content(results)._replace(controls=[view, *map(results.shown, streams)])


def _pooled_content(results: Results) -> PageContent:
    game, stream = results.run.game, results.stream
    pooled = pool(game, results.run.lesson.rows, stream)
    ours, simulated = pooled.estimates(results.odds), results.read(Rates(pooled.rates.values()))
    begun = results.run.trials[stream] > 0
    # The exact odds wait for the simulation, so that the class sees its own results first.
    series = [replace(Series.of("Class", ours), colour=5, rates=(), exact=ours.exact * np.nan)]
    series += [replace(Series.of("Simulated", simulated), colour=0)] if begun else []
    trials = int(pooled.of.sum() if pooled.each_has_trials else pooled.of[0])
    source = f" from {game.stream_noun} {game.stream_names[stream]}" if len(game.rules) > 1 else ""
    chart = Bars(
        title=f"The class's {words.counted(trials, game.noun)}{source}"
        if trials
        else f"The class's results{source}",
        subtitle=" ".join(pooled.problems[:2])
        or (_tally(pooled) if trials else sentences(_INVITATION, game.class_advice)),
        x_title=game.outcome_noun.capitalize(),
        y_title=f"Share of {words.plural(game.noun)}{' won' * pooled.each_has_trials}",
        labels=list(pooled.rates),
        series=series,
    )
    grid, table = class_grid(game, results.run.lesson, stream)
    verdict = pooled.fit(results.odds).words if trials and results.odds is not None else ""
    return PageContent(chart, table, verdict, grid=grid)


def _tally(pooled: Pooled) -> str:
    if not pooled.each_has_trials:
        return ""
    counts = zip(pooled.rates, pooled.hits.tolist(), pooled.of.tolist(), strict=True)
    return "; ".join(f"{name}: {hits:,} of {of:,}" for name, hits, of in counts) + "."
