"""A season at the fronton."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.stats import mean_and_spread
from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.games.jai_alai.season import MOST_GAMES, SEASONS, Seasons, play_seasons
from gamesim_gui.games.jai_alai.slip import HOUSE_KEEPS, Slip
from gamesim_gui.report.charts import Line, Lines
from gamesim_gui.report.page import NEEDS_EXACT, Choice, PageContent, Results, Study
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


CHOICES = (
    Choice("bankroll", "Bankroll", default="$200", read=_read_amount),
    Choice("stake", "A ticket", default="$2", read=_read_amount),
    Choice("games", "Games", default="500", read=partial(read_count, most=MOST_GAMES, least=1)),
)


class _Found(NamedTuple):
    seasons: Seasons
    slip: Slip
    bankroll: float
    cost: float
    mean: float
    """Of one game's gain, exactly."""
    spread: float


def season_study(rates: JaiAlaiRates, payoffs: Mapping[str, float | None], results: Results) -> Study | None:
    game, seed, odds = results.run.game, results.run.seed, results.odds
    bankroll, stake, games = map(results.typed, CHOICES)
    if odds is None:
        return None

    def run(options: StudyOptions, _: object) -> Iterator[_Found]:
        slip = Slip.of(rates, payoffs or {rates.win.names[int(rates.win.exact(odds).argmax())]: None})
        cost = stake * float(slip.tickets.sum())
        if cost > bankroll:
            raise InputError(f"the slip costs {words.money(cost)} a game, which is more than the bankroll")
        net = stake * slip.winnings(odds, len(rates.orders)) - cost
        seasons = play_seasons(game, seed, net, cost, bankroll, games, options)
        yield _Found(seasons, slip, bankroll, cost, *mean_and_spread(net, odds[0, : len(net)]))

    return Study((game, seed, bankroll, stake, games), run)


def season_page(results: Results) -> PageContent:
    controls, found = [results.shown(choice) for choice in CHOICES], results.studied
    if results.odds is None or not found:
        return PageContent(None, note=NEEDS_EXACT * (results.odds is None), controls=controls)
    seasons, slip, bankroll, cost, mean, spread = found
    x, ends = seasons.games.astype(np.float64), seasons.bankrolls[:, -1]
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
    note = words.sentences(
        f"Return on stakes: {returned:+z.1%} here, and {mean / cost:+z.1%} exactly.",
        f"With no payoff posted, the house is taken to keep {HOUSE_KEEPS:.0%}."
        if np.isnan(slip.posted).any()
        else "",
        _time_to_show(mean, spread, cost),
    )
    columns = [
        Column("Season", range(1, SEASONS + 1)),
        Column("Games played", seasons.played),
        money_column("Final bankroll", ends),
    ]
    return PageContent(chart, Table(columns), note, controls)


def _time_to_show(mean: float, spread: float, cost: float) -> str:
    """By the normal approximation, for a bettor who can afford to go on."""
    if abs(mean) < cost * 1e-9:
        return "The bet is fair."
    games = (NormalDist().inv_cdf(_SURE) * spread / mean) ** 2
    about = f"about {float(f'{math.ceil(games):.2g}'):,.0f} games"
    if games < 30:
        return ""
    return f"It takes {about} to be {_SURE:.0%} sure of being {'ahead' if mean > 0 else 'behind'}."
