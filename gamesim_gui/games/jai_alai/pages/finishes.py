"""The headline and pages on whether the scoring evens out, and on how long games last."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gamesim_gui.analysis.stats import mean_and_spread, wilson
from gamesim_gui.analysis.unevenness import trials_to_move
from gamesim_gui.analysis.watching import even_within, shares_differ, watched_z
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.games.jai_alai.measures import JaiAlaiRates
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.report.charts import Bars, Hue, ReferenceLine, Series
from gamesim_gui.report.page import Headline, Page, PageContent, TooClose
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, exact_column, rate_table, value_column
from gamesim_gui.text import words

_PLACE_HUES = (Hue.SIMULATED, Hue.ONE_RIVAL, Hue.OTHER_RIVAL)
_HOW_LONG = "How long does a game last?"


def _teams_at(shares: Floats, share: float) -> str:
    teams = (np.flatnonzero(np.isclose(shares, share, rtol=1e-12, atol=0)) + 1).tolist()
    return f"team {teams[0]} wins" if len(teams) == 1 else f"teams {words.listed(teams)} each win"


def headline(rates: JaiAlaiRates, results: Results, skilled: bool) -> Headline:
    wins = results.read(rates.win)
    games = results.run.total
    fair = 1 / rates.teams
    exact = ""
    if results.odds is not None:
        most, least = wins.exact.max(), wins.exact.min()
        exact = (
            f"In theory, {_teams_at(wins.exact, most)} {words.exact_percent(most)} of games, and "
            f"{_teams_at(wins.exact, least)} {words.exact_percent(least)}."
            if most - least > 1e-12
            else f"In theory, every team wins {words.exact_percent(fair)} of games."
        )
    if not games:
        return Headline("", exact=exact)
    best, worst = int(wins.hits.argmax()), int(wins.hits.argmin())
    size = words.counted(games, "game")
    detail = f"Of {size}, team {best + 1} won {wins.text(best)} and team {worst + 1} won {wins.text(worst)}."
    if best == worst:
        detail = f"Of {size}, every team won {wins.text(best)}."
    if shares_differ(wins.hits):
        answer = (
            "With these skills, the teams do not win equally."
            if skilled
            else "No, the scoring does not even out."
        )
    # The best team's upper limit and the worst team's lower one must both hold.
    elif times := even_within(*wilson(wins.hits, games, watched_z(games, comparisons=2))):
        answer = f"About even: no team's chance is more than {times} times another's."
    else:
        return TooClose(
            "Too early to say whether the teams win equally.", f"{detail} It takes more games to tell.", exact
        )
    return Headline(answer, detail, exact)


def finishes_page(rates: JaiAlaiRates, settings: JaiAlaiSettings) -> Page:
    return Page(
        "finishes", "Finishes", partial(_finishes_content, rates, settings.team_labels), topic="Result"
    )


def _finishes_content(rates: JaiAlaiRates, teams: Sequence[str], results: Results) -> PageContent:
    series = {name: results.read(family) for name, family in rates.finishes.items()}
    wins = series["First"]
    chart = Bars(
        title="Finishes by post position",
        x_title="Post position (team)",
        y_title="Share of games",
        labels=teams,
        badges=range(1, rates.teams + 1),
        series=[
            Series.of(name, series[name], colour=hue) for name, hue in zip(series, _PLACE_HUES, strict=True)
        ],
        level=ReferenceLine("Fair share", 1 / rates.teams),
        hidden=frozenset(["Second", "Third"]),
    )
    columns = [Column("Team", range(1, rates.teams + 1))]
    figures = []
    if results.run.total:
        columns += [Column("Wins", wins.hits), *(value_column(name, read) for name, read in series.items())]
        figures.append(f"{words.percent(float(trials_to_move(wins.value)), wins.margins.max())} in this run")
    if results.odds is not None:
        columns += [
            exact_column(f"Exact {name}", read)
            for name, read in zip(("1st", "2nd", "3rd"), series.values(), strict=True)
        ]
        figures.append(f"{words.exact_percent(round(float(trials_to_move(wins.exact)), 12), 3)} in theory")
    note = f"{rates.unfairness.meaning} It is {' and '.join(figures)}."
    return PageContent(chart, Table(columns, rates.win.names), note if figures else "")


def length_content(rates: JaiAlaiRates, results: Results) -> PageContent:
    estimates = results.read(rates.length)
    points = np.arange(1.0, len(rates.length) + 1)
    possible = np.flatnonzero((estimates.hits > 0) | (estimates.exact > 0))
    if not len(possible):
        return PageContent(None, note="No games yet.", question=_HOW_LONG)
    lengths = np.arange(possible[0], possible[-1] + 1)
    chart = Bars(
        title="The length of games",
        x_title="Points played, before any playoff",
        y_title="Share of games",
        labels=[str(index + 1) for index in lengths],
        series=[Series.of("Simulated", estimates, lengths)],
    )
    sampled = ""
    exact = ""
    if games := results.run.total:
        mean, spread = mean_and_spread(points, estimates.value)
        length = f"{mean:.{words.decimals_for(2 * spread / games**0.5)}f}"
        sampled = f"Games lasted {length} {'point' if length == '1' else 'points'} on average."
    if results.odds is not None:
        least, most = lengths[0] + 1, lengths[-1] + 1
        exact = f"In theory: always {least}."
        if least < most:
            exact = f"In theory: {points @ estimates.exact:.6g} on average, and from {least} to {most}."
    labels = [words.counted(index + 1, "point") for index in lengths.tolist()]
    table = rate_table("Length", estimates, lengths, labels)
    return PageContent(chart, table, headline=Headline(sampled, exact=exact), question=_HOW_LONG)
