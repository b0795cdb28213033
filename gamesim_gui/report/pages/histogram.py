"""The default headline and Outcomes page, for a game that supplies none of its own."""

from gamesim_gui.analysis.rates import Rates
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.report.page import Headline, Page, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import rate_table
from gamesim_gui.text import words


def headline(results: Results) -> Headline:
    game = results.run.game
    rate = game.measures.rates[game.measures.key_rate(results.stream)]
    estimates = results.read(Rates([rate]))
    exact = "" if results.odds is None else f"In theory: {words.exact_percent(estimates.exact[0])}."
    if not estimates.of[0]:
        return Headline("", exact=exact)
    trials = words.counted(estimates.of[0], game.noun)
    interval = estimates.range_text(0, estimates.margin)
    detail = f"That is {estimates.hits[0]:,} of {trials} (95% interval {interval})."
    return Headline(f"{rate.label}: {estimates.text(0)} so far.", detail, exact)


def _outcomes_content(results: Results) -> PageContent:
    game = results.run.game
    estimates = results.read(Rates(rate for rate in game.measures.listed if rate.stream == results.stream))
    chart = Bars(
        title=f"How {words.plural(game.noun)} end",
        x_title="Outcome",
        y_title=f"Share of {words.plural(game.noun)}",
        labels=estimates.rates.labels,
        series=[Series.of("Simulated", estimates)],
    )
    return PageContent(chart, rate_table("Outcome", estimates))


OUTCOMES_PAGE = Page("outcomes", "Outcomes", _outcomes_content)
