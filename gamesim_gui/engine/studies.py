"""Studies that take many runs or many trials: repeat an experiment, sweep a setting, find a trial."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from threading import Event
from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.engine import words
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.blocks import Block
from gamesim_gui.engine.charts import Line, Lines
from gamesim_gui.engine.errors import InputError, TooLargeError
from gamesim_gui.engine.game import Game
from gamesim_gui.engine.rates import Rate, Rates, Reading
from gamesim_gui.engine.report import Column, Sheet, rate_table, sentences
from gamesim_gui.engine.runner import goals_after, grow, in_order
from gamesim_gui.engine.settings import Settings, SettingsError, limits
from gamesim_gui.engine.stats import ratio
from gamesim_gui.engine.tally import MAX_TRIALS, Run

MAX_REPEATS = 10_000
MAX_SWEEP_POINTS = 201

Progress = Callable[[float], None]
"""Hears the fraction that is done."""


class Effort(NamedTuple):
    """How a study is carried out. None of it changes the result."""

    threads: int | None = None
    stop: Event | None = None
    progress: Progress = lambda _: None


def odds_or_none(game: Game[Any], stop: Event | None = None) -> Floats | None:
    try:
        return game.exact(stop)
    except TooLargeError:
        return None


def find_trial(game: Game[Any], seed: int, rate: Rate, after: int, effort: Effort) -> int | None:
    """The number of the first trial after `after` that counts toward a rate. Progress is in trials."""
    wanted = np.zeros(game.rules[rate.stream].cells, np.bool_)
    wanted[list(rate.hits)] = True

    def search(block: Block) -> int | None:
        played, first = block.play(seed, effort.stop), max(0, after - block.trials.start)
        if not played.count(first, len(block.trials))[wanted].any():
            return None
        return block.trials.start + first + int(wanted[played.outcomes()[first:]].any(axis=1).argmax()) + 1

    blocks = game.streams[rate.stream].blocks(after, MAX_TRIALS, effort.stop)
    for block, found in in_order(search, blocks, effort.threads):
        if found:
            return found if found <= MAX_TRIALS else None
        effort.progress(block.trials.stop)
    return None


def _grown(run: Run, goals: Sequence[int], effort: Effort, checkpoints: Sequence[int]) -> Iterator[Run]:
    yield run
    for grown in grow(run, goals, effort.threads, effort.stop, checkpoints):
        effort.progress(grown.total / sum(goals))
        yield grown


def repeat(
    game: Game[Any],
    seed: int,
    trials: int,
    runs: int,
    rate: Rate,
    odds: Floats | None,
    effort: Effort,
    alone: bool = False,
) -> Sheet:
    """Runs of the same size, from consecutive ranges of trials. The first is the ordinary run.

    Every stream is played, so that they can be ranked, unless the rate's own is wanted `alone`.
    """
    if not trials:
        raise InputError("there is nothing to repeat in a run of 0 trials")
    empty, streams = Run.empty(game, seed), [rate.stream] if alone else None
    ends = range(trials, trials * runs + 1, trials)
    whole = deque(_grown(empty, goals_after(empty.trials, trials * runs, streams), effort, ends), maxlen=1)[0]
    histories = [track.history or [track.tally] * runs for track in whole.tracks]
    tables = np.diff([[tally.counts for tally in history] for history in histories], axis=1, prepend=0)
    tables = tables.swapaxes(0, 1)
    one = Rates([rate])
    each = [one.read(table, [trials] * len(table), odds) for table in tables]
    reading = _stacked(rate, each)

    low, high = reading.interval
    x, exact = np.arange(1.0, runs + 1), reading.exact[0]
    missed = reading.missed
    lines = [
        Line(
            "A run, and its 95% interval",
            x[~missed],
            reading.share[~missed],
            "dots",
            0,
            low[~missed],
            high[~missed],
        )
    ]
    caught = ""
    if not np.isnan(exact):
        lines.append(
            Line("It missed", x[missed], reading.share[missed], "rings", 3, low[missed], high[missed])
        )
        lines.append(Line(f"Exact: {words.exact_percent(exact)}", x[[0, -1]], np.full(2, exact), "dashed"))
        caught = _caught(reading)
    chart = Lines(
        title=f"{rate.label}: {runs:,} runs of {game.size(goals_after(empty.trials, trials, streams))}",
        x_title="Run",
        y_title="Estimate",
        lines=lines,
    )
    table = rate_table("Run", reading)
    table = table._replace(columns=[Column("Run", range(1, runs + 1)), *table.columns[1:]], rates=())
    return Sheet(
        chart, table, sentences(caught, "" if alone else _leaders(game, ratio(tables, trials), odds))
    )


def _caught(reading: Reading) -> str:
    judged = reading.of > 0
    if not (total := int(judged.sum())):
        return ""
    coverage = words.fixed_percent(1 - reading.expected_misses(judged) / total, 1)
    return (
        f"{total - reading.missed.sum():,} of {words.counted(total, 'interval')} caught the exact value. "
        f"At this size, {coverage} do in the long run."
    )


def _stacked(rate: Rate, readings: Sequence[Reading]) -> Reading:
    parts = (
        np.concatenate([getattr(reading, part) for reading in readings]) for part in ("hits", "of", "exact")
    )
    return Reading(Rates([rate] * len(readings)), *parts)


def _best(standings: dict[str, float]) -> list[str]:
    top = max(standings.values())
    return [name for name, value in standings.items() if value >= top * (1 - 1e-12)]


def _leaders(game: Game[Any], shares: Floats, odds: Floats | None) -> str:
    """How often a run gives the wrong answer to the game's question."""
    if len(game.standings(shares[0])) < 2:
        return ""
    leaders = [_best(game.standings(table)) for table in shares]
    if odds is None:
        outright = Counter(names[0] for names in leaders if len(names) == 1)
        if not outright:
            return "Every run ended in a tie."
        most = _best({name: float(times) for name, times in outright.items()})
        each = words.agreeing(len(most), "", " each")
        return (
            f"Most often ahead: {words.listed(most)}, in {outright[most[0]]:,} of {len(leaders):,}"
            f" runs{each}."
        )
    best = _best(game.standings(odds))
    if len(best) == len(game.standings(odds)):
        return ""
    wrong = sum(not set(names) <= set(best) for names in leaders)
    return (
        f"The true best ({words.listed(best)}) was beaten or matched in {wrong:,} of {len(leaders):,} runs."
    )


def sweepable(settings_type: type[Settings]) -> dict[str, tuple[float, float]]:
    """The numeric settings, and their limits."""
    return {name: span for name, field in settings_type.model_fields.items() if (span := limits(field))}


def sweep_values(
    settings: Settings, name: str, first: float, last: float, step: float | None = None
) -> list[float]:
    """From first to last. By default every whole number, or eleven values of a chance."""
    least, most = sweepable(type(settings))[name]
    whole = type(settings).model_fields[name].annotation is not float
    if not least <= first <= last <= most:
        raise InputError(f"the range must rise, and lie within {least:g} to {most:g}")
    step = (1 if whole else (last - first) / 10 or 1) if step is None else step
    if step <= 0 or (last - first) / step >= MAX_SWEEP_POINTS:
        raise InputError(f"the step must be above 0, and give at most {MAX_SWEEP_POINTS} points")
    if whole and not (float(first).is_integer() and float(step).is_integer()):
        raise InputError("this setting takes whole numbers")
    return [round(first + step * index, 12) for index in range(int((last - first) / step + 1e-9) + 1)]


def sweep(
    game: Game[Any], seed: int, trials: int, name: str, values: Sequence[float], rate: Rate, effort: Effort
) -> Sheet:
    """A rate at each value of a setting. Each point is the run that those settings and this seed give."""
    kept, readings, skipped, reason = [], [], [], ""
    for index, value in enumerate(values):
        try:
            varied = type(game)(game.settings.changed(**{name: value}))
            found = varied.rate(rate.name)
        except InputError as error:
            skipped.append(f"{value:g}")
            reason = (
                str(error)
                if isinstance(error, SettingsError)
                else f"those settings have no rate {rate.name!r}"
            )
            continue

        def progress(fraction: float, index: int = index) -> None:
            effort.progress((index + fraction) / len(values))

        empty = Run.empty(varied, seed)
        goals = goals_after(empty.trials, trials, [found.stream])
        run = deque(_grown(empty, goals, effort._replace(progress=progress), [MAX_TRIALS]), maxlen=1)[0]
        kept.append(value)
        readings.append(Rates([found]).read(run.counts, run.trials, odds_or_none(varied, effort.stop)))
    if not kept:
        raise InputError(f"no value in the range can be used ({reason})")

    reading, x, title = (
        _stacked(rate, readings),
        np.array(kept),
        type(game.settings).model_fields[name].title or name,
    )
    chart = Lines(
        title=f"{rate.label}, against {title.lower()}",
        x_title=title,
        y_title="Share",
        lines=[
            Line("Exact", x, reading.exact),
            Line("Simulated, with its 95% interval", x, reading.share, "dots", 0, *reading.interval),
        ],
    )
    table = rate_table(title, reading)
    table = table._replace(
        columns=[Column(title, x, lambda row: f"{x[row]:g}"), *table.columns[1:]], rates=()
    )
    left_out = f"Left out: {words.listed(skipped)} ({reason})." if skipped else ""
    shared = "All points share the seed, so their errors may lean the same way." if trials else ""
    return Sheet(chart, table, sentences(f"{words.counted(trials, game.noun)} a point.", shared, left_out))


def caption(game: Game[Any], seed: int, trials: int) -> str:
    """Everything needed to make a study again."""
    size = words.counted(trials, game.noun)
    return f"{game.title}: {size} in each run, seed {seed}. {game.settings.describe()}"
