"""The headline and pages on which slot pays most, and how often it hits the big money."""

import numpy as np

from gamesim_gui.analysis.measures import values_of
from gamesim_gui.analysis.stats import Z95, ratio
from gamesim_gui.analysis.watching import even_within, watched_z
from gamesim_gui.engine.arrays import Counts, Floats
from gamesim_gui.games.plinko.measures import PlinkoRates
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.report.page import Headline, PageContent, TooClose
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, exact_column, rate_table, value_column
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences

NO_PRIZES = "This board has no prizes. Give it some under More settings."


def headline(rates: PlinkoRates, results: Results) -> Headline:
    top_prize = rates.settings.prize_text(rates.prizes.max())
    if rates.prizes.min() == rates.prizes.max():
        return Headline(f"Every bin pays {top_prize}, so it makes no difference where a disk lands.")
    exact = _exact_line(rates, results)
    disks = np.array(results.run.trials)
    if not disks.any():
        return Headline("", exact=exact)
    mean = ratio(results.run.counts @ rates.prizes, disks)
    top = int(np.nanargmax(mean))
    detail = (
        f"Of {words.counted(disks[top], 'disk')}{rates.from_slot(rates.slots[top])},"
        f" {results.read(rates.big_money).text(top)} hit the {top_prize}."
    )
    said = _best_slot(rates, mean, rates.mean_prize[0].cautious_error(results.run.counts), disks, top)
    return said._replace(detail=sentences(detail, said.detail), exact=exact)


def _amount(rates: PlinkoRates, mean: float, margin: float | None = None) -> str:
    """Write a mean prize or return. An exact amount of money, which has no margin, shows its cents."""
    return (
        words.figure(mean, "return", margin) if rates.settings.multipliers else words.money(mean, margin or 0)
    )


def _a_disk(rates: PlinkoRates, mean: float, margin: float | None = None) -> str:
    return f"{_amount(rates, mean, margin)} {'of the stake' if rates.settings.multipliers else 'a disk'}"


def _named(slots: list[str]) -> str:
    return words.listed(slots) if len(slots) <= 4 else f"{len(slots)} slots"


def _exact_line(rates: PlinkoRates, results: Results) -> str:
    if results.odds is None:
        return ""
    worth = results.odds @ rates.prizes
    big = results.read(rates.big_money).exact
    best = rates.best_slots(worth)
    subject = f"{_named(best)} {words.agreeing(len(best), 'is', 'are')} best, at"
    if len(best) == len(worth):
        subject = words.agreeing(len(best), "it pays", "every slot pays")
    chance, *others = {words.exact_percent(big[rates.slots.index(slot)]) for slot in best}
    jackpot = "" if others else f", with a {chance} chance of {rates.settings.prize_text(rates.prizes.max())}"
    return f"In theory, {subject} {_a_disk(rates, worth.max())}{jackpot}."


def _best_slot(rates: PlinkoRates, mean: Floats, error: Floats, disks: Counts, top: int) -> Headline:
    """Say which slot pays most and, if the leaders are about even, how nearly."""
    name = rates.slots[top]
    pays = _a_disk(rates, mean[top], Z95 * error[top])
    if np.count_nonzero(disks) == 1:
        return Headline(f"{f'Slot {name}' if rates.settings.walls else 'The board'} has paid {pays}.")
    needed = watched_z(np.minimum(disks, disks[top]), comparisons=len(disks) - 1)
    close = mean[top] - mean <= needed * np.hypot(error[top], error)
    contenders = [rates.slots[slot] for slot in np.flatnonzero(close)]
    tied = rates.best_slots(mean)
    tried = "" if disks.all() else ", of the slots tried"
    if len(contenders) == 1:
        return Headline(f"Drop from {name}{tried}: {pays}.")
    reach = watched_z(disks, comparisons=len(disks)) * error
    if times := even_within((mean - reach)[close], (mean + reach)[close]):
        bound = f"None of those pays more than {times} times another."
        return Headline(f"About even{tried}: {_named(contenders)} pay about {pays}.", bound)
    if len(tied) > 1:
        return TooClose(
            f"No slot leads yet: {_named(tied)} are tied at {pays}.", "It takes more disks to tell."
        )
    rivals = [slot for slot in contenders if slot != name]
    others = words.listed(rivals) if len(rivals) <= 3 else f"{len(rivals)} other slots"
    return TooClose(f"{name} leads at {pays}, but {others} could be as good.", "It takes more disks to tell.")


def slots_content(rates: PlinkoRates, results: Results) -> PageContent:
    if not len(rates.prizes):
        return PageContent(None, note=NO_PRIZES)
    won = values_of(rates.mean_prize, results.run, results.odds)
    big = results.read(rates.big_money)
    chart = Bars(
        title="Winnings by slot",
        x_title="Slot",
        y_title=rates.mean_title,
        unit=won.unit,
        labels=rates.slots,
        series=[Series.of("Simulated", won, labels=[f"Slot {slot}" for slot in rates.slots])],
    )
    columns = [Column("Slot", rates.slots)]
    if results.run.total:
        average = value_column("Average", won)
        columns += [Column("Disks", results.run.trials), average, value_column("Big money", big)]
    if results.odds is not None:
        columns += [
            Column("Exact average", won.exact, lambda slot: _amount(rates, won.exact[slot])),
            exact_column("Exact big money", big),
        ]
    return PageContent(chart, Table(columns, rates.big_money.names))


def big_money_content(rates: PlinkoRates, results: Results) -> PageContent:
    if not len(rates.prizes):
        return PageContent(None, note=NO_PRIZES)
    estimates = results.read(rates.big_money)
    chart = Bars(
        title=f"The chance of {rates.settings.prize_text(rates.prizes.max())}, by slot",
        x_title="Slot",
        y_title="Share of the slot's disks",
        labels=rates.slots,
        series=[Series.of("Simulated", estimates)],
    )
    prize = rates.settings.prize_text(rates.prizes.max())
    answer = ""
    if estimates.hits.any():
        share = estimates.text(int(np.nanargmax(estimates.value)))
        best_slots = rates.best_slots(estimates.value)
        answer = f"Slot {best_slots[0]} hit the {prize} most often, with {share} of its disks."
        if len(best_slots) > 1:
            answer = f"{_named(best_slots)} hit the {prize} most often, with {share} of their disks."
    elif results.run.total:
        answer = f"No disk has hit the {prize} yet."
    exact = ""
    if results.odds is not None:
        best = _named(rates.best_slots(estimates.exact))
        exact = f"In theory the best chance is {words.exact_percent(estimates.exact.max())}, from {best}."
    return PageContent(
        chart,
        rate_table("Slot", estimates),
        estimates.misses(),
        headline=Headline(answer, exact=exact),
        question=f"How often does each slot hit the {prize}?",
    )
