"""`gamesim GAME` plays a run in the terminal, and `gamesim report` prints a saved one."""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import Any

from gamesim_gui.analysis.samples import MAX_SAMPLES
from gamesim_gui.analysis.trials import MAX_ROWS
from gamesim_gui.cli import flags
from gamesim_gui.cli.flags import Parser, typed
from gamesim_gui.cli.output import Output, progress_bar
from gamesim_gui.engine.carry_over import carried_over
from gamesim_gui.engine.replay import narrate
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend, goals_after, grow
from gamesim_gui.files.for_scripts import flag_of
from gamesim_gui.games.catalogue import game_type
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, fresh_seed, match, read_count, read_seed

DEFAULT_TRIALS = 1000


def _count(most: int, least: int) -> Any:
    return typed(partial(read_count, most=most, least=least))


def _parser(kind: type[Game]) -> Parser:
    parser = Parser(kind.name, kind().wording.question)
    each = f" for each {kind.stream_noun}" if kind.stream_noun else ""
    add = parser.add_argument
    add(
        "--trials",
        type=typed(read_count),
        metavar="N",
        help=f"How many{each}: 1000 by default. 0 gives exact odds alone.",
    )
    add("--seed", type=typed(read_seed), metavar="S", help="From 0 to 2^64 - 1. By default a fresh one.")
    add(
        "--threads",
        type=_count(MAX_TRIALS, 1),
        metavar="T",
        help="By default, the cores. Never changes a result.",
    )
    add("--debug", action="store_true", help="Narrate every trial before the report.")
    add(
        "--ask",
        action="store_true",
        help="Read the number of trials, then y or n for --debug, from standard input.",
    )
    add("--save", type=Path, metavar="FILE.gamesim", help="Save the run.")
    flags.add_stream_flag(parser, kind)
    instead = (
        parser.add_argument_group("instead of an ordinary run").add_mutually_exclusive_group().add_argument
    )
    instead("--replay", type=_count(MAX_TRIALS, 1), metavar="K", help="Narrate trial K alone.")
    instead(
        "--repeat",
        type=_count(MAX_SAMPLES, 2),
        metavar="SAMPLES",
        help="Take this many samples of the run's size, from consecutive trials.",
    )
    instead(
        "--sweep",
        metavar="SETTING=FROM:TO[:STEP]",
        help=f"Run at each value of a setting: {', '.join(kind.settings_type().scales())}.",
    )
    instead(
        "--speed-up",
        action="store_true",
        help="Time the run on 1, 2, … threads. By default 10^8 trials in all.",
    )
    parser.set_defaults(limit=None)
    if experiment := kind.experiment:
        limit = _count(MAX_TRIALS // 2, experiment.least_limit)
        instead(
            f"--{experiment.name}",
            dest="limit",
            nargs="?",
            const=experiment.default_limit,
            type=limit,
            metavar="MAX",
            help=experiment.help,
        )
    add("--rate", metavar="NAME", help="The rate that --repeat, --sweep and the convergence page follow.")
    flags.add_rule_flags(parser, kind)
    flags.add_output_flags(parser)
    return parser


def _ask(prompt: str) -> str:
    print(prompt, end=" ", file=sys.stderr, flush=True)
    while line := sys.stdin.readline():
        if line.strip():
            return line.strip().lstrip("\ufeff")
    raise InputError("--ask reached the end of standard input before it had an answer")


def _ask_options(options: argparse.Namespace, noun: str) -> None:
    count, *rest = _ask(f"How many {noun}s?").split()
    on_one_line = bool(rest) and rest[-1].isalpha()
    options.trials = read_count(" ".join([count, *rest[: len(rest) - on_one_line]]))
    answer = rest[-1] if on_one_line else _ask("Debug output (y or n)?")
    options.debug = match(answer, ["y", "n", "yes", "no"], "answer").startswith("y")


def _refuse_clashes(options: argparse.Namespace) -> None:
    """Raise InputError for a flag that would have no effect, which is more likely a mistake than a wish."""
    study = next((name for name in ("sweep", "repeat", "speed_up") if getattr(options, name)), None)
    if options.replay:
        mode = "--replay"
        idle = ["json", "csv", "each", "chart", "save", "page", "ask"]
    elif study:
        mode = flag_of(study)
        idle = ["save", "each", "debug", "page", "chart_name"]
    elif options.limit:
        mode = "the experiment, which sets its own size"
        idle = ["trials", "ask"]
    else:
        return
    for name in idle:
        if getattr(options, name) not in (None, False, []):
            raise InputError(f"{flag_of(name)} does not go with {mode}")


def play(name: str, arguments: list[str]) -> int:
    kind = game_type(name)
    options = _parser(kind).parse_args(arguments)
    _refuse_clashes(options)
    game = flags.game_from(options, kind)
    stream = flags.stream_from(options, game)
    if options.rate:
        options.show.append(("rate", options.rate))
    output = Output(options, game, stream)
    seed = fresh_seed() if options.seed is None else options.seed
    if options.ask:
        _ask_options(options, game.noun)
    trials = DEFAULT_TRIALS if options.trials is None else options.trials

    if options.replay:
        if options.seed is None:
            print(f"Seed {seed}", file=sys.stderr)
        chosen = game.middle_stream if stream is None else stream
        print("".join(narrate(game, seed, chosen, range(options.replay, options.replay + 1))).rstrip("\n"))
        return 0
    try:
        if options.speed_up:
            from gamesim_gui.cli.studies import time_threads

            time_threads(options, game, seed, stream, output)
        elif options.repeat or options.sweep:
            from gamesim_gui.cli.studies import repeat_or_sweep

            repeat_or_sweep(options, game, seed, trials, output)
        else:
            _run(options, Run.empty(game, seed), trials, stream, output)
    except KeyboardInterrupt:
        output.warn(f"interrupted before the report. The seed was {seed}.")
        raise
    return output.status


def _run(
    options: argparse.Namespace, run: Run[Game], trials: int, stream: int | None, output: Output
) -> None:
    game = run.game
    experiment = game.experiment if options.limit else None
    if experiment:
        trials = experiment.trials(options.limit)
        output.pages = output.pages or [game.pages.find(experiment.name)]
    goals = goals_after(run.trials, trials, None if stream is None else [stream])
    if options.each and sum(goals) > MAX_ROWS:
        raise InputError(f"--each writes at most {MAX_ROWS:,} rows, and this run has {sum(goals):,}")
    narrated = [0] * len(goals)
    log = sys.stderr if options.json else sys.stdout  # with --json, standard output holds nothing else

    def tell() -> None:
        for index, goal in enumerate(goals):
            for logs in narrate(game, run.seed, index, range(1, goal + 1)):
                narrated[index] += logs.count("\n\n")
                if not output.write(logs, log):
                    return

    def count() -> None:
        nonlocal run
        with progress_bar(sum(goals), unit=f" {game.noun}s", unit_scale=True) as progress:
            for run in grow(run, goals, options.threads):  # noqa: B020 (each is the same run, further on)
                progress(run.total)

    with output.interrupts.held():
        if options.debug:
            output.interrupts.allow(tell)
            if output.status and not (output.files or output.interrupts.heard):
                return  # nobody is reading, and nothing is to be kept
        output.interrupts.allow(count)
        if output.interrupts.heard:
            # Counting is far quicker than narrating, so it catches up at once.
            run = extend(run, list(map(max, narrated, run.trials)), options.threads)
            if not run.total:
                raise KeyboardInterrupt  # an empty run must not replace an earlier file
        output.save(run)
    if run.trials != goals:
        if options.debug:
            output.write("\n\n", log)  # the log may have stopped in mid-line
        output.warn(f"interrupted after {game.size(run.trials)}.")
    output.send_run(run, experiment.json(run) if experiment else {})


def report(arguments: list[str]) -> int:
    from gamesim_gui.files.saved_run import load_file

    parser = Parser("report", "Print a saved run.")
    parser.add_argument("file", type=Path, metavar="FILE.gamesim")
    flags.add_output_flags(parser)
    options = parser.parse_args(arguments)
    saved = load_file(options.file)
    run = carried_over(saved.run) if options.each else saved.run
    output = Output(options, run.game, saved=saved)
    output.send_run(run, {})
    return output.status
