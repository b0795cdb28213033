"""`--speed-up`, `--repeat` and `--sweep` each make a study of many runs, in place of one run."""

import argparse

from gamesim_gui.analysis.samples import SampleStudy
from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.analysis.sweep import Sweep
from gamesim_gui.cli.output import Output, progress_bar
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import available_cores, goals_after
from gamesim_gui.report.game import Game, caption_of, samples_caption
from gamesim_gui.report.pages.compare import swept_measure
from gamesim_gui.report.pages.samples.choices import LEVEL, METHOD
from gamesim_gui.report.pages.samples.intervals import repeat_content
from gamesim_gui.report.pages.speed_up import USUAL_TRIALS, speed_up_content, timed_runs
from gamesim_gui.report.pages.sweep import sweep_content
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import stream_choice
from gamesim_gui.text.errors import InputError


def time_threads(
    options: argparse.Namespace, game: Game, seed: int, stream: int | None, output: Output
) -> None:
    streams = range(len(game.rules)) if stream is None else [stream]
    if not (trials := USUAL_TRIALS // len(streams) if options.trials is None else options.trials):
        raise InputError("there is nothing to time in a run of 0 trials")
    most = min(options.threads or available_cores(), available_cores())
    goals = goals_after([0] * len(game.rules), trials, streams)
    with progress_bar(1, bar_format="{l_bar}{bar}| {elapsed}") as progress:
        *_, runs = timed_runs(game, seed, goals, most, StudyOptions(progress=progress))
    output.send_study(speed_up_content(runs), caption_of(runs[0]))


def repeat_or_sweep(options: argparse.Namespace, game: Game, seed: int, trials: int, output: Output) -> None:
    results = Results(Run.empty(game, seed), None, output.picks)
    with progress_bar(1, bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as progress:
        how = StudyOptions(options.threads, None, progress)
        if options.repeat:
            measure = results.measure
            stream = measure.stream if stream_choice(game).key in output.picks else None
            samples = SampleStudy(game, seed, trials, options.repeat, stream).finish(how)
            content = repeat_content(
                samples, measure, output.odds(game), game.wording, results.value(LEVEL), results.value(METHOD)
            )
            caption = samples_caption(game, seed, trials)
        else:
            setting, _, span = options.sweep.partition("=")
            sweep = Sweep(game, seed, trials, swept_measure(results).name, setting, span)
            content = sweep_content(game, sweep.finish(how))
            caption = content.caption
    output.send_study(content, caption)
