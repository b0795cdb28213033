"""Betting has three grids: the payoffs of one kind of bet, all the posted payoffs, and the slip."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

from gamesim_gui.games.jai_alai.bets import read_bet
from gamesim_gui.games.jai_alai.prices import Payoffs
from gamesim_gui.games.jai_alai.settings import MOST_BETS, MOST_PAID, USUAL_STAKE, JaiAlaiSettings, read_stake
from gamesim_gui.report.change import EditSettings, InOrder, Remember
from gamesim_gui.report.choices import Memory
from gamesim_gui.report.grid import Cell, Edit, Grid, Typed
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted, read_payoff, write_money

WorkedOut: TypeAlias = Mapping[str, Callable[[int], str]]
"""A function that gives a bet's text from its index, under the title of each read-only column."""

BETS_PAGE = "bets"
SLIP_PAGE = "slip"
POSTED_ROWS = Memory(BETS_PAGE, list[str], [])
"""The bet on each row, remembered so that a blank row stays where it is."""
SLIP_ROWS = Memory(SLIP_PAGE, list[str], [])

_BET = 0
_BESIDE_THE_BET = 1
_SLIP_PAYOFF = 2
_NEEDS_A_BET = "this needs a bet beside it"
_AMOUNT = re.compile(r"\$?[\d.,' ]+")
_TICKET_PRICE = re.compile(r"\$([1-9])(?:\.00)?\s+")
_STAKE_FIRST = re.compile(r"(\$[\d.,]+)\s+(?:on\s+)?")


def _read_payoff(text: str, ticket: int) -> float:
    """Read a typed payoff as the return on $1.

    An amount of money is for a ticket of `ticket` dollars, and odds are the same for any ticket.
    """
    payoff = read_payoff(text) / (ticket if _AMOUNT.fullmatch(text) else 1)
    if not 0 < payoff <= MOST_PAID:
        raise InputError(f"{quoted(text)} is not a payoff above 0 and up to {MOST_PAID:,}")
    return payoff


def _payoff_text(payoff: float | None, ticket: int) -> str:
    return write_money(round(payoff * ticket, 6)) if payoff else ""


def _posting(settings: JaiAlaiSettings, payoffs: Payoffs) -> EditSettings:
    """Return the change that sets the posted payoffs, and leaves the slip's bets as they are.

    The slip is set too, since by default it would have a bet on every posted payoff.
    """
    return EditSettings({"payoffs": payoffs, "slip": settings.stakes})


def _repriced(
    payoffs: Payoffs, ticket: int, bets: Sequence[str], typed: Typed
) -> tuple[Payoffs, dict[Cell, str]]:
    """Return `payoffs` updated with the amounts typed beside `bets`, and why any cell was refused."""
    posted = dict(payoffs)
    refused = {}
    for (row, column), text in typed.items():
        bet = bets[row] if row < len(bets) else ""
        try:
            if text and not bet:
                raise InputError(_NEEDS_A_BET)
            if text:
                posted[bet] = _read_payoff(text, ticket)
            elif posted.get(bet):
                del posted[bet]
        except InputError as error:
            refused[row, column] = str(error)
    return posted, refused


def payoff_grid(settings: JaiAlaiSettings, bets: Sequence[str], ticket: int, worked_out: WorkedOut) -> Grid:
    """Make a grid with a row for every bet of one kind, in the order in which a track posts them."""
    payoffs = settings.payoffs

    def write(typed: Typed) -> Edit:
        posted, refused = _repriced(payoffs, ticket, bets, typed)
        return Edit(_posting(settings, posted), refused)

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


def rows_of(bets: Collection[str], remembered: Sequence[str]) -> Sequence[str]:
    """Return the bet to show on each row of a grid.

    The `remembered` rows, blanks included, are used if they still hold exactly these `bets`.
    """
    return remembered if bets and sorted(filter(None, remembered)) == sorted(bets) else list(bets)


def _cells(
    rows: Sequence[str], bets: Collection[str], typed_in: Callable[[str], list[str]], worked_out: WorkedOut
) -> list[list[str]]:
    place = {bet: at for at, bet in enumerate(bets)}
    return [
        [bet, *typed_in(bet), *(text(place[bet]) for text in worked_out.values())] if bet else []
        for bet in rows
    ]


def posted_grid(settings: JaiAlaiSettings, ticket: int, worked_out: WorkedOut, rows: Sequence[str]) -> Grid:
    """Make a grid of all the posted payoffs, to which any bet can be added."""
    payoffs = settings.payoffs
    rows = rows_of(payoffs, rows)

    def write(typed: Typed) -> Edit:
        after = _retyped(settings.teams, rows, payoffs, partial(_read_payoff, ticket=ticket), typed)
        left_alone = {
            (row, _BESIDE_THE_BET): _NEEDS_A_BET
            for row, bet in enumerate(rows)
            if typed.get((row, _BET)) == "" and payoffs.get(bet) and (row, _BESIDE_THE_BET) not in typed
        }
        changes = InOrder([_posting(settings, after.amounts), Remember(POSTED_ROWS, after.rows)])
        return Edit(changes, after.refused | left_alone)

    return Grid(
        "Your bets, and their payoffs",
        ["Bet", f"Pays for ${ticket}", *worked_out],
        _cells(rows, payoffs, lambda bet: [_payoff_text(payoffs[bet], ticket)], worked_out),
        write,
        worked_out=len(worked_out),
        grows_to=MOST_BETS,
        subject=str(settings.teams),
        spread=partial(_as_bet_and_amount, settings.teams),
    )


def slip_grid(settings: JaiAlaiSettings, ticket: int, worked_out: WorkedOut, rows: Sequence[str]) -> Grid:
    """Make the grid of a person's own bets. A stake stays with its row, and a payoff with its bet."""
    stakes = settings.stakes

    def write(typed: Typed) -> Edit:
        after = _retyped(settings.teams, rows, stakes, read_stake, typed)
        bets = ["" if (row, _BET) in after.refused else bet for row, bet in enumerate(after.rows)]
        prices = {cell: text for cell, text in typed.items() if cell[1] == _SLIP_PAYOFF}
        payoffs, refused = _repriced(settings.payoffs, ticket, bets, prices)
        slip = {bet: stake or USUAL_STAKE for bet, stake in after.amounts.items()}
        changes = InOrder([EditSettings({"payoffs": payoffs, "slip": slip}), Remember(SLIP_ROWS, after.rows)])
        return Edit(changes, after.refused | refused)

    def typed_in(bet: str) -> list[str]:
        return [words.money(stakes[bet]), _payoff_text(settings.payoffs.get(bet), ticket)]

    return Grid(
        "Your slip",
        ["Bet", "Stake", f"Pays for ${ticket}", *worked_out],
        _cells(rows, stakes, typed_in, worked_out),
        write,
        worked_out=len(worked_out),
        grows_to=MOST_BETS,
        subject=str(settings.teams),
        spread=partial(_as_slip_row, settings.teams),
    )


class _Retyped(NamedTuple):
    """A grid after typing: each row's bet, each bet's amount, and the refused cells."""

    rows: list[str]
    amounts: dict[str, float | None]
    refused: dict[Cell, str]


def _retyped(
    teams: int,
    rows: Sequence[str],
    before: Mapping[str, float | None],
    read: Callable[[str], float],
    typed: Typed,
) -> _Retyped:
    """Apply typing to a column of bets, and to the column of amounts beside it."""
    bets = {row: bet for row, bet in enumerate(rows) if bet}
    amounts = {row: before[bet] for row, bet in bets.items()}
    refused: dict[Cell, str] = {}
    retyped = {row: text for (row, column), text in typed.items() if column == _BET}
    row_of = {bet: row for row, bet in bets.items() if row not in retyped}
    for row, text in retyped.items():
        try:
            bet = read_bet(text, teams).name if text else ""
            if bet and row_of.setdefault(bet, row) != row:
                raise InputError(f"{bet} is already on row {row_of[bet] + 1}")
            bets[row] = bet
        except InputError as error:
            refused[row, _BET] = str(error)
    for (row, column), text in typed.items():
        if column != _BESIDE_THE_BET:
            continue
        try:
            if text and (not bets.get(row) or (row, _BET) in refused):
                raise InputError(_NEEDS_A_BET)
            amounts[row] = read(text) if text else None
        except InputError as error:
            refused[row, column] = str(error)
    # A row whose new bet was refused keeps its old one, unless that has just moved to another row.
    kept = {row: bet for row, bet in sorted(bets.items()) if bet and row_of.get(bet, row) == row}
    layout = [kept.get(row, "") for row in range(max(kept, default=-1) + 1)]
    return _Retyped(layout, {bet: amounts.get(row) for row, bet in kept.items()}, refused)


def _as_slip_row(teams: int, cells: Sequence[str]) -> Sequence[str]:
    """Split a line such as `win 1 $5`, `$5 on win 1` or `$2 Exacta 4-1 $41.20` into the slip's cells."""
    if not (stake := _STAKE_FIRST.match(cells[0])):
        return _as_bet_and_amount(teams, cells)
    bet, *rest = _as_bet_and_amount(teams, [cells[0][stake.end() :], *cells[1:]])
    if not _is_bet(bet, teams):
        return cells
    if rest and _AMOUNT.fullmatch(rest[0]):
        rest[0] += f" for {stake[1].removesuffix('.00')}"
    return [bet, stake[1], *rest]


def _as_bet_and_amount(teams: int, cells: Sequence[str]) -> Sequence[str]:
    """Split a line as a track posts it, such as `$2 Exacta 4-1 $41.20`, into a bet and its amount.

    Any other row is returned as it is.
    """
    price = _TICKET_PRICE.match(cells[0])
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
