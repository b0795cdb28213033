"""The Goodness of fit page shows how far each count is from its expected value."""

from collections.abc import Mapping, Sequence

import numpy as np

from gamesim_gui.analysis.fit import Fit, Observed, fit_partitions, main_outcomes
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.stats import SOME_EVIDENCE, pooled, standardised_residual
from gamesim_gui.analysis.watching import strays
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


def luck_verdict(where: str, is_beyond_luck: bool, p_value: float | None) -> Headline:
    """Say whether luck could explain a gap, such as the one `from theory`.

    Only a test that allows for repeated looks can rule luck out. The `p_value`, which is for a single look,
    can only cast doubt on it.
    """
    if is_beyond_luck:
        return Headline(f"The gap {where} is more than luck.")
    if p_value is None:
        return TooClose(f"It is too early to judge the gap {where}.")
    if p_value < SOME_EVIDENCE:
        return TooClose(f"The gap {where} is unusual, but it is too early to rule out luck.")
    return Headline(f"Luck could explain the gap {where}.")


def fit_verdict(fit: Fit, is_beyond_luck: bool) -> Headline:
    sample = fit.sample
    if sample.of.any() and np.allclose(sample.hits, sample.expected, rtol=1e-12, atol=1e-9):
        return Headline("The counts are exactly what theory predicts.")
    return luck_verdict("from theory", is_beyond_luck, fit.p_value)


def fit_method(fit: Fit) -> str:
    """Return the name and the figures of the textbook's test, for small type."""
    if np.isinf(fit.sample.deviation).any():  # no test is needed of what cannot happen
        return f"Under these rules, {fit.evidence}."
    return f"At a single look: {fit.evidence}." if fit.evidence else ""


def _content(results: Results) -> PageContent:
    if results.odds is None:
        return PageContent(None, note=why_no_odds(results), question=_QUESTION)
    samples = main_outcomes(results.run, results.odds)
    fit = fit_partitions(samples)
    table = furthest_off(fit, _ROWS, results.run.game.measures.rates)
    sample = fit.sample
    has_rare = isinstance(sample, Observed) and not sample.is_common[np.isin(sample.names, table.rates)].all()
    counts, chances = np.stack([each.hits for each in samples]), np.stack([each.chance for each in samples])
    return PageContent(
        _residuals_chart(samples),
        table,
        headline=fit_verdict(fit, bool(strays(counts, chances)))._replace(detail=fit_method(fit)),
        question=_QUESTION,
        method=_RARE_IN_TABLE if has_rare else "",
    )


FIT_PAGE = Page("fit", "Fit", _content, topic="Evidence")
