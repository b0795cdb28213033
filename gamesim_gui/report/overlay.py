"""One run's chart, laid over another's."""

from dataclasses import replace

import numpy as np

from gamesim_gui.report.charts import Bars, Chart, Lines


def overlaid(chart: Chart | None, earlier: Chart | None, name: str) -> Chart | None:
    """A chart with another run's values added, where the two have something in common."""
    if isinstance(chart, Lines) and isinstance(earlier, Lines):
        lines = [
            line for line in earlier.lines if line.style in ("solid", "dots") and line.colour is not None
        ]
        added = [
            replace(line, name=name, style="rings", colour=3, low=None, high=None, tag="") for line in lines
        ]
        return replace(chart, lines=[*chart.lines, *added])
    if not (isinstance(chart, Bars) and isinstance(earlier, Bars)):
        return chart
    # Bars are matched by their rates, since two runs may rank them differently or have different numbers.
    values = {
        key: value
        for series in earlier.series
        for key, value in zip(series.rates or earlier.labels, series.values, strict=True)
        if not np.isnan(value)
    }
    matched = [
        replace(
            series,
            name=name,
            values=np.array([values.get(key, np.nan) for key in series.rates or chart.labels]),
        )
        for series in chart.series
    ]
    return replace(chart, earlier=matched)
