"""Pages that every game has: how a rate settles, and whether the run fits the exact odds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from gamesim_gui.engine import words
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.charts import Line, Lines
from gamesim_gui.engine.fit import Fit, Sample, fit_partitions
from gamesim_gui.engine.rates import Rate, Rates
from gamesim_gui.engine.report import Choice, Column, Page, Results, Sheet, Table
from gamesim_gui.engine.stats import binomial_band, ratio, wilson
from gamesim_gui.engine.tally import Run

if TYPE_CHECKING:
    from gamesim_gui.engine.game import Game

NEEDS_EXACT = "This page needs the exact odds, which are hidden or not known."
_SPAN = Choice("span", "Span", {"all": "Whole run", "end": "The end"}, "all")
_END_RATIO = 300
"""The end of a run starts at its size divided by this."""


def rate_choice(game: Game[Any]) -> Choice:
    return Choice("rate", "Rate", {name: rate.label for name, rate in game.rates.items()})


def evidence_pages(game: Game[Any]) -> list[Page]:
    choice = rate_choice(game)
    return [
        Page(
            "convergence",
            "Convergence",
            lambda r: _convergence(r, game.rates[r.chosen(choice)]),
            (choice, _SPAN),
        ),
        Page("fit", "Goodness of fit", _fit_sheet),
    ]


def fit_run(run: Run, odds: Floats) -> Fit:
    """Tests the finest outcomes of every stream that has trials."""
    game = run.game
    finest = game.rules[0].measures[0]
    samples = []
    for stream, trials in enumerate(run.trials):
        if trials or not run.total:
            prefix = f"{game.stream_names[stream]}>" if game.stream_noun else ""
            names = [prefix + name for name in game.cell_names[:finest]]
            samples.append(
                Sample(names, run.counts[stream, :finest], np.full(finest, trials), odds[stream, :finest])
            )
    return fit_partitions(samples)


def _fit_sheet(results: Results) -> Sheet:
    if results.odds is None:
        return Sheet(None, note=NEEDS_EXACT)
    sheet = fit_run(results.run, results.odds).sheet(rows=10)
    # A verdict that is watched as it moves will sooner or later dip below any level.
    return sheet if results.settled else sheet._replace(note="The verdict comes when the run stops.")


def _convergence(results: Results, rate: Rate) -> Sheet:
    track, noun = results.run.tracks[rate.stream], results.run.game.noun
    tallies = [tally for tally in track.history if tally.trials < track.tally.trials] + [track.tally]
    counts = np.stack([tally.counts for tally in tallies])
    trials = np.array([tally.trials for tally in tallies])
    hits = counts[:, list(rate.hits)].sum(axis=1)
    of = trials if rate.given is None else counts[:, list(rate.given)].sum(axis=1)
    shown = (of > 0) & (trials >= (trials[-1] / _END_RATIO if results.chosen(_SPAN) == "end" else 0))
    trials, hits, of = trials[shown], hits[shown], of[shown]
    if not len(of):
        return Sheet(None, note=f"{rate.label}: no {'such ' * (rate.given is not None)}{noun}s yet.")

    x, share, (low, high) = trials.astype(np.float64), ratio(hits, of), wilson(hits, of)
    exact = float(Rates([rate]).exact(results.odds)[0])
    if np.isnan(exact):
        lines = [Line("95% interval", x, share, "band", low=low, high=high)]
        note = "The band is the estimate's own 95% interval at each count."
    else:
        floor, ceiling = binomial_band(exact, of)
        lines = [
            Line("Where at least 95% of runs fall", x, share, "band", low=floor, high=ceiling),
            Line(f"Exact: {words.exact_percent(exact)}", x, np.full(len(x), exact), "dashed"),
        ]
        note = "At any one size, at least 95% of runs lie in the band."
    chart = Lines(
        title=f"{rate.label}, as the run grows",
        x_title=f"{noun.capitalize()}s (log scale)",
        y_title="Estimate",
        lines=[*lines, Line("Simulated", x, share, "solid" if len(x) > 1 else "dots", 0)],
        log_x=True,
    )
    estimates = Column("Estimate", share, lambda row: words.percent(share[row], (high[row] - low[row]) / 2))
    return Sheet(
        chart, Table([Column("Trials", trials), Column("Count", hits), Column("Out of", of), estimates]), note
    )
