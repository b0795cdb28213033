"""Where do the disks land?"""

import numpy as np

from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.analysis.stats import mean_and_spread
from gamesim_gui.engine.arrays import Array
from gamesim_gui.games.plinko.rates import PlinkoRates
from gamesim_gui.report.charts import Bars, HeatMap, Line, Series
from gamesim_gui.report.page import Headline, PageContent, Results
from gamesim_gui.report.tables import Column, Table, rate_table
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences


def _moments(results: Results, slot: int) -> tuple[str, str]:
    """The mean bin, its standard deviation and its standard error: in the sample, and exactly."""
    counts, disks = results.run.counts[slot], results.run.trials[slot]
    bins, sampled, exact = np.arange(1.0, len(counts) + 1), "", ""

    def figures(mean: float, spread: float, decimals: int) -> str:
        error = f", standard error {spread / disks**0.5:.2g}" if disks else ""
        return f"mean bin {mean:.{decimals}f}, standard deviation {spread:.{decimals}f}{error}."

    decimals = 3
    if disks > 1:
        mean, spread = mean_and_spread(bins, counts / disks)
        spread *= (disks / (disks - 1)) ** 0.5
        decimals = max(1, words.decimals_for(spread / disks**0.5))
        sampled = f"Sample: {figures(mean, spread, decimals)}"
    if results.odds is not None:
        exact = f"Exact: {figures(*mean_and_spread(bins, results.odds[slot]), decimals)}"
    return sampled, exact


def headline(rates: PlinkoRates, results: Results) -> Headline:
    """For a board with no prizes to compare."""
    slot = results.stream
    counts, disks = results.run.counts[slot], results.run.trials[slot]
    source = f" from {rates.slots[slot]}" if len(rates.slots) > 1 else ""
    fullest, size = np.flatnonzero(counts == counts.max()) + 1, f"{words.counted(disks, 'disk')}{source}"
    if disks == 1:
        answer = f"The first disk{source} landed in bin {fullest[0]}."
    elif len(fullest) == 1:
        answer = f"Bin {fullest[0]} has caught the most, out of {size}."
    else:
        tied = f"Bins {words.listed(fullest.tolist())}" if len(fullest) <= 3 else f"{len(fullest)} bins"
        answer = f"{tied} are tied for the most, out of {size}."
    return Headline(answer if disks else f"No disks{source} yet.", *_moments(results, slot))


def _table(estimates: Estimates, picks: Array, exact: bool) -> Table:
    fractions = [words.short_fraction(chance) for chance in estimates.exact[picks]] if exact else []
    return rate_table(
        "Slot>bin", estimates, picks, extra=[Column("Fraction", fractions)] if any(fractions) else []
    )


def bins_page(rates: PlinkoRates, results: Results) -> PageContent:
    settings, slot, estimates = rates.settings, results.stream, results.read(rates.landing)
    picks = slot * settings.bins + np.arange(settings.bins)
    curves = []
    if not settings.walls and results.odds is not None:
        x = np.arange(float(settings.bins))
        curves.append(Line("Binomial", x, results.odds[0]))
        mean, spread = mean_and_spread(x, results.odds[0])
        if spread > 0.2:
            fine = np.linspace(-0.5, settings.bins - 0.5, 400)
            density = np.exp(-(((fine - mean) / spread) ** 2) / 2) / (spread * np.sqrt(2 * np.pi))
            curves.append(Line("Normal", fine, density, "dashed", 3))
    chart = Bars(
        title=f"Where disks from slot {rates.slots[slot]} land" if settings.walls else "Where the disks land",
        x_title="Bin" if settings.walls else "Bin (moves to the right, plus 1)",
        y_title="Share of the slot's disks",
        labels=[str(bin_) for bin_ in range(1, settings.bins + 1)],
        series=[Series.of("Simulated", estimates, picks)],
        curves=curves,
    )
    # A board with no prizes has these figures in its headline.
    note = sentences(*_moments(results, slot)) if len(rates.prizes) and not settings.walls else ""
    return PageContent(chart, _table(estimates, picks, results.odds is not None), note)


def heat_page(rates: PlinkoRates, results: Results) -> PageContent:
    estimates, picks = results.read(rates.landing), np.arange(len(rates.landing))
    chart = HeatMap(
        title="From each slot to each bin",
        x_title="Bin",
        y_title="Slot",
        rows=rates.slots,
        columns=[str(bin_) for bin_ in range(1, rates.settings.bins + 1)],
        estimates=estimates,
        rate_at=picks.reshape(len(rates.slots), -1),
    )
    return PageContent(chart, _table(estimates, picks, results.odds is not None), estimates.misses())
