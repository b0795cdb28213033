"""The pages on where the disks land."""

from dataclasses import replace
from functools import partial

import numpy as np

from gamesim_gui.analysis.measures import greatest, values_of
from gamesim_gui.analysis.rates import Estimates, Rate, Rates
from gamesim_gui.analysis.stats import mean_and_spread
from gamesim_gui.engine.arrays import Array
from gamesim_gui.games.plinko.measures import PlinkoRates
from gamesim_gui.report.change import Change, Choose
from gamesim_gui.report.charts import Bars, HeatMap, Hue, Line, Series, rate_squares
from gamesim_gui.report.choices import Choice, or_nothing
from gamesim_gui.report.controls import Command
from gamesim_gui.report.page import Headline, Page, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, rate_table
from gamesim_gui.text import words
from gamesim_gui.text.typed import read_range

_RANGE = Choice("bins", "range", "Range", or_nothing(read_range))


def _sample_moments(values: Array, counts: Array) -> tuple[float, float]:
    """Return the mean and the standard deviation of two or more disks, dividing by n − 1."""
    disks = int(counts.sum())
    mean, spread = mean_and_spread(values, counts / disks)
    return mean, spread * (disks / (disks - 1)) ** 0.5


def _moments(rates: PlinkoRates, results: Results) -> tuple[str, str]:
    """Give the mean and the standard deviation of the bins in words, first of the sample and then exactly."""
    slot = results.stream
    numbers = rates.mean_bin[0].values
    counts = results.run.counts[slot]
    disks = results.run.trials[slot]
    decimals = 2
    sampled = ""
    exact = ""
    if disks > 1:
        mean, spread = _sample_moments(numbers, counts)
        decimals = max(decimals, words.decimals_for(spread / disks**0.5))
        sampled = f"Mean {mean:.{decimals}f}, SD {spread:.{decimals}f}"
    if results.odds is not None:
        mean, spread = mean_and_spread(numbers, results.odds[slot])
        names = ("mean bin", "SD") if rates.settings.walls else ("mean np =", "SD √(np(1 − p)) =")
        exact = f"In theory: {names[0]} {mean:.{decimals}f}, {names[1]} {spread:.{decimals}f}."
    return sampled, exact


def headline(rates: PlinkoRates, results: Results) -> Headline:
    """Return a headline on where the charted slot's disks landed: their fullest bin, mean and spread."""
    slot = results.stream
    sampled, exact = _moments(rates, results)
    counts = results.run.counts[slot]
    disks = results.run.trials[slot]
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


def _table(rates: PlinkoRates, estimates: Estimates, places: Array) -> Table:
    fractions = [words.short_fraction(chance) for chance in estimates.exact[places]]
    extra = []
    if any(fractions):
        # In a file, "1 in 8" is safe from a spreadsheet that would make a date of "1/8".
        in_words = [each.replace("/", " in ") for each in fractions]
        extra.append(Column("Fraction", in_words, fractions.__getitem__))
    if rates.settings.walls:
        return rate_table("Slot>bin", estimates, places, extra=extra)
    return rate_table("Moves", estimates, places, [f"{right} right" for right in places.tolist()], extra)


def _range_chance(rates: PlinkoRates, results: Results) -> tuple[range, str]:
    """Return the bars that the reader has dragged across, and a sentence that gives their share."""
    numbers = rates.settings.bin_numbers
    ends = results.value(_RANGE)
    bins = [bin_ for bin_, number in enumerate(numbers) if ends and ends[0] <= number <= ends[1]]
    if not bins:
        return range(0), ""
    first, last = numbers[bins[0]], numbers[bins[-1]]
    found = results.read(Rates([Rate("", "", bins, stream=results.stream)]))
    figures = [f"{found.text(0)} simulated"] if found.of[0] else []
    figures += [] if results.odds is None else [f"{words.exact_percent(found.exact[0])} exact"]
    event = f"X = {first}" if first == last else f"{first} ≤ X ≤ {last}"
    return range(bins[0], bins[-1] + 1), f"P({event}): {', '.join(figures) or 'no disks yet'}."


def bins_page(rates: PlinkoRates, slot: Choice[int]) -> Page:
    return Page("bins", "One slot", partial(_bins_content, rates, slot), (slot, _RANGE), topic="Bins")


def _bins_content(rates: PlinkoRates, slot_choice: Choice[int], results: Results) -> PageContent:
    settings = rates.settings
    slot = results.stream
    estimates = results.read(rates.landing)
    places = slot * settings.bins + np.arange(settings.bins)
    x = np.arange(float(settings.bins))
    bars = Series.of("Simulated", estimates, places)
    curves = []
    spread = None
    if not settings.walls and results.odds is not None:
        spread = mean_and_spread(x, results.odds[0])
        mean, deviation = spread
        bars = replace(bars, exact=x * np.nan)
        curves.append(Line("Exact binomial", x, results.odds[0]))
        if deviation > 0.2:
            fine = np.linspace(-0.5, settings.bins - 0.5, 400)
            density = np.exp(-(((fine - mean) / deviation) ** 2) / 2) / (deviation * np.sqrt(2 * np.pi))
            curves.append(Line("Normal", fine, density, "dashed", Hue.THEORY))
    if not settings.walls and results.run.total:
        spread = _sample_moments(x, results.run.counts[0]) if results.run.total > 1 else None
    chosen, chance = _range_chance(rates, results)

    def drag(start: float, end: float) -> Change:
        first, last = (
            settings.bin_numbers[int(np.clip(round(each), 0, len(x) - 1))] for each in sorted([start, end])
        )
        return Choose(_RANGE, f"{first} to {last}")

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
    clear = Command("Clear range", "Drag across the bars to choose one", Choose(_RANGE, ""), bool(chosen))
    content = PageContent(
        chart,
        _table(rates, estimates, places),
        controls=[results.picker(slot_choice), clear],
        hint="" if chosen else "Drag across the bars for the chance of a range.",
    )
    if not (settings.walls and settings.bin_prizes):
        return content
    return content._replace(
        headline=headline(rates, results), question=f"Where do disks from slot {rates.slots[slot]} land?"
    )


def heat_map_content(rates: PlinkoRates, results: Results) -> PageContent:
    estimates = results.read(rates.landing)
    places = np.arange(len(rates.landing))
    chart = HeatMap(
        title="From each slot to each bin",
        x_title="Bin",
        y_title="Slot",
        rows=rates.slots,
        columns=list(map(str, rates.settings.bin_numbers)),
        **rate_squares(estimates, places.reshape(len(rates.slots), -1)),
    )
    return PageContent(
        chart,
        _table(rates, estimates, places),
        estimates.misses(),
        headline=_edge_to_edge(rates, results),
        question="How much does the slot decide where a disk lands?",
    )


def _edge_to_edge(rates: PlinkoRates, results: Results) -> Headline:
    """Return a headline that compares the average bin from the first slot with that from the last."""
    found = values_of([rates.mean_bin[0], rates.mean_bin[-1]], results.run, results.odds)
    answer = ""
    if found.of.all():
        first, last = map(found.write, found.value)
        answer = (
            f"The average bin was {first} from slot {rates.slots[0]}, and {last} from slot {rates.slots[-1]}."
        )
    exact = f"In theory the two outer slots average bins {found.exact[0]:.2f} and {found.exact[1]:.2f}."
    return Headline(answer, exact="" if results.odds is None else exact)
