"""The Bets page says what a bet must pay to break even, and what it returns at a posted payoff."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.games.jai_alai.bets import BETS
from gamesim_gui.games.jai_alai.pages.bet_grids import BETS_PAGE, SLIP_ROWS, Payoffs, payoff_grid, slip_grid
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.games.jai_alai.slip import Slip
from gamesim_gui.report.change import Choose, InOrder
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.grid import Edit, Typed
from gamesim_gui.report.page import Page, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, exact_column, money_column, share_column
from gamesim_gui.text import words

_SLIP = "posted"
_KINDS = {_SLIP: "Your slip"} | {name: kind.title for name, kind in BETS.items()}
_BET = Choice(BETS_PAGE, "bet", "Bet", str, "win", options=_KINDS)
_TICKET = Choice(
    BETS_PAGE, "ticket", "Ticket", int, "1", options={"1": "$1 tickets", "2": "$2 tickets"}, as_buttons=True
)
_NO_EDGE = (
    "A likely bet is not a good bet: the house keeps about 20%. "
    "Type a posted payoff (stake included) or odds (5/2, +650) beside a bet to see what it returns."
)
_EMPTY_SLIP = (
    "Type or paste bets, like win 1, quiniela box 1-3-8 or trifecta 1/2,4/all, each with its payoff."
)


def bets_page(rates: JaiAlaiRates, payoffs: Payoffs) -> Page:
    return Page(
        BETS_PAGE, "Prices", partial(_content, rates, payoffs), (_BET, _TICKET), topic="Bet", has_entries=True
    )


def _bets_of_kind(rates: JaiAlaiRates, payoffs: Payoffs, kind: str) -> tuple[list[str], Slip]:
    """Return the names of the bets to list, and a slip that holds them."""
    if kind == _SLIP:
        return list(payoffs), Slip.of(rates, payoffs)
    family = rates.bets[kind]
    bets = [name if " " in name else f"trifecta {name}" for name in family.names]
    return bets, Slip([], family, np.ones(len(bets)), np.array([payoffs.get(bet) or np.nan for bet in bets]))


def _content(rates: JaiAlaiRates, payoffs: Payoffs, results: Results) -> PageContent:
    bet_choice = _BET.with_default(_SLIP) if payoffs else _BET
    controls = [results.picker(bet_choice), results.picker(_TICKET)]
    kind = results.value(bet_choice)
    is_slip = kind == _SLIP
    ticket = results.value(_TICKET)
    bets, slip = _bets_of_kind(rates, payoffs, kind)
    estimates = results.read(slip.rates)
    is_exact = results.odds is not None
    chance = estimates.exact if is_exact else estimates.share
    gain = chance * slip.posted / slip.tickets - 1
    break_even = slip.break_even(chance) * ticket
    best_first = np.lexsort((-np.nan_to_num(chance), -np.nan_to_num(gain, nan=-np.inf)))
    order = np.arange(len(bets)) if is_slip else best_first

    def gain_text(at: int) -> str:
        if np.isnan(gain[at]):
            return ""
        low, high = (end[at] * slip.posted[at] / slip.tickets[at] - 1 for end in estimates.interval)
        return f"{gain[at]:+z.1%}" if is_exact else f"{gain[at]:+z.1%} ({low:+z.1%} to {high:+z.1%})"

    costs = [Column("Tickets", slip.tickets.astype(np.int64)), money_column("Cost", slip.tickets * ticket)]
    worked_out = {
        "Chance": (exact_column if is_exact else share_column)("Chance", estimates).text,
        "Break-even": lambda at: words.money(float(break_even[at]), 0),
        "Return": gain_text,
    }
    if is_slip:
        worked_out = {column.title: column.text for column in costs} | worked_out
        grid = slip_grid(rates.teams, payoffs, ticket, worked_out, results.recall(SLIP_ROWS))
    else:
        grid = payoff_grid(bets, payoffs, ticket, worked_out)
    grid = grid._replace(write=partial(_staying_on, kind, grid.write))
    if not bets:
        return PageContent(None, note=_EMPTY_SLIP, controls=controls, grid=grid)

    columns = [Column("Bet", [bets[at] for at in order]), *(costs if is_slip else [])]
    if results.run.total:
        columns.append(share_column("Chance", estimates, order))
    if is_exact:
        columns.append(exact_column("Exact", estimates, order))
    posted = slip.posted[order] * ticket
    columns += [
        Column("Break-even", break_even[order], lambda row: words.money(break_even[order[row]], 0)),
        Column("Posted", posted, lambda row: words.money(posted[row], 0)),
        Column("Return", gain[order], lambda row: gain_text(order[row])),
    ]
    tickets = slip.tickets.sum()
    cost = f"{words.counted(int(tickets), 'ticket')}, costing {words.money(tickets * ticket)}."
    chart = Bars(
        title="Your slip" if is_slip else f"Bets: {_KINDS[kind].lower()}",
        subtitle=cost if is_slip else "",
        x_title="" if is_slip else "Bet",
        y_title="Chance of winning",
        labels=[bets[at] if is_slip else bets[at].split()[1] for at in order],
        series=[Series.of("Simulated", estimates, order)],
    )
    note = _NO_EDGE
    if not np.isnan(gain[best := best_first[0]]):
        basis = "the exact odds" if is_exact else "this sample"
        among = "" if is_slip else f"{kind} "
        subject = _best_bets(bets, gain, best_first)
        note = (
            f"By {basis}, the best posted {among}{subject} {gain_text(best)} of the stake on average."
            " That holds only if the teams' skills are as set here."
        )
    return PageContent(chart, Table(columns, [slip.rates.names[at] for at in order]), note, controls, grid)


def _best_bets(bets: Sequence[str], gain: Floats, best_first: Array) -> str:
    """Name the bets with the greatest gain, as in `bet is win 1, which returns`."""
    tied = [bets[at] for at in best_first if np.isclose(gain[at], gain[best_first[0]], rtol=0, atol=1e-12)]
    named = words.listed(tied) if len(tied) <= 4 else f"{tied[0]} and {len(tied) - 1} others"
    return words.agreeing(len(tied), f"bet is {named}, which returns", f"bets are {named}, which return")


def _staying_on(kind: str, write: Callable[[Typed], Edit], typed: Typed) -> Edit:
    """Write to a grid and keep the page on this kind of bet, which would otherwise turn to the slip."""
    change, refused = write(typed)
    return Edit(InOrder([change, Choose(_BET, kind)]), refused)
