"""What a bet must pay to break even, and what it returns at a posted payoff."""

from collections.abc import Callable
from functools import partial

import numpy as np

from gamesim_gui.games.jai_alai.bets import BETS
from gamesim_gui.games.jai_alai.pages.bet_grids import SLIP_ROWS, Payoffs, payoff_grid, slip_grid
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.games.jai_alai.slip import Slip
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.report.grid import Edit, Typed
from gamesim_gui.report.page import Choice, PageContent, Results
from gamesim_gui.report.tables import Column, Table, exact_column, money_column, share_column
from gamesim_gui.text import words

BET = Choice("bet", "Bet", {"posted": "Your slip"} | {name: kind.title for name, kind in BETS.items()}, "win")
TICKET = Choice("ticket", "Ticket", {"1": "$1 tickets", "2": "$2 tickets"}, "1", as_buttons=True)
_NO_EDGE = (
    "A likely bet is not a good bet: the house keeps about 20%. "
    "Type a posted payoff (stake included) or odds (5/2, +650) beside a bet to see what it returns."
)
_EMPTY_SLIP = (
    "Type or paste bets, like win 1, quiniela box 1-3-8 or trifecta 1/2,4/all, each with its payoff."
)


def bets_page(rates: JaiAlaiRates, payoffs: Payoffs, results: Results) -> PageContent:
    choice, ticket = (
        results.shown(BET._replace(default="posted") if payoffs else BET),
        int(results.chosen(TICKET)),
    )
    kind, controls = choice.default, [choice, results.shown(TICKET)]
    if kind == "posted":
        slip = Slip.of(rates, payoffs)
        bets = list(payoffs)
    else:
        family = rates.bets[kind]
        bets = [name if " " in name else f"trifecta {name}" for name in family.names]
        slip = Slip([], family, np.ones(len(bets)), np.array([payoffs.get(bet) or np.nan for bet in bets]))
    estimates, exact = results.read(slip.rates), results.odds is not None
    chance = estimates.exact if exact else estimates.share
    gain, break_even = chance * slip.posted / slip.tickets - 1, slip.break_even(chance) * ticket
    ranked = np.lexsort((-np.nan_to_num(chance), -np.nan_to_num(gain, nan=-np.inf)))
    rank = np.arange(len(bets)) if kind == "posted" else ranked

    def gain_text(at: int) -> str:
        low, high = (
            f"{end[at] * slip.posted[at] / slip.tickets[at] - 1:+z.1%}" for end in estimates.interval
        )
        return "" if np.isnan(gain[at]) else f"{gain[at]:+z.1%}{'' if exact else f' ({low} to {high})'}"

    columns = [
        Column("Bet", [bets[at] for at in rank]),
        *(
            [Column("Tickets", slip.tickets.astype(np.int64)), money_column("Cost", slip.tickets * ticket)]
            if kind == "posted"
            else []
        ),
        *([share_column("Chance", estimates, rank)] if results.run.total else []),
        *([exact_column("Exact", estimates, rank)] if exact else []),
        Column("Break-even", break_even[rank], lambda row: words.money(break_even[rank[row]], 0)),
        Column(
            "Posted",
            slip.posted[rank] * ticket,
            lambda row: words.money(slip.posted[rank[row]] * ticket, 0),
        ),
        Column("Return", gain[rank], lambda row: gain_text(rank[row])),
    ]
    figures = {
        "Chance": (exact_column if exact else share_column)("Chance", estimates).text,
        "Break-even": lambda at: words.money(float(break_even[at]), 0),
        "Return": gain_text,
    }
    if kind == "posted":
        costs = {column.title: column.text for column in columns[1:3]}
        grid = slip_grid(rates.teams, payoffs, ticket, costs | figures, results.picked.get(SLIP_ROWS, ""))
    else:
        grid = payoff_grid(bets, payoffs, ticket, figures)
    grid = grid._replace(write=partial(_staying_on, kind, grid.write))
    if not bets:
        return PageContent(None, note=_EMPTY_SLIP, controls=controls, grid=grid)
    chart = Bars(
        title="Your slip" if kind == "posted" else f"Bets: {BET.options[kind].lower()}",
        subtitle=(
            f"{words.counted(int(slip.tickets.sum()), 'ticket')}, costing"
            f" {words.money(slip.tickets.sum() * ticket)}."
        )
        * (kind == "posted"),
        x_title="Bet" * (kind != "posted"),
        y_title="Chance of winning",
        labels=[bets[at] if kind == "posted" else bets[at].split()[1] for at in rank],
        series=[Series.of("Simulated", estimates, rank)],
    )
    note = _NO_EDGE
    if not np.isnan(gain[best := ranked[0]]):
        basis = "the exact odds" if exact else "this sample"
        tied = [bets[at] for at in ranked if np.isclose(gain[at], gain[best], rtol=0, atol=1e-12)]
        named = words.listed(tied) if len(tied) <= 4 else f"{tied[0]} and {len(tied) - 1} others"
        subject = words.agreeing(
            len(tied), f"bet is {named}, which returns", f"bets are {named}, which return"
        )
        among = "" if kind == "posted" else f"{kind} "
        note = (
            f"By {basis}, the best posted {among}{subject} {gain_text(best)} of the stake on average. "
            "That holds only if the teams' skills are as set here."
        )
    return PageContent(chart, Table(columns, [slip.rates.names[at] for at in rank]), note, controls, grid)


def _staying_on(kind: str, write: Callable[[Typed], Edit], typed: Typed) -> Edit:
    """Keep the page on this kind of bet, since by default it turns to the slip once that has any."""
    change, refused = write(typed)
    return Edit(change._replace(choices={**change.choices, BET.name: kind}), refused)
