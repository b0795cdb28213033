"""The Goodness of fit page shows how far each count is from its expected value."""

from collections.abc import Mapping, Sequence

import numpy as np

from gamesim_gui.analysis.fit import Fit, Observed, fit_partitions, main_outcomes
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.stats import pooled, standardised_residual
from gamesim_gui.report.charts import Hue, Line, Lines
from gamesim_gui.report.page import Headline, Page, PageContent, TooClose, why_no_odds
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words

_QUESTION = "Does the simulation agree with theory?"
_RARE_IN_TABLE = "The table scores a rare count by its exact tail, since the formula would exaggerate it."
_ROWS = 10


def furthest_off(fit: Fit, rows: int | None = None, rates: Mapping[str, Rate] | None = None) -> Table:
    """Return a table of the outcomes that are furthest from their expected counts."""
    sample = fit.sample
    deviation = sample.deviation
    expected = sample.expected
    worst = np.argsort(-np.abs(deviation), kind="stable")[:rows]
    names = [sample.names[index] for index in worst]
    named_rates = [rates[name] for name in names] if rates and rates.keys() >= set(names) else ()
    return Table(
        [
            Column("Furthest off", names, rates=named_rates),
            Column("Count", sample.hits[worst]),
            Column("Expected", expected[worst], lambda row: words.fixed(expected[worst[row]], 1)),
            Column("Off by (SD)", deviation[worst], lambda row: _signed(deviation[worst[row]])),
        ],
        names,
    )


def _residuals_chart(samples: Sequence[Observed]) -> Lines:
    """Chart the standardised residual of each cell that the χ² test uses."""
    pools = [pooled(sample.hits, sample.expected) for sample in samples]
    residuals = np.concatenate([standardised_residual(seen, due, seen.sum()) for seen, due in pools])
    expected = np.concatenate([due for _, due in pools])
    can_vary = np.concatenate([np.full(len(due), len(due) > 1) for _, due in pools])
    by_rarity = residuals[can_vary][np.argsort(expected[can_vary], kind="stable")]
    ends = np.array([0.5, len(by_rarity) + 0.5])
    two = np.full(2, 2.0)
    possible = sum(np.count_nonzero(sample.expected) for sample in samples)
    return Lines(
        title="Standardised residuals: (observed − expected) / SD",
        subtitle="Rare outcomes are pooled until each dot expects 5." if len(expected) < possible else "",
        x_title="Outcomes, from the rarest to the commonest",
        y_title="Standard deviations off",
        unit="number",
        lines=[
            Line("About 95% should fall here", ends, 0 * two, "band", low=-two, high=two),
            Line("One outcome", np.arange(1.0, len(by_rarity) + 1), by_rarity, "dots", Hue.SIMULATED),
        ],
    )


def _signed(deviation: float) -> str:
    return f"{deviation:+z.1f}" if np.isfinite(deviation) else "impossible"


def fit_headline(fit: Fit) -> Headline:
    """Return a verdict as a teacher would say it to a class."""
    if fit.p_value is None:
        sample = fit.sample
        if isinstance(sample, Observed) and sample.of.any() and not sample.is_open.any():
            return Headline("Luck plays no part in these counts, and they agree with theory.", fit.remark)
        return Headline("There are too few results to test.", fit.remark)
    nearness = "close to what theory predicts" if fit.verdict == "fits" else "too far from theory to be luck"
    return Headline(f"Our results are {nearness} ({words.p_value(fit.p_value)}).", fit.remark)


def fit_method(fit: Fit) -> str:
    """Return the name and the figures of the test behind a verdict, for small type."""
    return f"The test: {fit.evidence}." if fit.evidence else ""


def _content(results: Results) -> PageContent:
    if results.odds is None:
        return PageContent(None, note=why_no_odds(results), question=_QUESTION)
    samples = main_outcomes(results.run, results.odds)
    fit = fit_partitions(samples)
    table = furthest_off(fit, _ROWS, results.run.game.measures.rates)
    content = PageContent(_residuals_chart(samples), table, question=_QUESTION)
    # A verdict that is watched as it moves will sooner or later dip below any level.
    if not results.settled:
        return content._replace(note="The verdict comes when the run stops.")
    sample = fit.sample
    has_rare = isinstance(sample, Observed) and not sample.is_common[np.isin(sample.names, table.rates)].all()
    method = words.sentences(fit_method(fit), _RARE_IN_TABLE if has_rare else "")
    headline = fit_headline(fit)
    is_early = fit.verdict == "too few"
    return content._replace(headline=TooClose(*headline) if is_early else headline, method=method)


FIT_PAGE = Page("fit", "Fit", _content, topic="Evidence")
