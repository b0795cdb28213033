"""The Slip view takes a person's bets, and says what they cost and what they bring back."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gamesim_gui.games.jai_alai.bets import BETS, dashed, read_bet
from gamesim_gui.games.jai_alai.pages.bet_figures import BetFigures, assumptions, in_theory
from gamesim_gui.games.jai_alai.pages.bet_grids import SLIP_PAGE, SLIP_ROWS, rows_of, slip_grid
from gamesim_gui.games.jai_alai.pages.bets import TICKET
from gamesim_gui.games.jai_alai.prices import Slip
from gamesim_gui.games.jai_alai.settings import USUAL_STAKE, JaiAlaiSettings
from gamesim_gui.report.change import EditSettings, InOrder, Remember
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Command, Control
from gamesim_gui.report.page import Headline, Page, PageContent, Shows
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, money_column
from gamesim_gui.text import words

_KIND = Choice(SLIP_PAGE, "kind", "Bet", str, "win", options={name: BETS[name].title for name in BETS})
_TEAM_MENUS = {"team": "Team", "second-team": "Second team", "third-team": "Third team"}
_QUESTION = "What do your bets cost, and what do they bring back?"
_ADD = f"Bet {words.money(USUAL_STAKE)}"
_EMPTY = f"Your slip is empty. Pick a bet and press {_ADD}, or type one, like trifecta box 1-2-4."
_HOW = "Each game that you watch says what the slip won."


def slip_page(settings: JaiAlaiSettings, slip: Slip) -> Page:
    return Page(SLIP_PAGE, "Slip", partial(_content, settings, slip), topic="Bet", shows=Shows.OWN)


def _content(settings: JaiAlaiSettings, slip: Slip, results: Results) -> PageContent:
    ticket = results.value(TICKET)
    figures = BetFigures(settings, slip.prices, results, ticket)
    cost = money_column("Cost", slip.costs)
    rows = rows_of(slip.stakes, results.recall(SLIP_ROWS))
    grid = slip_grid(settings, ticket, figures.worked_out([cost], on_a_slip=True), rows)
    controls = _controls(settings, results, rows)
    if not slip.stakes:
        return PageContent(None, note=_EMPTY, controls=controls, grid=grid, question=_QUESTION)
    costs = [
        Column("Tickets", slip.prices.tickets.astype(np.int64)),
        money_column("Stake", np.array([*slip.stakes.values()])),
        cost,
    ]
    table = figures.table(np.arange(len(slip.stakes)), costs)
    note = words.sentences(
        f"Your slip costs {words.money(slip.cost)} a game." if results.hidden else "",
        "" if results.odds is None else assumptions(settings, slip, results.odds),
    )
    return PageContent(None, table, note, controls, grid, _headline(slip, results), _QUESTION, hint=_HOW)


def _controls(settings: JaiAlaiSettings, results: Results, rows: Sequence[str]) -> list[Control]:
    """Return the menus that make up a bet, and the buttons that add it to the slip and clear that."""
    kind = results.value(_KIND)
    controls: list[Control] = [results.picker(_KIND)]
    free = {
        str(team): label if label != str(team) else f"Team {team}"
        for team, label in enumerate(settings.team_labels, 1)
    }
    picked = []
    for name, title in list(_TEAM_MENUS.items())[: BETS[kind].teams]:
        menu = Choice(SLIP_PAGE, name, title, int, next(iter(free)), options=free)
        controls.append(results.picker(menu))
        picked.append(results.value(menu))
        free = {team: label for team, label in free.items() if team != results.text(menu)}
    bet = read_bet(f"{kind} {dashed(picked)}", settings.teams).name
    stakes = settings.stakes
    add = EditSettings({"slip": stakes | {bet: round(stakes.get(bet, 0) + USUAL_STAKE, 6)}})
    place = Remember(SLIP_ROWS, list(rows) if bet in stakes else [*rows, bet])
    return [
        *controls,
        Command(_ADD, f"Add {words.money(USUAL_STAKE)} on {bet} to the slip", InOrder([add, place])),
        Command("Clear", "Take every bet off the slip", EditSettings({"slip": {}}), applies=bool(stakes)),
    ]


def _headline(slip: Slip, results: Results) -> Headline:
    costs = f"Your slip costs {words.money(slip.cost)} a game"
    paid = slip.winnings(results.odds)
    if np.isnan(paid).any():
        return Headline(f"{costs}.", "What it brings back is not known until each bet has a payoff.")
    exact = ""
    if results.odds is not None:
        exact = in_theory(float(paid @ results.odds[0, : len(paid)]) - slip.cost, slip.cost)
    if not (games := results.run.total):
        return Headline(f"{costs}.", exact=exact)
    returned = float(paid @ results.run.counts[0, : len(paid)])
    return Headline(
        f"{costs}, and brought back {words.money(returned / games)} on average.",
        f"Over {words.counted(games, 'game')}, it cost {words.money(slip.cost * games)}"
        f" and brought back {words.money(returned)}.",
        exact,
    )
