"""Which trifectas beat the average, and which only seemed to?"""

import numpy as np

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.analysis.stats import LEVEL, chance_of_at_least
from gamesim_gui.engine.arrays import Mask
from gamesim_gui.engine.run import Run
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import Bars, HeatMap, ReferenceLine, Series, rate_squares
from gamesim_gui.report.page import Choice, Command, PageContent, Results
from gamesim_gui.report.tables import Column, rate_table
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences

LISTING_TITLE = "BETTER THAN AVERAGE TRIFECTAS"
ORDER = Choice(
    "order", "Show", {"ranked": "All, ranked", "numbered": "All, by number", "top": "The top 12"}, "ranked"
)


def _above_average(estimates: Estimates) -> Mask:
    return estimates.hits > estimates.of // len(estimates.hits)


def listing(rates: JaiAlaiRates, run: Run[RatedModel]) -> str:
    """The report that the assignment asks for."""
    estimates = Results(run, None).read(rates.trifecta)
    rows = [
        f"{' '.join(map(str, rates.orders[cell]))} {estimates.hits[cell]}"
        for cell in np.flatnonzero(_above_average(estimates))
    ]
    return "\n".join([f"{LISTING_TITLE}: {run.total} TRIALS", "WIN PLACE SHOW OCCURRENCES", *rows])


def trifectas_page(rates: JaiAlaiRates, results: Results) -> PageContent:
    estimates, count, games = results.read(rates.trifecta), len(rates.trifecta), results.run.total
    above = _above_average(estimates)
    if results.odds is None:
        # Each of so many trifectas has its chance to look good by luck.
        real = chance_of_at_least(estimates.hits, estimates.of, 1 / count) < LEVEL / count
        verdicts = ("Clearly above", "Maybe luck")
    else:
        real, verdicts = estimates.exact > (1 + 1e-12) / count, ("Really above", "Only luck")
    ranked = np.lexsort((-np.nan_to_num(estimates.exact), -estimates.hits))
    order = results.chosen(ORDER)
    likeliest = ranked if results.odds is None else np.argsort(-estimates.exact, kind="stable")
    ranking = {
        "ranked": ", commonest first" if results.odds is None else ", likeliest first",
        "top": ", commonest first",
    }
    shown = {"ranked": likeliest, "numbered": np.arange(count), "top": ranked[:12]}[order]
    bars = Series.of("", estimates, shown)
    kinds = {verdicts[0]: above & real, verdicts[1]: above & ~real, "Not above": ~above}
    chart = Bars(
        title=f"The top {len(shown)} trifectas" if order == "top" else f"All {count:,} trifectas",
        x_title="Win-place-show" + ranking.get(order, ""),
        y_title="Share of games",
        labels=bars.rates,
        series=[bars.only(mask[shown], name) for name, mask in kinds.items()],
        level=ReferenceLine("Average", 1 / count),
        grouped=False,
        hidden=frozenset([] if order == "top" else ["95% interval"]),
    )
    listed = ranked[(above if games else real)[ranked]]
    verdict = Column("Verdict", [verdicts[0] if real[cell] else verdicts[1] for cell in listed])
    table = rate_table("Above average", estimates, listed, extra=[verdict])
    beat = (
        f"{words.counted(above.sum(), 'trifecta')} beat the average count of {words.fixed(games / count, 2)}"
    )
    truly, lucky = int((above & real).sum()), int((above & ~real).sum())
    if results.odds is None:
        note = f"{beat}, {truly} of them by more than luck explains in {count:,} tries."
    elif games:
        note = (
            f"{beat}: {truly} really {words.agreeing(truly, 'is', 'are')} better, "
            f"and {lucky} {words.agreeing(lucky, 'was', 'were')} lucky."
        )
    else:
        note = f"Exactly {real.sum()} {words.agreeing(real.sum(), 'is', 'are')} better than average."
    copy = Command(
        "Copy the listing",
        "The better-than-average trifectas, as the assignment prints them",
        Change(copy=lambda: f"{listing(rates, results.run)}\n"),
        games > 0,
    )
    return PageContent(chart, table, sentences(note, estimates.misses()), [results.shown(ORDER), copy])


def winner_choice(teams: int) -> Choice:
    return Choice(
        "winner", "Winner", {"all": "Every team"} | {str(t): f"Team {t}" for t in range(1, teams + 1)}, "all"
    )


def heat_page(rates: JaiAlaiRates, results: Results) -> PageContent:
    estimates, teams = results.read(rates.trifecta), rates.teams
    rate_at = np.full((teams,) * 3, -1)
    rate_at[tuple(np.array(rates.orders).T - 1)] = range(len(rates.orders))
    numbers = [str(team) for team in range(1, teams + 1)]
    winner = results.chosen(winner_choice(teams))
    winners = range(teams) if winner == "all" else [int(winner) - 1]
    shown = rate_at[list(winners)].reshape(-1, teams)
    chart = HeatMap(
        title="Every trifecta's share of games"
        if winner == "all"
        else f"Trifectas in which team {winner} wins",
        x_title="The team that shows (third)",
        y_title="The team that places (second)",
        rows=numbers,
        columns=numbers,
        blocks=[f"{team + 1} wins" for team in winners] if winner == "all" else (),
        **rate_squares(estimates, shown),
        hidden=frozenset(["Exact"] if winner == "all" and results.run.total else []),
    )
    return PageContent(chart, rate_table("Trifecta", estimates, shown[shown >= 0]))
