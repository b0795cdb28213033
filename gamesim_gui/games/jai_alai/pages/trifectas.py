"""These pages show which trifectas beat the average, and which only seemed to."""

from functools import partial

import numpy as np

from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.analysis.stats import LEVEL, chance_of_at_least
from gamesim_gui.engine.arrays import Mask
from gamesim_gui.engine.run import Run
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.report.change import CopyText
from gamesim_gui.report.charts import Bars, HeatMap, ReferenceLine, Series, rate_squares
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Command
from gamesim_gui.report.page import Page, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, rate_table
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences

LISTING_TITLE = "BETTER THAN AVERAGE TRIFECTAS"
_ORDER = Choice(
    "trifectas",
    "order",
    "Show",
    str,
    "ranked",
    options={"ranked": "All, ranked", "numbered": "All, by number", "top": "The top 12"},
)


def _above_average(estimates: Estimates) -> Mask:
    return estimates.hits > estimates.of // len(estimates.hits)


def listing(rates: JaiAlaiRates, run: Run[WordedModel]) -> str:
    """List the trifectas that beat the average count, in the fixed format that the assignment asks for."""
    estimates = Results(run, None).read(rates.trifecta)
    rows = [
        f"{' '.join(map(str, rates.orders[cell]))} {estimates.hits[cell]}"
        for cell in np.flatnonzero(_above_average(estimates))
    ]
    return "\n".join([f"{LISTING_TITLE}: {run.total} TRIALS", "WIN PLACE SHOW OCCURRENCES", *rows])


def trifectas_page(rates: JaiAlaiRates) -> Page:
    return Page(
        "trifectas", "Ranked", partial(_ranked_content, rates), (_ORDER,), topic="Trifectas", show_table=True
    )


def _ranked_content(rates: JaiAlaiRates, results: Results) -> PageContent:
    estimates = results.read(rates.trifecta)
    count = len(rates.trifecta)
    games = results.run.total
    above = _above_average(estimates)
    if results.odds is None:
        # Each of so many trifectas has its chance to look good by luck.
        real = chance_of_at_least(estimates.hits, estimates.of, 1 / count) < LEVEL / count
        verdicts = ("Clearly above", "Maybe luck")
    else:
        real = estimates.exact > (1 + 1e-12) / count
        verdicts = ("Really above", "Only luck")
    ranked = np.lexsort((-np.nan_to_num(estimates.exact), -estimates.hits))
    order = results.value(_ORDER)
    likeliest = ranked if results.odds is None else np.argsort(-estimates.exact, kind="stable")
    ranking = {
        "ranked": ", commonest first" if results.odds is None else ", likeliest first",
        "top": ", commonest first",
    }
    charted = {"ranked": likeliest, "numbered": np.arange(count), "top": ranked[:12]}[order]
    bars = Series.of("", estimates, charted)
    kinds = {verdicts[0]: above & real, verdicts[1]: above & ~real, "Not above": ~above}
    chart = Bars(
        title=f"The top {len(charted)} trifectas" if order == "top" else f"All {count:,} trifectas",
        x_title="Win-place-show" + ranking.get(order, ""),
        y_title="Share of games",
        labels=bars.rates,
        series=[bars.only(mask[charted], name) for name, mask in kinds.items()],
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
    truly = int((above & real).sum())
    lucky = int((above & ~real).sum())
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
        CopyText(lambda: f"{listing(rates, results.run)}\n"),
        games > 0,
    )
    return PageContent(chart, table, sentences(note, estimates.misses()), [results.picker(_ORDER), copy])


def heat_map_page(rates: JaiAlaiRates) -> Page:
    options = {"all": "Every team"} | {str(team): f"Team {team}" for team in range(1, rates.teams + 1)}
    winner = Choice("heat-map", "winner", "Winner", str, "all", options=options)
    return Page("heat-map", "Grid", partial(_heat_map_content, rates, winner), (winner,), topic="Trifectas")


def _heat_map_content(rates: JaiAlaiRates, winner_choice: Choice[str], results: Results) -> PageContent:
    estimates = results.read(rates.trifecta)
    teams = rates.teams
    rate_at = np.full((teams,) * 3, -1)
    rate_at[tuple(np.array(rates.orders).T - 1)] = range(len(rates.orders))
    numbers = [str(team) for team in range(1, teams + 1)]
    winner = results.value(winner_choice)
    winners = range(teams) if winner == "all" else [int(winner) - 1]
    charted = rate_at[list(winners)].reshape(-1, teams)
    chart = HeatMap(
        title="Every trifecta's share of games"
        if winner == "all"
        else f"Trifectas in which team {winner} wins",
        x_title="The team that shows (third)",
        y_title="The team that places (second)",
        rows=numbers,
        columns=numbers,
        blocks=[f"{team + 1} wins" for team in winners] if winner == "all" else (),
        **rate_squares(estimates, charted),
        hidden=frozenset(["Exact"] if winner == "all" and results.run.total else []),
    )
    return PageContent(chart, rate_table("Trifecta", estimates, charted[charted >= 0]))
