"""What a bet must pay to break even, and what it returns at a posted payoff."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from gamesim_gui.games.jai_alai.bets import BETS, read_bet
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.games.jai_alai.slip import Slip
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.report.page import Choice, PageContent, Results
from gamesim_gui.report.tables import Column, Grid, Table, exact_column, money_column, share_column
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_payoff, write_money

BET = Choice("bet", "Bet", {"posted": "Your slip"} | {name: kind.title for name, kind in BETS.items()}, "win")
TICKET = Choice("ticket", "Ticket", {"1": "$1 tickets", "2": "$2 tickets"}, "1", as_buttons=True)
_NO_EDGE = (
    "A likely bet is not a good bet: the house keeps about 20%. "
    "Type a posted payoff (stake included) or odds (5/2, +650) beside a bet to see what it returns."
)
_EMPTY_SLIP = (
    "Type or paste bets, like win 1, quiniela box 1-3-8 or trifecta 1/2,4/all, each with its payoff."
)

Payoffs = Mapping[str, float | None]


def _payoff(text: str, ticket: int) -> float | None:
    """For $1. An amount is for the ticket, and odds are the same for any."""
    is_amount = re.fullmatch(r"\$?[\d.,' ]+", text)
    return read_payoff(text) / (ticket if is_amount else 1) if text else None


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

    def post(row: int, text: str) -> Change:
        others = {bet: payoff for bet, payoff in payoffs.items() if bet != bets[rank[row]]}
        posted = {bets[rank[row]]: _payoff(text.strip(), ticket)} if text.strip() else {}
        return Change({"payoffs": others | posted}, {BET.name: kind})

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
            post,
        ),
        Column("Return", gain[rank], lambda row: gain_text(rank[row])),
    ]
    grid = (
        _slip_grid(rates.teams, payoffs, ticket, {column.title: column for column in columns})
        if kind == "posted"
        else None
    )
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


def _slip_grid(teams: int, payoffs: Payoffs, ticket: int, columns: Mapping[str, Column]) -> Grid:
    figures = [
        columns[title]
        for title in ("Tickets", "Cost", "Exact" if "Exact" in columns else "Chance", "Break-even", "Return")
        if title in columns
    ]
    rows = [
        [
            bet,
            write_money(round(payoff * ticket, 6)) if payoff else "",
            *(column.text(at) for column in figures),
        ]
        for at, (bet, payoff) in enumerate(payoffs.items())
    ]

    def changed(slip: Sequence[tuple[str, float | None]]) -> Change:
        return Change(
            {"payoffs": {read_bet(bet, teams).name: payoff for bet, payoff in slip if bet}},
            {BET.name: "posted"},
        )

    def edit(top: int, left: int, block: Sequence[Sequence[str]]) -> Change:
        slip: list[tuple[str, float | None]] = [*payoffs.items(), *[("", None)] * len(block)]
        for at, line in enumerate(block, top):
            typed = dict(enumerate(line, left))
            slip[at] = typed.get(0, slip[at][0]), _payoff(typed[1], ticket) if 1 in typed else slip[at][1]
            if typed.get(1) and not slip[at][0]:
                raise InputError("type the bet before its payoff")
        return changed(slip)

    def paste(text: str) -> Change | None:
        lines = [line.strip() for line in re.split(r"[\r\n;]", text) if line.strip()]
        if not any(re.search("[A-Za-z]{3}", line.replace("for", "")) for line in lines):
            return None  # a column of payoffs
        slip = list(payoffs.items())
        for line in filter(re.compile(r"\d|all").search, lines):
            price = re.match(r"\$([1-9])(\.00)?\s+", line)  # as in "$2 Exacta 3-1 $64.80"
            bet, payoff = _bet_and_payoff(line[price.end() if price else 0 :], teams)
            slip.append((bet, _payoff(payoff, int(price[1]) if price else ticket)))
        return changed(slip)

    titles = [
        "Bet",
        f"Pays for ${ticket}",
        *("Chance" if column.title == "Exact" else column.title for column in figures),
    ]
    return Grid(
        "Your bets, and their payoffs",
        titles,
        [*rows, [""] * len(titles)],
        edit,
        range(2, len(titles)),
        paste=paste,
    )


def _bet_and_payoff(line: str, teams: int) -> tuple[str, str]:
    """As a track posts it: `Exacta 4-1  $41.20`, with the payoff last."""
    parts = [part.strip() for part in re.split(r"[\t=:]|\s(?=\$)(?<!for )", line) if part.strip()]
    if len(parts) > 1 and not re.search(r"\d|all", parts[0]):
        parts[:2] = [" ".join(parts[:2])]
    if len(parts) > 1:
        return parts[0], parts[1]
    bet, _, payoff = line.rpartition(" ")
    with suppress(InputError):
        return read_bet(bet, teams).name, payoff
    return line, ""
