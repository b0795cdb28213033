"""Which slot pays most, and how often does it hit the big money?"""

import numpy as np

from gamesim_gui.engine import words
from gamesim_gui.engine.charts import Bars, Series
from gamesim_gui.engine.report import (
    Column,
    Headline,
    Results,
    Sheet,
    Table,
    exact_column,
    money_column,
    rate_table,
    share_column,
)
from gamesim_gui.engine.stats import critical_z
from gamesim_gui.games.plinko.rates import PlinkoRates

NO_PRIZES = "This board has no prizes. Give it some under More settings."


def headline(rates: PlinkoRates, results: Results) -> Headline:
    if rates.prizes.min() == rates.prizes.max():
        return Headline(f"Every bin pays {words.money(rates.prizes[0])}, so the slot makes no difference.")
    big, exact = results.read(rates.big_money), ""
    jackpot = words.money(rates.prizes.max())
    if results.odds is not None:
        worth = results.odds @ rates.prizes
        slots = rates.best_slots(worth)
        at = rates.slots.index(slots[0])
        best = f"{slots[0]} is best, at" if len(slots) == 1 else f"{words.listed(slots)} are best, at"
        exact = (
            f"Exact: {best if len(worth) > 1 else 'it pays'} {words.money(worth[at], 0)} a disk, with a "
            f"{words.exact_percent(big.exact[at])} chance of {jackpot}."
        )
    if not results.run.total:
        return Headline("", exact=exact)

    won = rates.winnings(results.run.counts)
    ranked = [int(slot) for slot in np.argsort(-won.mean) if results.run.trials[slot]]
    top, name = ranked[0], rates.slots[ranked[0]]
    pays = f"{words.money(won.mean[top], won.margin[top])} a disk"
    disks = words.counted(results.run.trials[top], "disk")
    detail = f"In {disks}, {name} hit the {jackpot} {big.percent(top)} of the time."
    if len(ranked) == 1:
        return Headline(f"Slot {name} has paid {pays}.", detail, exact)
    needed = critical_z(1)
    close = [
        rates.slots[slot]
        for slot in ranked[1:]
        if won.mean[top] - won.mean[slot] <= needed * np.hypot(won.error[top], won.error[slot])
    ]
    if close:
        rivals = words.listed(sorted(close)) if len(close) <= 3 else f"{len(close)} other slots"
        return Headline(f"{name} leads at {pays}, but {rivals} could be as good.", detail, exact)
    tried = "" if len(ranked) == len(rates.slots) else "Of the slots tried, "
    return Headline(f"{tried}{'d' if tried else 'D'}rop from {name}: {pays}.", detail, exact)


def slots_sheet(rates: PlinkoRates, results: Results) -> Sheet:
    if not len(rates.prizes):
        return Sheet(None, note=NO_PRIZES)
    won, big, disks = rates.winnings(results.run.counts), results.read(rates.big_money), results.run.trials
    worth = np.full(len(rates.slots), np.nan) if results.odds is None else results.odds @ rates.prizes
    low = np.maximum(won.mean - won.margin, rates.prizes.min())
    high = np.minimum(won.mean + won.margin, rates.prizes.max())

    def mean(slot: int) -> str:
        return words.money(won.mean[slot], won.margin[slot])

    def tip(slot: int) -> str:
        interval = " to ".join(words.money(end[slot], won.margin[slot]) for end in (low, high))
        sampled = f"{words.counted(disks[slot], 'disk')}: {mean(slot)} each\n95% interval: {interval}"
        exact = "" if results.odds is None else f"\nExact: {words.money(worth[slot], 0)}"
        return f"Slot {rates.slots[slot]}\n{sampled if disks[slot] else 'No disks yet'}{exact}"

    chart = Bars(
        title="Winnings by slot",
        x_title="Slot",
        y_title="Average prize for a disk",
        unit="money",
        labels=rates.slots,
        series=[Series("Simulated", won.mean, low, high, worth, tip, mean)],
    )
    columns = [Column("Slot", rates.slots)]
    if results.run.total:
        columns += [Column("Disks", disks), Column("Average", won.mean, mean), share_column("Big money", big)]
    if results.odds is not None:
        columns += [money_column("Exact average", worth), exact_column("Exact big money", big)]
    return Sheet(chart, Table(columns, rates.big_money.names))


def big_money_sheet(rates: PlinkoRates, results: Results) -> Sheet:
    if not len(rates.prizes):
        return Sheet(None, note=NO_PRIZES)
    reading = results.read(rates.big_money)
    chart = Bars(
        title=f"The chance of {words.money(rates.prizes.max())}, by slot",
        x_title="Slot",
        y_title="Share of the slot's disks",
        labels=rates.slots,
        series=[Series.of("Simulated", reading)],
    )
    return Sheet(chart, rate_table("Slot", reading), reading.misses())
