"""The chart of a person's own results beside the exact odds."""

from collections.abc import Sequence

import numpy as np

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Estimates, Rate
from gamesim_gui.analysis.stats import wilson
from gamesim_gui.grading.judgement import Judgement
from gamesim_gui.grading.odds import Odds
from gamesim_gui.report.charts import Bars, Hue, Series
from gamesim_gui.text import words

_MOST_BARS = 40


def results_chart(judgement: Judgement, odds: Odds) -> Bars:
    """Return a bar chart of a person's results beside the exact odds.

    It shows the result that is furthest off and the others of its kind, each from the largest run that has
    it.
    """
    assert judgement.fit
    counts = judgement.counts
    sample = judgement.fit.sample
    furthest_off = sample.names[int(np.abs(sample.deviation).argmax())]
    largest = {count.measure.name: count for count in sorted(counts, key=lambda count: count.of)}
    chosen = largest.get(furthest_off.removesuffix(", in all"), counts[0]).measure
    names, title = _alike(chosen, list(largest), odds)
    charted = [largest[name] for name in names]
    if len(charted) > _MOST_BARS:
        charted = sorted(charted, key=lambda count: -count.hits)[:_MOST_BARS]
        title = f"the {_MOST_BARS} commonest"
    hits = np.array([count.hits for count in charted])
    of = np.array([count.of for count in charted])
    unit = chosen.unit if isinstance(chosen, Mean) else "share"
    low, high = wilson(hits, of) if unit == "share" else np.full((2, len(charted)), np.nan)
    values = Estimates(unit, hits, of, low, high, np.array([odds.exact(count.measure) for count in charted]))
    labels = [_label(count.measure, chosen, odds) for count in charted]
    return Bars(
        title=words.sentences("These results, beside the exact odds", f"({title})" if title else ""),
        y_title=f"Share of {words.plural(odds.game.noun)}" if unit == "share" else "Mean",
        unit=unit,
        labels=labels,
        series=[Series.of("These results", values, labels=labels, colour=Hue.ENTERED)],
    )


def _alike(chosen: Rate | Mean, names: Sequence[str], odds: Odds) -> tuple[list[str], str]:
    """Return those of `names` that belong on one chart with `chosen`, and any subtitle such as `slot E`."""
    game = odds.game
    if isinstance(chosen, Mean):
        return [each.name for each in game.measures.summaries if each.name in names], ""
    family = next((family for family in game.measures.families if chosen.name in family.names), None)
    if not family or game.measures.class_counts_trials:
        return list(names), ""
    ours = [rate for rate in family if rate.name in names]
    if len(game.rules) > 1 and len(family) > len(game.rules):
        where = f"{game.stream_noun} {game.stream_names[chosen.stream]}"
        return [rate.name for rate in ours if rate.stream == chosen.stream], where
    return [rate.name for rate in ours], ""


def _label(measure: Rate | Mean, chosen: Rate | Mean, odds: Odds) -> str:
    """Return a bar's label: the measure's column title in the class's grid, or else its name."""
    for title, rate in odds.game.measures.class_rates(chosen.stream).items():
        if rate.name == measure.name:
            return title
    return measure.name
