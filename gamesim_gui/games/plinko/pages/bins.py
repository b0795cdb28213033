"""Where do the disks land?"""

from dataclasses import replace

import numpy as np

from gamesim_gui.analysis.measures import greatest
from gamesim_gui.analysis.rates import Estimates, Rate, Rates
from gamesim_gui.analysis.stats import mean_and_spread
from gamesim_gui.engine.arrays import Array
from gamesim_gui.games.plinko.rates import PlinkoRates
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import Bars, HeatMap, Line, Series, rate_squares
from gamesim_gui.report.page import Choice, Command, Headline, PageContent, Results, stream_choice
from gamesim_gui.report.tables import Column, Table, rate_table
from gamesim_gui.text import words
from gamesim_gui.text.typed import read_range

RANGE = Choice("range", "Range", read=read_range)


def _moments(rates: PlinkoRates, results: Results) -> tuple[str, str]:
    """The mean and the standard deviation: in the sample, and exactly."""
    slot, numbers = results.stream, rates.mean_bin[0].values
    counts, disks = results.run.counts[slot], results.run.trials[slot]
    decimals, sampled, exact = 2, "", ""
    if disks > 1:
        mean, spread = mean_and_spread(numbers, counts / disks)
        spread *= (disks / (disks - 1)) ** 0.5
        decimals = max(1, words.decimals_for(spread / disks**0.5))
        sampled = f"Mean {mean:.{decimals}f}, SD {spread:.{decimals}f}"
    if results.odds is not None:
        mean, spread = mean_and_spread(numbers, results.odds[slot])
        names = ("mean bin", "SD") if rates.settings.walls else ("mean np =", "SD √(np(1 − p)) =")
        exact = f"Exact: {names[0]} {mean:.{decimals}f}, {names[1]} {spread:.{decimals}f}."
    return sampled, exact


def headline(rates: PlinkoRates, results: Results) -> Headline:
    """For a board with no prizes to compare."""
    slot, (sampled, exact) = results.stream, _moments(rates, results)
    counts, disks = results.run.counts[slot], results.run.trials[slot]
    source = f" from {rates.slots[slot]}" if len(rates.slots) > 1 else ""
    fullest = np.array(rates.settings.bin_numbers)[greatest(counts)].tolist()
    size = f"{words.counted(disks, 'disk')}{source}"
    if disks < 2:
        answer = f"The first disk{source} landed in bin {fullest[0]}." if disks else f"No disks{source} yet."
        return Headline(answer if results.run.total or source else "", exact=exact)
    tied = f"Bins {words.listed(fullest)}" if len(fullest) <= 3 else f"{len(fullest)} bins"
    most = f"Bin {fullest[0]} has caught the most" if len(fullest) == 1 else f"{tied} are tied for the most"
    if rates.settings.walls:
        return Headline(f"{most}, out of {size}.", f"{sampled}.", exact)
    return Headline(
        f"Moves to the right: {sampled[0].lower()}{sampled[1:]}.", f"{most}, out of {size}.", exact
    )


def _table(rates: PlinkoRates, estimates: Estimates, picks: Array) -> Table:
    fractions = [words.short_fraction(chance) for chance in estimates.exact[picks]]
    extra = (
        [Column("Fraction", [each.replace("/", " in ") for each in fractions], fractions.__getitem__)]
        if any(fractions)
        else []
    )
    if rates.settings.walls:
        return rate_table("Slot>bin", estimates, picks, extra=extra)
    return rate_table("Moves", estimates, picks, [f"{right} right" for right in picks.tolist()], extra)


def _range_chance(rates: PlinkoRates, results: Results) -> tuple[range, str]:
    """The bars that the reader has dragged across, and their share."""
    numbers, ends = rates.settings.bin_numbers, results.typed(RANGE)
    bins = [bin_ for bin_, number in enumerate(numbers) if ends and ends[0] <= number <= ends[1]]
    if not bins:
        return range(0), "Drag across the bars for the chance of a range."
    first, last = numbers[bins[0]], numbers[bins[-1]]
    found = results.read(Rates([Rate("", "", bins, stream=results.stream)]))
    figures = [f"{found.percent(0)} simulated"] if found.of[0] else []
    figures += [] if results.odds is None else [f"{words.exact_percent(found.exact[0])} exact"]
    event = f"X = {first}" if first == last else f"{first} ≤ X ≤ {last}"
    return range(bins[0], bins[-1] + 1), f"P({event}): {', '.join(figures) or 'no disks yet'}."


def bins_page(rates: PlinkoRates, results: Results) -> PageContent:
    settings, slot, estimates = rates.settings, results.stream, results.read(rates.landing)
    picks, x = slot * settings.bins + np.arange(settings.bins), np.arange(float(settings.bins))
    bars, curves, spread = Series.of("Simulated", estimates, picks), [], None
    if not settings.walls and results.odds is not None:
        spread = mean, deviation = mean_and_spread(x, results.odds[0])
        bars, curves = replace(bars, exact=x * np.nan), [Line("Exact binomial", x, results.odds[0])]
        if deviation > 0.2:
            fine = np.linspace(-0.5, settings.bins - 0.5, 400)
            density = np.exp(-(((fine - mean) / deviation) ** 2) / 2) / (deviation * np.sqrt(2 * np.pi))
            curves.append(Line("Normal", fine, density, "dashed", 3))
    if not settings.walls and results.run.total > 1:
        spread = mean_and_spread(x, estimates.share)
    chosen, chance = _range_chance(rates, results)

    def drag(start: float, end: float) -> Change:
        first, last = (
            settings.bin_numbers[int(np.clip(round(each), 0, len(x) - 1))] for each in sorted([start, end])
        )
        return Change(choices={RANGE.name: f"{first} to {last}"})

    chart = Bars(
        title=f"Where disks from slot {rates.slots[slot]} land" if settings.walls else "Where the disks land",
        subtitle=chance,
        has_findings=bool(chosen),
        x_title="Bin" if settings.walls else "X: moves to the right",
        y_title="Share of the slot's disks" if settings.walls else "Share of disks",
        labels=list(map(str, settings.bin_numbers)),
        series=[bars],
        curves=curves,
        spread=spread,
        chosen=chosen,
        hidden=frozenset([] if settings.walls else ["Normal", "95% interval"]),
        drag=drag,
    )
    controls: list[Choice | Command] = [results.shown(stream_choice(results.run.game))]
    controls += [
        Command(
            "Clear range",
            "Drag across the bars to choose one",
            Change(choices={RANGE.name: ""}),
            bool(chosen),
        )
    ]
    return PageContent(chart, _table(rates, estimates, picks), controls=controls)


def heat_page(rates: PlinkoRates, results: Results) -> PageContent:
    estimates, picks = results.read(rates.landing), np.arange(len(rates.landing))
    chart = HeatMap(
        title="From each slot to each bin",
        x_title="Bin",
        y_title="Slot",
        rows=rates.slots,
        columns=list(map(str, rates.settings.bin_numbers)),
        **rate_squares(estimates, picks.reshape(len(rates.slots), -1)),
    )
    return PageContent(chart, _table(rates, estimates, picks), estimates.misses())
