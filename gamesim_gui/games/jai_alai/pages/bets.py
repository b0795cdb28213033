"""What a bet must pay to break even, and what it returns at a posted payoff."""

import numpy as np

from gamesim_gui.analysis.rates import Rates
from gamesim_gui.analysis.stats import ratio
from gamesim_gui.games.jai_alai.bets import BETS
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.report.page import Choice, PageContent, Results
from gamesim_gui.report.tables import Column, Table, exact_column, share_column
from gamesim_gui.text import words
from gamesim_gui.text.typed import read_payoff

_KINDS = {name: kind.title for name, kind in BETS.items()} | {"posted": "All with a posted payoff"}
BET = Choice("bet", "Bet", _KINDS, "win")
_NO_EDGE = (
    "A likely bet is not a good bet: crowds know about post positions, and the house keeps about 20%. "
    "Type a posted payoff (for $1, stake included) or odds (5/2, +650) beside a bet to see what it returns."
)


def _bet_name(rate: str) -> str:
    return rate if " " in rate else f"trifecta {rate}"


def bets_page(rates: JaiAlaiRates, payoffs: dict[str, float], results: Results) -> PageContent:
    kind = results.chosen(BET)
    posted_bets = (
        rate for family in rates.bets.values() for rate in family if _bet_name(rate.name) in payoffs
    )
    family = rates.bets.get(kind) or Rates(posted_bets)
    if not len(family):
        return PageContent(None, note=_NO_EDGE)
    estimates, exact = results.read(family), results.odds is not None
    chance = estimates.exact if exact else estimates.share
    bets = [_bet_name(name) for name in family.names]
    posted = np.array([payoffs.get(bet, np.nan) for bet in bets])
    gain, break_even = chance * posted - 1, ratio(1, chance)
    rank = np.lexsort((-np.nan_to_num(chance), -np.nan_to_num(gain, nan=-np.inf)))

    def post(row: int, text: str) -> Change:
        others = {bet: payoff for bet, payoff in payoffs.items() if bet != bets[rank[row]]}
        return Change({"payoffs": others | ({bets[rank[row]]: read_payoff(text)} if text.strip() else {})})

    def gain_text(row: int) -> str:
        at = rank[row]
        low, high = (f"{end[at] * posted[at] - 1:+.1%}" for end in estimates.interval)
        return "" if np.isnan(gain[at]) else f"{gain[at]:+.1%}{'' if exact else f' ({low} to {high})'}"

    columns = [
        Column("Bet", [bets[at] for at in rank]),
        *([share_column("Chance", estimates, rank)] if results.run.total else []),
        *([exact_column("Exact", estimates, rank)] if exact else []),
        Column("Break-even", break_even[rank], lambda row: words.money(break_even[rank[row]], 0)),
        Column("Posted", posted[rank], lambda row: words.money(posted[rank[row]], 0), post),
        Column("Return", gain[rank], gain_text),
    ]
    chart = Bars(
        title=f"Bets: {BET.options[kind].lower()}",
        x_title="Bet",
        y_title="Chance of winning",
        labels=[bets[at] if kind == "posted" else bets[at].split()[1] for at in rank],
        series=[Series.of("Simulated", estimates, rank)],
    )
    note = _NO_EDGE
    if not np.isnan(gain[best := rank[0]]):
        basis = "the exact odds" if exact else "this sample"
        tied = [bets[at] for at in rank if np.isclose(gain[at], gain[best], rtol=0, atol=1e-12)]
        named = words.listed(tied) if len(tied) <= 4 else f"{tied[0]} and {len(tied) - 1} others"
        subject = words.agreeing(
            len(tied), f"bet is {named}, which returns", f"bets are {named}, which return"
        )
        among = "" if kind == "posted" else f"{kind} "
        note = (
            f"By {basis}, the best posted {among}{subject} {gain_text(0)} of the stake on average. "
            "That holds only if the teams' skills are as set here."
        )
    return PageContent(chart, Table(columns, [family.names[at] for at in rank]), note)
