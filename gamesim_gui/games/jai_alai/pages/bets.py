"""The Prices view says what a bet must pay to break even, and what it returns at a posted payoff."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from gamesim_gui.analysis.watching import clearly_above
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.games.jai_alai.bets import BETS, read_bet
from gamesim_gui.games.jai_alai.measures import JaiAlaiRates
from gamesim_gui.games.jai_alai.pages.bet_figures import BetFigures, opening, some_bets
from gamesim_gui.games.jai_alai.pages.bet_grids import BETS_PAGE, POSTED_ROWS, payoff_grid, posted_grid
from gamesim_gui.games.jai_alai.prices import Prices
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.report.change import Choose, InOrder
from gamesim_gui.report.charts import Bars, Hue, Series
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.grid import Edit, Typed
from gamesim_gui.report.page import Headline, Page, PageContent, Shows, TooClose
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, money_column
from gamesim_gui.report.wording import caption_with_rules
from gamesim_gui.text import words

_POSTED = "posted"
_KINDS = {name: kind.title for name, kind in BETS.items()} | {_POSTED: "All posted payoffs"}
_BET = Choice(BETS_PAGE, "bet", "Bet", str, "win", options=_KINDS)
TICKET = Choice(BETS_PAGE, "ticket", "Ticket", int, "1", options={"1": "$1 tickets", "2": "$2 tickets"})
_QUESTION = "What must a bet pay to be worth making?"
_HOW = "Type a track's payoff (7.50) or odds (5/2) under Pays. To bet, turn to Slip."
_NONE_POSTED = "Type or paste the track's payoffs,\nlike win 1 $7.50 or trifecta box 1-2-4 $480."
_EVEN = 1e-9
_MOST_CHARTED = 6
"""The most bars drawn of a list of pairs, trifectas or mixed bets, which is too long to chart whole."""


def bets_page(rates: JaiAlaiRates, settings: JaiAlaiSettings) -> Page:
    content = partial(_content, rates, settings)
    return Page(BETS_PAGE, "Prices", content, (_BET, TICKET), topic="Bet", shows=Shows.OWN)


def _content(rates: JaiAlaiRates, settings: JaiAlaiSettings, results: Results) -> PageContent:
    payoffs = settings.payoffs
    bet_choice = _BET.with_default(_POSTED) if payoffs else _BET
    controls = [results.picker(bet_choice), results.picker(TICKET)]
    kind = results.value(bet_choice)
    ticket = results.value(TICKET)
    if kind == _POSTED:
        prices = Prices.of(rates, [read_bet(bet, rates.teams) for bet in payoffs], payoffs)
    else:
        prices = Prices.of_kind(rates, kind, payoffs)
    figures = BetFigures(settings, prices, results, ticket)
    best_first = np.lexsort((-np.nan_to_num(figures.chance), -np.nan_to_num(figures.gain, nan=-np.inf)))
    if kind == _POSTED:
        costs = [
            Column("Tickets", prices.tickets.astype(np.int64)),
            money_column("Cost", prices.tickets * ticket),
        ]
        grid = posted_grid(settings, ticket, figures.worked_out(costs[1:]), results.recall(POSTED_ROWS))
        table = figures.table(np.arange(len(payoffs)), costs)
    else:
        grid = payoff_grid(settings, prices.bets, ticket, figures.worked_out())
        table = figures.table(best_first)
    grid = grid._replace(write=partial(_staying_on, kind, grid.write))
    if not prices.bets:
        return PageContent(None, note=_NONE_POSTED, controls=controls, grid=grid, question=_QUESTION)
    chart = _chart(figures, kind, ticket, best_first)
    headline = _headline(settings, figures, kind, ticket)
    caption = caption_with_rules(results.run.game, "the exact odds") if figures.is_exact else ""
    return PageContent(chart, table, "", controls, grid, headline, _QUESTION, hint=_HOW, caption=caption)


def _chart(figures: BetFigures, kind: str, ticket: int, best_first: Array) -> Bars:
    """Chart each bet's break-even payoff, beside its posted one."""
    bets = figures.prices.bets
    is_by_team = kind != _POSTED and BETS[kind].teams == 1
    drawn: list[int] = list(range(len(bets))) if is_by_team else best_first[:_MOST_CHARTED].tolist()

    def tip(bar: int) -> str:
        at = drawn[bar]
        lines = [opening(bets[at]), f"Break-even: {figures.break_even_text(at)}"]
        if not np.isnan(figures.posted[at]):
            lines += [f"Posted: {figures.posted_text(at)}", f"Return: {figures.gain_text(at)}"]
        return "\n".join(lines)

    def series(name: str, values: Floats, text: Callable[[int], str], hue: Hue) -> Series:
        return Series.plain(name, values[drawn], tip, lambda bar: text(drawn[bar]), hue)

    hue = Hue.THEORY if figures.is_exact else Hue.SIMULATED
    bars = [series("Break-even", figures.break_even, figures.break_even_text, hue)]
    subject = words.plural(_bet_noun(kind))
    if len(drawn) < len(bets):
        rank = "likeliest" if np.isnan(figures.posted).all() else "most promising"
        subject = f"the {len(drawn)} {rank} {subject}"
    if not np.isnan(figures.posted[drawn]).all():
        bars.append(series("Posted", figures.posted, figures.posted_text, Hue.ENTERED))
    return Bars(
        title=f"What {subject} must pay to break even",
        y_title=f"For ${ticket}",
        unit="money",
        labels=[bets[at] if kind == _POSTED else bets[at].split()[1] for at in drawn],
        badges=range(1, len(bets) + 1) if is_by_team else (),
        series=bars,
        simulated=False,
    )


def _bet_noun(kind: str) -> str:
    return "bet" if kind == _POSTED else f"{kind} bet"


def _as_spoken(settings: JaiAlaiSettings, bets: Sequence[str], kind: str) -> str:
    """Name some bets as a person would say them, as in `team 1 or team 2 to win`."""
    if kind == _POSTED or BETS[kind].teams > 1:
        return some_bets(settings, bets, "or")
    teams = [settings.names_in(bet) or f"team {bet.split()[1]}" for bet in bets]
    return f"{words.some(teams, 3, 'or')} to {kind}"


def _headline(settings: JaiAlaiSettings, figures: BetFigures, kind: str, ticket: int) -> Headline:
    """Name the bet with the best average return or, if no payoff is posted, the lowest break-even payoff."""
    is_posted = not np.isnan(figures.gain).all()
    merit = figures.gain if is_posted else -figures.break_even
    if np.isnan(merit).all():
        return Headline("")
    best = np.flatnonzero(np.isclose(merit, np.nanmax(merit), rtol=1e-12, atol=1e-12)).tolist()
    bets = [figures.prices.bets[at] for at in best]
    named = _as_spoken(settings, bets, kind)
    if not is_posted:
        price = f"{figures.break_even_text(best[0])} for ${ticket}"
        if not figures.is_exact:
            return Headline(
                f"At its rate so far, a bet on {named} must pay {price} to break even.",
                "The bet that has won most may have been lucky, and then its true price is higher.",
            )
        others = "The other bets must pay more." if len(best) < np.isfinite(merit).sum() else ""
        return Headline(f"To break even, a bet on {named} must pay {price}.", others)
    if not figures.is_exact:
        return _from_the_run(settings, figures, kind, named, best[0])
    gain = figures.gain[best[0]]
    share = words.fixed_percent(abs(gain), 1)
    among = f"Of the posted {words.plural(_bet_noun(kind))}"
    proviso = "That is on average, by the exact odds, if the teams' skills are as set here."
    if abs(gain) < _EVEN:
        return Headline(f"{among}, the best only breaks even: {named}.", proviso)
    if gain > 0:
        return Headline(f"{among}, the best is {named}: it gains {share}.", proviso)
    return Headline(f"{among}, the best is {named}, but it still loses {share}.", proviso)


def _from_the_run(
    settings: JaiAlaiSettings, figures: BetFigures, kind: str, leader: str, at: int
) -> Headline:
    """Say which bets the run shows to gain. Its `leader` may just be the luckiest of many."""
    prices = figures.prices
    posted = np.flatnonzero(~np.isnan(prices.posted))
    hits, games = figures.estimates.hits[posted], figures.estimates.of[posted]
    needed = prices.tickets[posted] / prices.posted[posted]
    detail = "None of them has won yet."
    if hits.any():
        detail = f"The best return so far, which may be lucky, is {figures.gain[at]:+z.1%} on {leader}."
    if (gains := clearly_above(hits, games, needed, len(posted))).any():
        named = _as_spoken(settings, [prices.bets[each] for each in posted[gains]], kind)
        return Headline(f"At these prices, a bet on {named} gains by more than luck.", detail)
    if ((needed > 1) | clearly_above(games - hits, games, 1 - needed, len(posted))).all():
        return Headline(f"At these prices, every posted {_bet_noun(kind)} loses in the long run.", detail)
    return TooClose("It is too early to say whether any of these bets gains.", detail)


def _staying_on(kind: str, write: Callable[[Typed], Edit], typed: Typed) -> Edit:
    """Apply typing to a grid, and keep the page on this `kind` of bet.

    Posting a payoff would otherwise switch the page to the list of all posted bets.
    """
    change, refused = write(typed)
    # The pick goes first, or that other grid would show for a moment, and the cursor would lose its row.
    return Edit(InOrder([Choose(_BET, kind), change]), refused)
