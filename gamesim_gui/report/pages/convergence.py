"""How a rate settles as the run grows."""

import numpy as np

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.analysis.stats import binomial_band, ratio, wilson
from gamesim_gui.report.charts import Line, Lines
from gamesim_gui.report.page import Choice, Page, PageContent, Results
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words

_SPAN = Choice("span", "Span", {"all": "Whole run", "end": "The end"}, "all")
_END_RATIO = 300
"""The end of a run starts at its size divided by this."""


def rate_choice(game: RatedModel) -> Choice:
    return Choice("rate", "Rate", {name: rate.label for name, rate in game.rates.items()})


def convergence_page(game: RatedModel) -> Page:
    choice = rate_choice(game)
    return Page(
        "convergence", "Convergence", lambda r: _convergence(r, game.rates[r.chosen(choice)]), (choice, _SPAN)
    )


def _convergence(results: Results, rate: Rate) -> PageContent:
    track, noun = results.run.tracks[rate.stream], results.run.game.noun
    tallies = [tally for tally in track.history if tally.trials < track.tally.trials] + [track.tally]
    counts = np.stack([tally.counts for tally in tallies])
    trials = np.array([tally.trials for tally in tallies])
    hits = counts[:, list(rate.hits)].sum(axis=1)
    of = trials if rate.given is None else counts[:, list(rate.given)].sum(axis=1)
    shown = (of > 0) & (trials >= (trials[-1] / _END_RATIO if results.chosen(_SPAN) == "end" else 0))
    trials, hits, of = trials[shown], hits[shown], of[shown]
    if not len(of):
        return PageContent(None, note=f"{rate.label}: no {'such ' * (rate.given is not None)}{noun}s yet.")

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
    return PageContent(
        chart, Table([Column("Trials", trials), Column("Count", hits), Column("Out of", of), estimates]), note
    )
