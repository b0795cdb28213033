"""The Season page follows many bettors who each play the slip in game after game."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.stats import mean_and_spread
from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import Model
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.games.jai_alai.season import MOST_GAMES, SEASONS, Seasons, play_seasons
from gamesim_gui.games.jai_alai.slip import HOUSE_KEEPS, Slip
from gamesim_gui.report.charts import Line, Lines
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.page import NEEDS_EXACT, Page, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, money_column
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted, read_count, read_money

_PATHS_DRAWN = 40
_SURE = 0.95


def _read_amount(text: str) -> float:
    if not 0.01 <= (amount := read_money(text)) <= 1e12:
        raise InputError(f"{quoted(text)} is not an amount from $0.01 to $1,000,000,000,000")
    return amount


_PAGE = "season"
_BANKROLL = Choice(_PAGE, "bankroll", "Bankroll", _read_amount, "$200")
_STAKE = Choice(_PAGE, "stake", "A ticket", _read_amount, "$2")
_GAMES = Choice(_PAGE, "games", "Games", partial(read_count, most=MOST_GAMES, least=1), "500")


class _Played(NamedTuple):
    seasons: Seasons
    slip: Slip
    bankroll: float
    cost: float
    mean: float
    """This is the exact mean of one game's gain, and `spread` is its standard deviation."""
    spread: float


@dataclass(frozen=True)
class _Betting(Study[_Played]):
    """This study plays the seasons. With no bets on the slip, each bettor backs the likeliest winner."""

    game: Model
    seed: int
    rates: JaiAlaiRates
    payoffs: Mapping[str, float | None]
    bankroll: float
    stake: float
    games: int
    odds: Floats = field(compare=False)

    def run(self, options: StudyOptions, earlier: _Played | None) -> Iterator[_Played]:
        rates = self.rates
        favourite = rates.win.names[int(rates.win.exact(self.odds).argmax())]
        slip = Slip.of(rates, self.payoffs or {favourite: None})
        cost = self.stake * float(slip.tickets.sum())
        if cost > self.bankroll:
            raise InputError(f"the slip costs {words.money(cost)} a game, which is more than the bankroll")
        net = self.stake * slip.winnings(self.odds, len(rates.orders)) - cost
        seasons = play_seasons(self.game, self.seed, net, cost, self.bankroll, self.games, options)
        yield _Played(seasons, slip, self.bankroll, cost, *mean_and_spread(net, self.odds[0, : len(net)]))


def season_page(rates: JaiAlaiRates, payoffs: Mapping[str, float | None]) -> Page:
    def study(results: Results) -> _Betting | None:
        if results.odds is None:
            return None
        picked = results.value(_BANKROLL), results.value(_STAKE), results.value(_GAMES)
        return _Betting(results.run.game, results.run.seed, rates, payoffs, *picked, results.odds)

    choices = (_BANKROLL, _STAKE, _GAMES)
    return Page(_PAGE, "Season", _content, choices, topic="Bet", study=study, slow=True)


def _content(results: Results) -> PageContent:
    if results.odds is None:
        return PageContent(None, note=NEEDS_EXACT)
    if not (played := results.found_by(_Betting)):
        return PageContent(None)
    seasons, slip, bankroll, cost, mean, spread = played
    x = seasons.games.astype(np.float64)
    ends = seasons.bankrolls[:, -1]
    lines = [
        Line("Ruined" if ruined else "One bettor", x, path, colour=3 if ruined else 0, faint=True)
        for path, ruined in zip(seasons.bankrolls[:_PATHS_DRAWN], seasons.ruined, strict=False)
    ]
    expected = bankroll + mean * x
    lines += [
        Line(f"Mean of {SEASONS:,}", x, seasons.bankrolls.mean(axis=0), colour=4),
        Line("Expected, but for ruin", x, np.where(expected >= 0, expected, np.nan), "dashed"),
    ]
    ahead, ruined = (
        words.fixed_percent(share, 1) for share in ((ends > bankroll + 1e-9).mean(), seasons.ruined.mean())
    )
    bets = slip.bets[0].name if len(slip.bets) == 1 else f"a slip of {len(slip.bets)} bets"
    chart = Lines(
        title=f"{SEASONS:,} seasons of {bets}, at {words.money(cost)} a game",
        subtitle=f"{ahead} end ahead, and {ruined} are ruined.",
        x_title="Games",
        has_findings=True,
        y_title="Bankroll",
        unit="money",
        lines=lines,
    )
    returned = (ends - bankroll).sum() / (seasons.played.sum() * cost)
    house = f"With no payoff posted, the house is taken to keep {HOUSE_KEEPS:.0%}."
    note = words.sentences(
        f"Return on stakes: {returned:+z.1%} here, and {mean / cost:+z.1%} exactly.",
        house if np.isnan(slip.posted).any() else "",
        _time_to_show(mean, spread, cost),
    )
    columns = [
        Column("Season", range(1, SEASONS + 1)),
        Column("Games played", seasons.played),
        money_column("Final bankroll", ends),
    ]
    return PageContent(chart, Table(columns), note)


def _time_to_show(mean: float, spread: float, cost: float) -> str:
    """Say how many games make a bettor with unlimited credit sure of the result, by the normal curve."""
    if abs(mean) < cost * 1e-9:
        return "The bet is fair."
    games = (NormalDist().inv_cdf(_SURE) * spread / mean) ** 2
    about = f"about {float(f'{math.ceil(games):.2g}'):,.0f} games"
    if games < 30:
        return ""
    return f"It takes {about} to be {_SURE:.0%} sure of being {'ahead' if mean > 0 else 'behind'}."
