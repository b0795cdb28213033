"""GameSim from Python: settings in, and a tally, exact odds or one trial's steps out.

>>> result = simulate(Plinko(), trials=1000, seed=1)
>>> result.rate("E>5").exact
0.2255859375
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from gamesim_gui.analysis.measures import exact_value, values_of
from gamesim_gui.analysis.rates import Rates
from gamesim_gui.analysis.studies import StudyOptions, odds_or_none
from gamesim_gui.analysis.trials import trial_rows
from gamesim_gui.engine import replay as replays
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.engine.carry_over import carried_over
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend, goals_after
from gamesim_gui.engine.settings import Settings
from gamesim_gui.engine.trial import Trial
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings as JaiAlai
from gamesim_gui.games.monty_hall.settings import MontyHallSettings as MontyHall
from gamesim_gui.games.plinko.settings import PlinkoSettings as Plinko
from gamesim_gui.report.game import Game, page_caption, samples_caption
from gamesim_gui.text.errors import InputError, TooLargeError
from gamesim_gui.text.typed import MAX_TRIALS, fresh_seed, read_count, read_seed

# Saving, grading and pages are imported where they are used, so that a short script starts soon.
if TYPE_CHECKING:
    from gamesim_gui.files.saved_run import SavedFile
    from gamesim_gui.grading.judgement import Judgement
    from gamesim_gui.grading.trace_verdict import Verdict
    from gamesim_gui.notebook import ResultPage
    from gamesim_gui.report.page import Headline
    from gamesim_gui.report.results import Results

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
    """What a run found for one rate or mean, beside the exact value."""

    hits: float
    """The numerator of `value`. For a rate, it is the number of trials with the outcome.

    For a mean it is the sum of the values, and for unfairness the number of wins that would have to change
    teams to make all equal.
    """
    of: int
    exact: float | None
    """None where the exact value is unknown or undefined."""

    @property
    def value(self) -> float | None:
        return self.hits / self.of if self.of else None

    @property
    def share(self) -> float | None:
        return self.value


@dataclass(frozen=True)
class Result:
    """A finished run, which can be read, charted, continued and saved."""

    _run: Run[Game]
    _slot: str | None = None
    """The last slot to be played alone, which the headline and the pages follow."""
    _source: SavedFile | None = None
    """The file that the run was loaded from, whose classes stay with it."""

    @property
    def _file(self) -> SavedFile:
        from gamesim_gui.files.saved_run import SavedFile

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
        """The number of trials. In Plinko, it is the number in the slot that has had most."""
        return max(self._run.trials)

    @property
    def seconds(self) -> float:
        return self._run.seconds

    @property
    def tally(self) -> dict[str, int]:
        """The count of trials for each rate in the command's JSON output, by name."""
        estimates = self._run.game.measures.listed.read(self._run.counts, self._run.trials, None)
        return dict(zip(estimates.rates.names, estimates.hits.tolist(), strict=True))

    @cached_property
    def _odds(self) -> Floats | None:
        return odds_or_none(self._run.game)

    @cached_property
    def _results(self) -> Results:
        from gamesim_gui.report.results import Results
        from gamesim_gui.report.shared_choices import stream_picks

        game = self._run.game
        return Results(
            self._run,
            self._odds,
            stream_picks(game, game.stream(self._slot) if self._slot else None),
            classes=self._source.classes if self._source else {},
            present_class=self._source.present_class if self._source else "",
        )

    @property
    def headline(self) -> Headline:
        return self._run.game.report.headline(self._results)

    def rate(self, name: str) -> Estimate:
        found = values_of([self._run.game.measures.find(name)], self._run, self._odds)
        return Estimate(found.hits[0].item(), int(found.of[0]), _or_none(float(found.exact[0])))

    def page(self, name: str, **choices: object) -> ResultPage:
        """Return the chart, table and note of one of the window's pages, under any `choices` given."""
        from gamesim_gui.notebook import ResultPage

        game = self._run.game
        page = game.pages.find(name)
        picks = {**self._results.picks, **game.pages.picks(choices, [page])}
        content = page.content(replace(self._results, picks=picks))
        return ResultPage.of(content, page_caption(page, content, self._run))

    def outcomes(self, trials: range | int | None = None) -> dict[str, Array]:
        """Return named columns with a row for each trial, up to a million.

        `trials` picks the first so many, or a range of their numbers from 1.
        """
        return trial_rows(self._run, range(1, trials + 1) if isinstance(trials, int) else trials)

    def more(self, trials: int, *, slot: str | None = None, threads: int | None = None) -> Result:
        """Return the run continued by some more trials, from one slot if that is given."""
        streams = None if slot is None else [self._run.game.stream(slot)]
        goals = goals_after(self._run.trials, read_count(str(trials)), streams)
        return Result(extend(self._run, goals, threads), slot, self._source)

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Save the run. Only `force` replaces a file that holds other classes, or is not a run."""
        from gamesim_gui.files.destinations import refuse_to_overwrite
        from gamesim_gui.files.saved_run import save_file

        if not force:
            refuse_to_overwrite(Path(path), self._file)
        save_file(self._file, Path(path))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the result as a saved run, which leaves out the tables and pages that its game has made."""
        from gamesim_gui.files.saved_run import dumps

        return _unpickled, (dumps(self._file), self._slot)

    def __repr__(self) -> str:
        game = self._run.game
        return f"<Result: {game.title}, {game.size(self._run.trials)}, seed {self.seed}>"

    def _repr_html_(self) -> str:
        from html import escape

        answer, detail, exact = map(escape, self.headline)
        page = self.page(self._run.game.pages.opening(self._run.trials).name)
        return f"<p><b>{answer}</b><br>{detail}<br>{exact}</p>{page.chart_html()}"


def _unpickled(text: str, slot: str | None) -> Result:
    from gamesim_gui.files.saved_run import loads

    saved = loads(text)
    return Result(saved.run, slot, saved)


def _or_none(value: float) -> float | None:
    return None if math.isnan(value) else value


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
    return Result(Run.empty(game_of(settings), _seed(seed))).more(trials, slot=slot, threads=threads)


def load(path: str | PathLike[str]) -> Result:
    from gamesim_gui.files.saved_run import load_file

    saved = load_file(Path(path))
    return Result(carried_over(saved.run), None, saved)


def exact_odds(settings: Settings) -> dict[str, float | None]:
    """Return every rate's exact value by name, or raise TooLargeError if the game tree is too large."""
    game = game_of(settings)
    rates = Rates(game.measures.rates.values())
    odds = game.exact()
    bets = [*settings.payoffs, *settings.stakes] if isinstance(settings, JaiAlai) else []
    slip = map(game.measures.find, bets)
    summaries = {each.name: exact_value(each, odds) for each in (*game.measures.summaries, *slip)}
    return dict(zip(rates.names, map(_or_none, rates.exact(odds).tolist()), strict=True)) | summaries


def replay(settings: Settings, number: int, *, seed: int, slot: str | None = None) -> Trial:
    """Return one trial of a run step by step, by its number from 1. The usual slot is the middle one."""
    game = game_of(settings)
    number = read_count(str(number), MAX_TRIALS, 1)
    stream = game.middle_stream if slot is None else game.stream(slot)
    return replays.replay(game, _seed(seed), stream, range(number, number + 1))[0]


def repeat(
    settings: Settings, rate: str, runs: int = 100, trials: int = 1000, *, seed: int | None = None
) -> ResultPage:
    """Play many samples of one size, and report how many of their intervals caught the exact value."""
    from gamesim_gui.analysis.samples import MAX_SAMPLES, SampleStudy
    from gamesim_gui.notebook import ResultPage
    from gamesim_gui.report.pages.samples.intervals import repeat_content

    game = game_of(settings)
    study = SampleStudy(game, _seed(seed), read_count(str(trials)), read_count(str(runs), MAX_SAMPLES, 2))
    measure = game.measures.find(rate)
    content = repeat_content(study.finish(StudyOptions()), measure, odds_or_none(game), game.wording)
    return ResultPage.of(content, samples_caption(game, study.seed, study.size))


def sweep(
    settings: Settings,
    rate: str,
    setting: str,
    values: list[float],
    trials: int = 1000,
    *,
    seed: int | None = None,
) -> ResultPage:
    """Play a run at each of some values of a numeric setting, and chart a rate against them."""
    from gamesim_gui.analysis.sweep import Sweep
    from gamesim_gui.notebook import ResultPage
    from gamesim_gui.report.pages.sweep import sweep_content

    game = game_of(settings)
    study = Sweep(game, _seed(seed), read_count(str(trials)), rate, setting, values)
    content = sweep_content(game, study.finish(StudyOptions()))
    return ResultPage.of(content, content.caption)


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
    from gamesim_gui.grading.from_python import judge_table

    return judge_table(game_of(settings), table, slot, trials, rate, read_as)


def check_trace(trace: str, settings: JaiAlai | None = None) -> Verdict:
    """Check the text of a jai-alai trace. The verdict's `fault` is None if it is legal."""
    from gamesim_gui.grading.games.catalogue import grading_of

    check = grading_of(game_of(settings or JaiAlai())).check_trace
    if not check:
        raise TypeError(
            f"expected the settings of a game with traces, such as JaiAlai(), and got {settings!r}"
        )
    return check(trace, None)
