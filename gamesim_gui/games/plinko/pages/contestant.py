"""The page on the exact odds of the total that a contestant wins with a few disks from one slot."""

from functools import partial

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.games.plinko.measures import PlinkoRates
from gamesim_gui.games.plinko.pages.slots import NO_PRIZES
from gamesim_gui.report.charts import Bars, Hue, Series
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.page import Headline, Page, PageContent, why_no_odds
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, money_column, percent_column
from gamesim_gui.report.wording import caption_with_rules
from gamesim_gui.text import words
from gamesim_gui.text.errors import TooLargeError

_PAGE = "contestant"
_QUESTION = "What does a contestant take home?"
_DISKS = Choice(
    _PAGE, "disks", "Disks", int, "5", options={str(n): words.counted(n, "disk") for n in range(1, 6)}
)
MAX_SUMS = 1_000_000
_MOST_BARS = 26


def total_winnings(prizes: Floats, odds: Floats, disks: int) -> tuple[Floats, Floats]:
    """Return every total that some disks can win, in rising order, and the chance of each."""
    one_disk = _pooled(prizes[odds > 0], odds[odds > 0])
    totals, chances = one_disk
    for _ in range(disks - 1):
        if len(totals) * len(one_disk[0]) > MAX_SUMS:
            raise TooLargeError(f"These prizes add up in more than {MAX_SUMS:,} ways. Try fewer disks.")
        totals, chances = _pooled(
            np.add.outer(totals, one_disk[0]).ravel(), np.outer(chances, one_disk[1]).ravel()
        )
    return totals, chances


def _pooled(amounts: Floats, chances: Floats) -> tuple[Floats, Floats]:
    distinct, groups = np.unique(amounts.round(6), return_inverse=True)
    return distinct, np.asarray(np.bincount(groups, chances), np.float64)


def contestant_page(rates: PlinkoRates, slot: Choice[int]) -> Page:
    has_prizes = bool(rates.settings.bin_prizes)
    return Page(
        _PAGE, "A contestant", partial(_content, rates), (slot, _DISKS), topic="Slots", applies=has_prizes
    )


def _content(rates: PlinkoRates, results: Results) -> PageContent:
    if not len(rates.prizes) or results.odds is None:
        return PageContent(
            None, note=why_no_odds(results) if len(rates.prizes) else NO_PRIZES, question=_QUESTION
        )
    amount = rates.settings.prize_text
    slot = results.stream
    disks = results.value(_DISKS)
    try:
        totals, chances = total_winnings(rates.prizes, results.odds[slot], disks)
    except TooLargeError as error:
        return PageContent(None, note=str(error), question=_QUESTION)

    labels = [amount(total) for total in totals[:_MOST_BARS]]
    heights = chances
    x_title = "Total won"
    if len(totals) > _MOST_BARS:
        span = float(f"{totals[-1] / (_MOST_BARS - 1):.1g}")
        heights = np.asarray(np.bincount((totals / span + 1e-9).astype(np.intp), chances), np.float64)
        labels = [amount(bar * span) for bar in range(len(heights))]
        x_title = f"Total won, rounded down to a multiple of {amount(span)}"

    def chance(bar: int) -> str:
        return words.exact_percent(heights[bar], 3)

    chart = Bars(
        title=f"A contestant with {words.counted(disks, 'disk')}{rates.from_slot(rates.slots[slot])}",
        x_title=x_title,
        y_title="Exact chance",
        labels=labels,
        series=[
            Series.plain("Exact", heights, lambda bar: f"{labels[bar]}: {chance(bar)}", chance, Hue.THEORY)
        ],
        simulated=False,
    )
    at_least = np.minimum(1, chances[::-1].cumsum()[::-1])
    columns = [
        Column("Total", totals, lambda row: amount(totals[row]))
        if rates.settings.multipliers
        else money_column("Total", totals),
        percent_column("Exact", chances),
        percent_column("At least", at_least),
    ]
    average = (
        f"{words.figure(float(totals @ chances), 'number')}×"
        if rates.settings.multipliers
        else words.money(float(totals @ chances), 0)
    )
    most = disks * rates.prizes.max()
    detail = (
        f"The chance of nothing is "
        f"{words.exact_percent(chances[totals == 0].sum())}, and of the maximum, {amount(most)}, "
        f"{words.exact_percent(chances[np.isclose(totals, most, rtol=1e-12)].sum())}."
    )
    verb = words.agreeing(disks, "wins", "win")
    answer = f"In theory, {words.counted(disks, 'disk')} {verb} {average} on average."
    headline = Headline(answer, detail)
    caption = caption_with_rules(results.run.game, "the exact odds")
    return PageContent(chart, Table(columns), headline=headline, question=_QUESTION, caption=caption)
