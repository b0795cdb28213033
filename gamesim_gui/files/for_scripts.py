"""A run as scripts know it: the command that repeats it, and its rates as JSON and CSV."""

import math
from collections.abc import Collection
from typing import Any

from gamesim_gui.engine.run import Run
from gamesim_gui.engine.settings import Trait
from gamesim_gui.report.game import Game
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def command_for(run: Run[Game]) -> str:
    """Return the command that repeats a run, with a line for each stream if their trials differ."""
    game = run.game
    settings = run.game.settings
    parts = ["gamesim", game.name]
    for name, field in type(settings).model_fields.items():
        chosen = getattr(settings, name)
        if chosen != field.default and Trait.LABEL not in field.metadata:
            parts.append(flag_of(f"no_{name}" if chosen is False else name))
            if field.annotation is not bool:
                value = settings.text(name).replace(", ", ",")
                parts.append(f'"{value}"' if " " in value else value)  # double quotes suit every shell
    command = f"{' '.join(parts)} --seed {run.seed}"
    if len(set(run.trials)) == 1:
        return f"{command} --trials {run.trials[0]}"
    counts = zip(game.stream_names, run.trials, strict=True)
    return "\n".join(
        f"{command} --{game.stream_noun} {name} --trials {trials}" for name, trials in counts if trials
    )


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
