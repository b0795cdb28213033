"""A run's rates as the JSON and the CSV that scripts rely on."""

import math
from collections.abc import Collection
from typing import Any

from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table


def rate_rows(results: Results, streams: Collection[int] | None = None) -> list[dict[str, Any]]:
    """Return a row for each listed rate of the streams that have had trials.

    If none has had any, return the rows of the `streams` that are asked for, or else of all.
    """
    run = results.run
    played = {stream for stream, trials in enumerate(run.trials) if trials}
    wanted = played or streams or range(len(run.trials))
    estimates = results.read(run.game.measures.listed)
    rows = zip(
        estimates.rates, estimates.hits.tolist(), estimates.of.tolist(), estimates.exact.tolist(), strict=True
    )
    return [
        {"name": rate.name, "hits": hits, "of": of, "exact": None if math.isnan(exact) else exact}
        for rate, hits, of, exact in rows
        if rate.stream in wanted
    ]


def run_json(results: Results, streams: Collection[int] | None = None) -> dict[str, Any]:
    run = results.run
    return {
        "game": run.game.name,
        "settings": run.game.settings.model_dump(mode="json"),
        "seed": run.seed,
        "trials": max(run.trials),
        "seconds": run.seconds,
        "threads": run.threads or None,
        "rates": rate_rows(results, streams),
    }


def run_table(results: Results, streams: Collection[int] | None = None) -> Table:
    rows = rate_rows(results, streams)
    name, *numbers = (Column(key, [row[key] for row in rows]) for key in rows[0])
    return Table(
        [name._replace(rates=[results.run.game.measures.rates[each] for each in name.values]), *numbers]
    )
