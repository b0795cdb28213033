"""The pages that show which trifectas beat the average, and which only seemed to."""

from functools import partial

import numpy as np

from gamesim_gui.analysis.measures import greatest
from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.analysis.watching import clearly_above
from gamesim_gui.engine.arrays import Array, Floats, Mask
from gamesim_gui.engine.run import Run
from gamesim_gui.games.jai_alai.measures import JaiAlaiRates
from gamesim_gui.report.change import CopyText
from gamesim_gui.report.charts import Bars, HeatMap, Hue, ReferenceLine, Series, rate_squares
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Command
from gamesim_gui.report.page import Headline, Page, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, rate_table
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text import words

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
        real = clearly_above(estimates.hits, estimates.of, 1 / count, comparisons=count)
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
    kinds = [
        (above & real, verdicts[0], Hue.SIMULATED),
        (above & ~real, verdicts[1], Hue.UNLIKELY),
        (~above, "Not above", Hue.REST),
    ]
    chart = Bars(
        title=f"The top {len(charted)} trifectas" if order == "top" else f"All {count:,} trifectas",
        x_title="Win-place-show" + ranking.get(order, ""),
        y_title="Share of games",
        labels=bars.rates,
        series=[bars.only(mask[charted], name, hue) for mask, name, hue in kinds],
        level=ReferenceLine("Average", 1 / count),
        grouped=False,
        hidden=frozenset([] if order == "top" else ["95% interval"]),
    )
    listed = ranked[(above if games else real)[ranked]]
    verdict = Column("Verdict", [verdicts[0] if real[cell] else verdicts[1] for cell in listed])
    table = rate_table("Above average", estimates, listed, extra=[verdict])
    truly = int((above & real).sum())
    lucky = int((above & ~real).sum())
    beat = (
        f"{words.counted(above.sum(), 'trifecta')} beat the average count of {words.fixed(games / count, 2)}."
    )
    if results.odds is None:
        headline = Headline(beat, f"{truly} of them did so by more than luck. The rest may just be lucky.")
    else:
        better = f"{truly} really {words.agreeing(truly, 'is', 'are')} better"
        detail = f"{better}, and {lucky} {words.agreeing(lucky, 'was', 'were')} lucky."
        verb = words.agreeing(real.sum(), "is", "are")
        headline = Headline(
            beat, detail, f"In theory, {real.sum()} of the {count:,} {verb} better than average."
        )
    if not games:
        headline = Headline("", exact=headline.exact)
    copy = Command(
        "Copy the listing",
        "The better-than-average trifectas, as the assignment prints them",
        CopyText(lambda: f"{listing(rates, results.run)}\n"),
        games > 0,
    )
    return PageContent(
        chart,
        table,
        estimates.misses(),
        [results.picker(_ORDER), copy],
        headline=headline,
        question="Which trifectas are better than average?",
        leads_with_detail=True,
    )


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
    places = charted[charted >= 0]
    table = rate_table("Trifecta", estimates, places)
    return PageContent(
        chart, table, headline=_commonest(estimates, places), question="Which order of finish is likeliest?"
    )


def _commonest(estimates: Estimates, places: Array) -> Headline:
    """Say which of the trifectas at some places has come up most, and which is likeliest in theory."""

    def leaders(values: Floats) -> tuple[str, int]:
        best = places[greatest(values[places])]
        return words.some([estimates.rates.names[at] for at in best], 3), int(best[0])

    answer = ""
    if estimates.hits[places].any():
        names, at = leaders(estimates.value)
        answer = f"{names} came up most: {words.counted(estimates.hits[at], 'time')} in {estimates.of[at]:,}."
    exact = ""
    if estimates.exact[places].max() > 0:
        names, at = leaders(estimates.exact)
        exact = f"In theory the best chance is {words.exact_percent(estimates.exact[at], 3)}, for {names}."
    return Headline(answer, exact=exact)
