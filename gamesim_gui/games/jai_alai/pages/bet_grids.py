"""The Bets page has two grids: the slip, and the posted payoffs of one kind of bet."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from gamesim_gui.games.jai_alai.bets import read_bet
from gamesim_gui.games.jai_alai.settings import MOST_BETS, MOST_PAID
from gamesim_gui.report.change import EditSettings, InOrder, Remember
from gamesim_gui.report.grid import Cell, Edit, Grid, Typed
from gamesim_gui.report.memory import Memory
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted, read_payoff, write_money

Payoffs: TypeAlias = Mapping[str, float | None]
"""Payoffs say what $1 on each bet returns, where that is known."""
WorkedOut: TypeAlias = Mapping[str, Callable[[int], str]]
"""Each column that is worked out has a title, and a function from a bet's place to its text."""

BETS_PAGE = "bets"
SLIP_ROWS = Memory(BETS_PAGE, list[str], [])
"""The page remembers the bet on each row of the slip, so that a blank row stays where it is."""

_BET, _PAYOFF = 0, 1
_NEEDS_A_BET = "this payoff needs a bet beside it"
_AMOUNT = re.compile(r"\$?[\d.,' ]+")


def _read_payoff(text: str, ticket: int) -> float:
    """Return what $1 returns. An amount is for the whole ticket, and odds are the same for any ticket."""
    payoff = read_payoff(text) / (ticket if _AMOUNT.fullmatch(text) else 1)
    if not 0 < payoff <= MOST_PAID:
        raise InputError(f"{quoted(text)} is not a payoff above 0 and up to {MOST_PAID:,}")
    return payoff


def _payoff_text(payoff: float | None, ticket: int) -> str:
    return write_money(round(payoff * ticket, 6)) if payoff else ""


def payoff_grid(bets: Sequence[str], payoffs: Payoffs, ticket: int, worked_out: WorkedOut) -> Grid:
    """Make a grid with a row for every bet of one kind, in the order in which a track posts them."""

    def write(typed: Typed) -> Edit:
        posted = dict(payoffs)
        refused = {}
        for (row, column), text in typed.items():
            try:
                if text:
                    posted[bets[row]] = _read_payoff(text, ticket)
                elif posted.get(bets[row]):
                    del posted[bets[row]]
            except InputError as error:
                refused[row, column] = str(error)
        return Edit(EditSettings({"payoffs": posted}), refused)

    return Grid(
        "The posted payoff of each bet",
        [f"Pays for ${ticket}", *worked_out],
        [
            [_payoff_text(payoffs.get(bet), ticket), *(text(at) for text in worked_out.values())]
            for at, bet in enumerate(bets)
        ],
        write,
        worked_out=len(worked_out),
        row_titles=bets,
        subject=f"{bets[0]} to {bets[-1]}",
    )


def slip_grid(teams: int, payoffs: Payoffs, ticket: int, worked_out: WorkedOut, bets: Sequence[str]) -> Grid:
    """Make the grid of a person's own bets. `bets` has the one that was last on each row, or no text."""
    if sorted(filter(None, bets)) != sorted(payoffs):  # they have been changed in some other way
        bets = list(payoffs)
    place = {bet: at for at, bet in enumerate(payoffs)}

    def cells(bet: str) -> list[str]:
        return [bet, _payoff_text(payoffs[bet], ticket), *(text(place[bet]) for text in worked_out.values())]

    rows = [cells(bet) if bet else [] for bet in bets]
    return Grid(
        "Your bets, and their payoffs",
        ["Bet", f"Pays for ${ticket}", *worked_out],
        rows if payoffs else [],
        partial(
            _write_slip, teams, ticket, {row: (bet, payoffs[bet]) for row, bet in enumerate(bets) if bet}
        ),
        worked_out=len(worked_out),
        grows_to=MOST_BETS,
        subject=str(teams),
        spread=partial(_as_bet_and_payoff, teams),
    )


def _write_slip(
    teams: int, ticket: int, before: Mapping[int, tuple[str, float | None]], typed: Typed
) -> Edit:
    bets = {row: bet for row, (bet, _) in before.items()}
    payoffs = {row: payoff for row, (_, payoff) in before.items()}
    refused: dict[Cell, str] = {}
    retyped = {row: text for (row, column), text in typed.items() if column == _BET}
    row_of = {bet: row for row, bet in bets.items() if row not in retyped}
    for row, text in retyped.items():
        try:
            bet = read_bet(text, teams).name if text else ""
            if bet and row_of.setdefault(bet, row) != row:
                raise InputError(f"{bet} is already on row {row_of[bet] + 1}")
            bets[row] = bet
            if not bet and payoffs.get(row) and (row, _PAYOFF) not in typed:
                refused[row, _PAYOFF] = _NEEDS_A_BET
        except InputError as error:
            refused[row, _BET] = str(error)
    for (row, column), text in typed.items():
        if column != _PAYOFF:
            continue
        try:
            if text and (not bets.get(row) or (row, _BET) in refused):
                raise InputError(_NEEDS_A_BET)
            payoffs[row] = _read_payoff(text, ticket) if text else None
        except InputError as error:
            refused[row, _PAYOFF] = str(error)
    # A row whose new bet was refused keeps its old one, unless that has just moved to another row.
    slip = {bet: row for row, bet in sorted(bets.items()) if bet and row_of.get(bet, row) == row}
    on_row = {row: bet for bet, row in slip.items()}
    layout = [on_row.get(row, "") for row in range(max(on_row, default=-1) + 1)]
    edit = EditSettings({"payoffs": {bet: payoffs.get(row) for bet, row in slip.items()}})
    return Edit(InOrder([edit, Remember(SLIP_ROWS, layout)]), refused)


def _as_bet_and_payoff(teams: int, cells: Sequence[str]) -> Sequence[str]:
    """Part a line as a track posts it, such as `$2 Exacta 4-1 $41.20`, into a bet and its payoff.

    Any other row is returned as it is.
    """
    price = re.match(r"\$([1-9])(?:\.00)?\s+", cells[0])
    first = cells[0][price.end() if price else 0 :]
    parts = [*(part.strip() for part in re.split(r"[=:]|\s(?=\$)(?<!for )", first, maxsplit=1)), *cells[1:]]
    if len(parts) > 1 and parts[0].isalpha():  # the kind of bet has a column of its own
        parts[:2] = [" ".join(parts[:2])]
    # Spaces may part a bet's teams too, but not once dashes or slashes have.
    if len(parts) == 1 and (re.search(r"[-/]\S*\w \S+$", first) or not _is_bet(first, teams)):
        parts = first.rsplit(" ", 1)
    if not _is_bet(parts[0], teams) or parts[1:2] == ["box"]:
        return cells
    if price and len(parts) > 1 and _AMOUNT.fullmatch(parts[1]):
        parts[1] += f" for ${price[1]}"
    return parts


def _is_bet(text: str, teams: int) -> bool:
    with suppress(InputError):
        return bool(read_bet(text, teams))
    return False
