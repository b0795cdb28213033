"""Which trifectas beat the average, and which only seemed to?"""

from dataclasses import replace

import numpy as np

from gamesim_gui.engine import words
from gamesim_gui.engine.arrays import Mask
from gamesim_gui.engine.charts import Bars, HeatMap, Level, Series
from gamesim_gui.engine.rates import Reading
from gamesim_gui.engine.report import Choice, Column, Results, Sheet, rate_table, sentences
from gamesim_gui.engine.stats import LEVEL, chance_of_at_least
from gamesim_gui.engine.tally import Run
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates

LISTING_TITLE = "BETTER THAN AVERAGE TRIFECTAS"
ORDER = Choice(
    "order", "Show", {"ranked": "All, ranked", "numbered": "All, by number", "top": "The top 12"}, "ranked"
)


def _above_average(reading: Reading) -> Mask:
    return reading.hits > reading.of // len(reading.hits)


def listing(rates: JaiAlaiRates, run: Run) -> str:
    """The report that the assignment asks for."""
    reading = Results(run, None).read(rates.trifecta)
    rows = [
        f"{' '.join(map(str, rates.orders[cell]))} {reading.hits[cell]}"
        for cell in np.flatnonzero(_above_average(reading))
    ]
    return "\n".join([f"{LISTING_TITLE}: {run.total} TRIALS", "WIN PLACE SHOW OCCURRENCES", *rows])


def trifectas_sheet(rates: JaiAlaiRates, results: Results) -> Sheet:
    reading, count, games = results.read(rates.trifecta), len(rates.trifecta), results.run.total
    above = _above_average(reading)
    if results.odds is None:
        # Each of so many trifectas has its chance to look good by luck.
        real = chance_of_at_least(reading.hits, reading.of, 1 / count) < LEVEL / count
        verdicts = ("Clearly above", "Maybe luck")
    else:
        real, verdicts = reading.exact > (1 + 1e-12) / count, ("Really above", "Only luck")
    ranked = np.lexsort((-np.nan_to_num(reading.exact), -reading.hits))
    order = results.chosen(ORDER)
    likeliest = ranked if results.odds is None else np.argsort(-reading.exact, kind="stable")
    ranking = {
        "ranked": ", commonest first" if results.odds is None else ", likeliest first",
        "top": ", commonest first",
    }
    shown = {"ranked": likeliest, "numbered": np.arange(count), "top": ranked[:12]}[order]
    bars = Series.of("", reading, shown)
    kinds = {verdicts[0]: above & real, verdicts[1]: above & ~real, "Not above": ~above}
    chart = Bars(
        title=f"The top {len(shown)} trifectas" if order == "top" else f"All {count:,} trifectas",
        x_title="Win-place-show" + ranking.get(order, ""),
        y_title="Share of games",
        labels=bars.rates,
        series=[bars.only(mask[shown], name) for name, mask in kinds.items()],
        level=Level("Average", 1 / count),
        grouped=False,
    )
    listed = ranked[(above if games else real)[ranked]]
    verdict = Column("Verdict", [verdicts[0] if real[cell] else verdicts[1] for cell in listed])
    table = rate_table("Above average", reading, listed, extra=[verdict])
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
    return Sheet(chart, table, sentences(note, reading.misses()))


def winner_choice(teams: int) -> Choice:
    return Choice(
        "winner", "Winner", {"all": "Every team"} | {str(t): f"Team {t}" for t in range(1, teams + 1)}, "all"
    )


def heat_sheet(rates: JaiAlaiRates, results: Results) -> Sheet:
    reading, teams = results.read(rates.trifecta), rates.teams
    rate_at = np.full((teams,) * 3, -1)
    rate_at[tuple(np.array(rates.orders).T - 1)] = range(len(rates.orders))
    numbers = [str(team) for team in range(1, teams + 1)]
    chart = HeatMap(
        title="Every trifecta's share of games",
        x_title="Show",
        y_title="Winner, and a row within it for each team that places",
        rows=[f"{win} wins" if place == teams // 2 else "" for win in numbers for place in range(teams)],
        columns=numbers,
        reading=reading,
        rate_at=rate_at.reshape(-1, teams),
        rows_in_group=teams,
    )
    if (winner := results.chosen(winner_choice(teams))) != "all":
        title, rate_at = f"Trifectas in which team {winner} wins", rate_at[int(winner) - 1]
        chart = replace(chart, title=title, y_title="Place", rows=numbers, rate_at=rate_at, rows_in_group=0)
    return Sheet(chart, rate_table("Trifecta", reading, rate_at[rate_at >= 0]))
