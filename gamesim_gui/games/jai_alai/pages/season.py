"""The Season page follows many bettors who each play the slip in game after game."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.stats import mean_and_spread
from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.engine.arrays import Array, Counts, Floats, Mask
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.runner import outcomes_of
from gamesim_gui.games.jai_alai.pages.bet_figures import assumptions, in_theory
from gamesim_gui.games.jai_alai.prices import Slip
from gamesim_gui.games.jai_alai.settings import USUAL_STAKE, JaiAlaiSettings
from gamesim_gui.report.charts import Hue, Line, Lines
from gamesim_gui.report.choices import Choice, or_nothing
from gamesim_gui.report.page import Headline, Pace, Page, PageContent, why_no_odds
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, money_column
from gamesim_gui.report.wording import caption_with_rules
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted, read_count, read_money

SEASONS = 1000
MOST_GAMES = 20_000
_POINTS_ON_A_PATH = 60
_PATHS_DRAWN = 40
_SURE = 0.95
_MOST_SKEW = 0.2
"""The greatest skewness of a total for which the normal curve is trusted."""
_QUESTION = "What becomes of bettors who play the slip in game after game?"


class Seasons(NamedTuple):
    games: Array
    """The numbers of games after which the bankrolls are noted."""
    bankrolls: Floats
    """Each bettor's money, with a row for each bettor and a column for each of `games`."""
    ruined: Mask
    played: Counts
    """How many games each bettor played, before the season ended or the money ran out."""


def play_seasons(
    game: Model, seed: int, net: Floats, cost: float, bankroll: float, games: int, options: StudyOptions
) -> Seasons:
    """Play a season of so many games for each bettor, and follow the bankrolls.

    Each season is the next stretch of games from the seed. `net` is what each trifecta adds to the bankroll.
    A bettor who cannot pay for the slip stops for good.
    """
    moments = np.unique(np.linspace(0, games, _POINTS_ON_A_PATH + 1).astype(np.intp))
    bankrolls = []
    played = []
    waiting = np.zeros(0, np.uint16)
    for outcomes in outcomes_of(game, seed, 0, range(SEASONS * games), options.stop):
        waiting = np.concatenate([waiting, outcomes[:, 0]])
        seasons, waiting = np.split(waiting, [len(waiting) // games * games])
        paths = bankroll + np.pad(net[seasons].reshape(-1, games), [(0, 0), (1, 0)]).cumsum(axis=1)
        broke = paths < cost - 1e-9
        played.append(np.where(broke.any(axis=1), broke.argmax(axis=1), games))
        bankrolls.append(np.take_along_axis(paths, np.minimum(moments, played[-1][:, None]), axis=1))
        options.progress(sum(map(len, played)) / SEASONS)
    noted = np.concatenate(bankrolls)
    return Seasons(moments, noted, noted[:, -1] < cost - 1e-9, np.concatenate(played))


def _read_amount(text: str) -> float:
    if not 0.01 <= (amount := read_money(text)) <= 1e12:
        raise InputError(f"{quoted(text)} is not an amount from $0.01 to $1,000,000,000,000")
    return amount


_PAGE = "season"
_BANKROLL = Choice(_PAGE, "bankroll", "Bankroll", _read_amount, "$200")
_STAKE = Choice(_PAGE, "stake", "Every ticket", or_nothing(_read_amount))
"""A stake that replaces all those on the slip. The window shows it only while it is set."""
_GAMES = Choice(_PAGE, "games", "Games", partial(read_count, most=MOST_GAMES, least=1), "500")


class _Played(NamedTuple):
    seasons: Seasons
    slip: Slip
    bankroll: float
    net: Floats
    """The slip's profit or loss in one game, for each order of the first three teams."""


@dataclass(frozen=True)
class _Betting(Study[_Played]):
    """A study that plays the seasons. With no bets on the slip, each bettor backs the likeliest winner."""

    game: Model
    seed: int
    slip: Slip
    bankroll: float
    stake: float | None
    games: int
    odds: Floats = field(compare=False)

    def run(self, options: StudyOptions, earlier: _Played | None) -> Iterator[_Played]:
        win = self.slip.rates.win
        stakes = self.slip.stakes or {win.names[int(win.exact(self.odds).argmax())]: USUAL_STAKE}
        slip = replace(self.slip, stakes={bet: self.stake or stake for bet, stake in stakes.items()})
        if slip.cost > self.bankroll + 1e-9:
            raise InputError(
                f"the slip costs {words.money(slip.cost)} a game, which is more than the bankroll"
            )
        net = slip.winnings(self.odds) - slip.cost
        seasons = play_seasons(self.game, self.seed, net, slip.cost, self.bankroll, self.games, options)
        yield _Played(seasons, slip, self.bankroll, net)


def season_page(settings: JaiAlaiSettings, slip: Slip) -> Page:
    def study(results: Results) -> _Betting | None:
        if results.odds is None:
            return None
        picked = results.value(_BANKROLL), results.value(_STAKE), results.value(_GAMES)
        return _Betting(results.run.game, results.run.seed, slip, *picked, results.odds)

    choices = (_BANKROLL, _STAKE, _GAMES)
    return Page(
        _PAGE, "Season", partial(_content, settings), choices, topic="Bet", study=study, pace=Pace.SLOW
    )


def _content(settings: JaiAlaiSettings, results: Results) -> PageContent:
    controls = [results.picker(choice) for choice in (_BANKROLL, _GAMES, _STAKE) if results.text(choice)]
    if results.odds is None:
        return PageContent(None, note=why_no_odds(results), controls=controls, question=_QUESTION)
    if not (played := results.found_by(_Betting)):
        return PageContent(None, controls=controls, question=_QUESTION)
    seasons, slip, bankroll, net = played
    chances = results.odds[0, : len(net)]
    gain = float(net @ chances)
    ends = seasons.bankrolls[:, -1]
    ahead = words.fixed_percent((ends > bankroll + 1e-9).mean(), 1)
    ruined = words.fixed_percent(seasons.ruined.mean(), 1)
    games = words.counted(int(seasons.games[-1]), "game")
    returned = (ends - bankroll).sum() / (seasons.played.sum() * slip.cost)
    headline = Headline(
        f"After {games}, {ahead} of bettors are ahead, and {ruined} are ruined.",
        f"Each began with {words.money(bankroll)}. Their return on their stakes was {returned:+z.1%}.",
        in_theory(gain, slip.cost),
    )
    # Ruin settles a losing slip sooner than unlimited credit would.
    is_cut_short = gain < 0 and seasons.ruined.any()
    assumed = assumptions(settings, slip, results.odds)
    note = words.sentences(
        "" if settings.stakes else "Your slip is empty, so each bettor backs the likeliest winner.",
        assumed,
        "" if is_cut_short else _time_to_show(net / slip.cost, chances),
    )
    columns = [
        Column("Season", range(1, SEASONS + 1)),
        Column("Games played", seasons.played),
        money_column("Final bankroll", ends),
    ]
    chart = _chart(settings, played, gain)
    source = caption_with_rules(results.run.game, f"seed {results.run.seed}")
    caption = words.sentences(headline.exact, assumed, source)
    return PageContent(
        chart, Table(columns), note, controls, headline=headline, question=_QUESTION, caption=caption
    )


def _chart(settings: JaiAlaiSettings, played: _Played, gain: float) -> Lines:
    seasons, slip, bankroll, _ = played
    x = seasons.games.astype(np.float64)
    lines = [
        Line(
            "Ruined" if ruined else "One bettor",
            x,
            path,
            colour=Hue.UNLIKELY if ruined else Hue.SIMULATED,
            faint=True,
        )
        for path, ruined in zip(seasons.bankrolls[:_PATHS_DRAWN], seasons.ruined, strict=False)
    ]
    expected = bankroll + gain * x
    lines += [
        Line(f"Mean of {SEASONS:,}", x, seasons.bankrolls.mean(axis=0), colour=Hue.PICKED),
        Line("Expected, with unlimited credit", x, np.where(expected >= 0, expected, np.nan), "dashed"),
    ]
    first, *others = slip.stakes
    bets = f"a slip of {len(slip.stakes):,} bets" if others else settings.bet_label(first)
    return Lines(
        title=f"{SEASONS:,} seasons of {bets}, at {words.money(slip.cost)} a game",
        x_title="Games",
        y_title="Bankroll",
        unit="money",
        lines=lines,
    )


def _time_to_show(net: Floats, chances: Floats) -> str:
    """Say after how many games nearly all bettors would be ahead, or nearly all behind.

    Return "" if the slip breaks even, or the normal approximation is too poor to tell.
    """
    mean, spread = mean_and_spread(net, chances)
    if abs(mean) < 1e-9:
        return ""
    games = (NormalDist().inv_cdf(_SURE) * spread / mean) ** 2
    if games < 30 or abs((net - mean) ** 3 @ chances) > _MOST_SKEW * spread**3 * math.sqrt(games):
        return ""
    side = "ahead" if mean > 0 else "behind"
    return (
        f"With unlimited credit, about {_SURE:.0%} of bettors would be {side}"
        f" after {float(f'{games:.2g}'):,.0f} games."
    )
