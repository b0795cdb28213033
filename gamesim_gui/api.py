"""GameSim from Python: settings in; a tally, exact odds or one trial's steps out.

>>> result = simulate(Plinko(), trials=1000, seed=1)
>>> result.rate("E>5").exact
0.2255859375
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from gamesim_gui.analysis import repeat as repeats
from gamesim_gui.analysis import studies
from gamesim_gui.analysis import sweep as sweeps
from gamesim_gui.analysis.measures import exact_value, values_of
from gamesim_gui.analysis.rates import Rates
from gamesim_gui.analysis.trial_rows import trial_rows
from gamesim_gui.engine import replay as replays
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.carry_over import carried_over
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend, goals_after
from gamesim_gui.engine.settings import Settings
from gamesim_gui.engine.trial import Trial
from gamesim_gui.files.destinations import spare_work
from gamesim_gui.files.saved_run import SavedFile, dumps, load_file, loads, save_file
from gamesim_gui.files.workbook import read_sheets
from gamesim_gui.games.catalogue import game_type, game_types
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings as JaiAlai
from gamesim_gui.games.monty_hall.settings import MontyHallSettings as MontyHall
from gamesim_gui.games.plinko.settings import PlinkoSettings as Plinko
from gamesim_gui.grading.doubts import Hints, way_names
from gamesim_gui.grading.judgement import Judgement, worst
from gamesim_gui.grading.verdicts import Grader
from gamesim_gui.notebook import ResultPage
from gamesim_gui.report.game import Game
from gamesim_gui.report.page import Headline, Results
from gamesim_gui.report.pages.class_choice import CLASS_NAME
from gamesim_gui.report.pages.intervals import intervals_content
from gamesim_gui.report.pages.sweep import sweep_content
from gamesim_gui.report.verdict import Verdict
from gamesim_gui.text.errors import InputError, TooLargeError
from gamesim_gui.text.names import match
from gamesim_gui.text.typed import MAX_TRIALS, fresh_seed, read_count, read_seed

__all__ = [
    "Estimate",
    "InputError",
    "JaiAlai",
    "MontyHall",
    "Plinko",
    "Result",
    "TooLargeError",
    "check_trace",
    "exact_odds",
    "fit",
    "load",
    "repeat",
    "replay",
    "simulate",
    "sweep",
]


class Estimate(NamedTuple):
    hits: float
    """For a mean, the sum of the trials' values; for unfairness, the wins that would change hands."""
    of: int
    exact: float | None
    """None where it is unknown or undefined."""

    @property
    def value(self) -> float | None:
        return self.hits / self.of if self.of else None

    @property
    def share(self) -> float | None:
        return self.value


@dataclass(frozen=True)
class Result:
    """A finished run."""

    _run: Run[Game]
    _slot: str | None = None
    """The one that was last played alone, which the headline and the pages then follow."""
    _source: SavedFile | None = None
    """The file that it was loaded from, whose classes stay with it."""

    @property
    def _file(self) -> SavedFile:
        return self._source._replace(run=self._run) if self._source else SavedFile(self._run)

    @property
    def settings(self) -> Settings:
        settings: Settings = self._run.game.settings
        return settings

    @property
    def seed(self) -> int:
        return self._run.seed

    @property
    def trials(self) -> int:
        """In Plinko, of the slot that has had most."""
        return max(self._run.trials)

    @property
    def seconds(self) -> float:
        return self._run.seconds

    @property
    def tally(self) -> dict[str, int]:
        """The count of each rate that the command's JSON lists."""
        estimates = Results(self._run, None).read(self._run.game.listed_rates)
        return dict(zip(estimates.rates.names, estimates.hits.tolist(), strict=True))

    @cached_property
    def _results(self) -> Results:
        game = self._run.game
        picked = {game.stream_noun: game.stream_names[game.stream(self._slot)]} if self._slot else {}
        picked[CLASS_NAME.name] = self._file.present_class
        return Results(self._run, studies.odds_or_none(game), picked, classes=self._file.classes)

    @property
    def headline(self) -> Headline:
        return self._run.game.headline(self._results)

    def rate(self, name: str) -> Estimate:
        found = values_of([self._run.game.measure(name)], self._run, self._results.odds)
        return Estimate(found.total[0].item(), int(found.of[0]), _or_none(float(found.exact[0])))

    def page(self, name: str, **choices: object) -> ResultPage:
        """One of the window's result pages, as data: its chart, table and note."""
        page = self._run.game.page(name)
        picked = {**self._results.choices, **self._run.game.choices(choices)}
        return ResultPage.of(
            page.content(replace(self._results, choices=picked)), self._run.game.caption(self._run)
        )

    def outcomes(self, trials: range | int | None = None) -> dict[str, Array]:
        """Named columns with a row for each trial, or for those with these numbers from 1. At most a
        million.
        """
        return trial_rows(self._run, range(1, trials + 1) if isinstance(trials, int) else trials)

    def more(self, trials: int, *, slot: str | None = None, threads: int | None = None) -> Result:
        """This run, continued."""
        streams = None if slot is None else [self._run.game.stream(slot)]
        goals = goals_after(self._run.trials, read_count(str(trials)), streams)
        return Result(extend(self._run, goals, threads), slot, self._source)

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Save the run. Only `force` replaces a file that holds other classes, or is not a run."""
        if not force:
            spare_work(Path(path), self._file.classes)
        save_file(self._file, Path(path))

    def __reduce__(self) -> tuple[Any, ...]:
        """As a saved run, which leaves out the tables and pages that its game has made."""
        return _unpickled, (dumps(self._file), self._slot)

    def __repr__(self) -> str:
        game = self._run.game
        return f"<Result: {game.title}, {game.size(self._run.trials)}, seed {self.seed}>"

    def _repr_html_(self) -> str:
        answer, detail, exact = map(escape, self.headline)
        page = self.page(self._run.game.main_page(self._run.trials).name)
        return f"<p><b>{answer}</b><br>{detail}<br>{exact}</p>{page.chart_html()}"


def _unpickled(text: str, slot: str | None) -> Result:
    saved = loads(text)
    return Result(saved.run, slot, saved)


def _or_none(value: float) -> float | None:
    return None if math.isnan(value) else value


def _game(settings: Settings) -> Game:
    for kind in game_types():
        if isinstance(settings, kind.settings_type):
            return kind(settings)
    raise TypeError(f"expected a game's settings, such as Plinko(), and got {settings!r}")


def _seed(seed: int | None) -> int:
    return fresh_seed() if seed is None else read_seed(str(seed))


def simulate(
    settings: Settings,
    trials: int = 1000,
    *,
    seed: int | None = None,
    slot: str | None = None,
    threads: int | None = None,
) -> Result:
    """Play trials. In Plinko that is so many from `slot`, or from every slot."""
    return Result(Run.empty(_game(settings), _seed(seed))).more(trials, slot=slot, threads=threads)


def load(path: str | PathLike[str]) -> Result:
    saved = load_file(Path(path))
    return Result(carried_over(saved.run), None, saved)


def exact_odds(settings: Settings) -> dict[str, float | None]:
    """Every rate's exact value. Raises TooLargeError past the limit on the game tree."""
    game = _game(settings)
    rates = Rates(game.rates.values())
    odds = game.exact()
    slip = map(game.measure, getattr(settings, "payoffs", ()))
    summaries = {each.name: exact_value(each, odds) for each in (*game.summaries, *slip)}
    return dict(zip(rates.names, map(_or_none, rates.exact(odds).tolist()), strict=True)) | summaries


def replay(settings: Settings, number: int, *, seed: int, slot: str | None = None) -> Trial:
    """The steps of a run's trial, by its number from 1. In Plinko the default slot is the middle one."""
    game, number = _game(settings), read_count(str(number), MAX_TRIALS, 1)
    stream = game.middle_stream if slot is None else game.stream(slot)
    return replays.replay(game, _seed(seed), stream, range(number, number + 1))[0]


def repeat(
    settings: Settings, rate: str, runs: int = 100, trials: int = 1000, *, seed: int | None = None
) -> ResultPage:
    """Many runs of one size, with how many of their intervals caught the exact value."""
    game, runs = _game(settings), read_count(str(runs), repeats.MAX_REPEATS, 2)
    none = repeats.no_repeats(game, _seed(seed), read_count(str(trials)), range(len(game.rules)))
    measure = game.measure(rate)
    found = repeats.repeated(game, none, runs, studies.StudyOptions())
    content = intervals_content(game, found, measure, studies.odds_or_none(game))
    return ResultPage.of(content, game.study_caption(found.seed, found.size))


def sweep(
    settings: Settings,
    rate: str,
    setting: str,
    values: list[float],
    trials: int = 1000,
    *,
    seed: int | None = None,
) -> ResultPage:
    """A rate at each value of a numeric setting."""
    game, seed = _game(settings), _seed(seed)
    *_, swept = sweeps.sweep(
        game,
        seed,
        read_count(str(trials)),
        match(setting.replace("-", "_"), list(settings.scales()), "numeric setting"),
        values,
        game.measure(rate),
        studies.StudyOptions(),
    )
    return ResultPage.of(sweep_content(game, swept), game.study_caption(seed, swept.trials))


@lru_cache(maxsize=2)
def _grader(game: str, settings: str) -> Grader:
    """Return a grader that is kept, so that a loop over a class works out the odds only once."""
    kind = game_type(game)
    return Grader(kind(kind.settings_type.model_validate_json(settings)), _spelled_as_argument)


def _spelled_as_argument(name: str, value: str) -> str:
    return f"{name.replace('-', '_')}={value if value.isupper() else repr(value)}"


def fit(
    settings: Settings,
    table: str | PathLike[str] | Mapping[Any, Any],
    *,
    slot: str | None = None,
    trials: int | None = None,
    rate: str | None = None,
    read_as: str | None = None,
) -> Judgement:
    """Test results against the exact odds: text, a path, or a mapping or Series of counts.

    Of several tables, it gives the one that fits worst.
    """
    grader = _grader(_game(settings).name, settings.model_dump_json())
    game = grader.game
    hints = Hints(
        None if slot is None else game.stream(slot),
        trials,
        game.measure(rate).name if rate else "",
        (match(read_as, way_names(game.vocabulary_type), "way to read"),) if read_as else (),
    )
    if isinstance(table, str | PathLike):
        sheets = {"": table} if isinstance(table, str) else read_sheets(Path(table))
        found = [each for on_sheet in grader.sheets(sheets, hints) for each in on_sheet]
    else:
        # A Series from `value_counts` knows which column it counted.
        found = grader.mapping(table, str(getattr(getattr(table, "index", None), "name", "")), hints)
    for each in found:
        if each.verdict == "unreadable":
            raise InputError(each.words)
    return worst(found)


def check_trace(trace: str, settings: JaiAlai | None = None) -> Verdict:
    """Check the text of a jai-alai trace. The verdict's `fault` is None if it is legal."""
    return _game(settings or JaiAlai()).check_trace(trace)
