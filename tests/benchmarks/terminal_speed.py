"""The engine and the command."""

import json
import sys
import time
from functools import partial
from pathlib import Path

from measure import GAMESIM, SCRATCH, SKILLS, c_rate, command_rate, in_turn, millions, output, process_cost

from gamesim_gui import api


def against_c():
    yield "Game", "C, 1 thread", "GameSim", "Ratio", "C, 2 threads", "GameSim", "Ratio", "2 threads against 1"
    for arguments, baseline, c_trials in (
        ("jai-alai", "jai-alai", 2e7),
        (f"jai-alai {SKILLS}", "jai-alai-skills", 2e7),
        ("jai-alai --ties playoff", "jai-alai", 2e7),
        ("plinko", "plinko", 1e8),
        ("plinko --right 0.6", "plinko-biased", 1e8),
        ("monty-hall", "monty-hall", 3e8),
    ):
        timings = [
            timing
            for threads in (1, 2)
            for timing in (
                partial(c_rate, baseline, c_trials, threads),
                partial(command_rate, arguments, 1e9, threads),
            )
        ]
        c_one, one, c_two, two = in_turn(*timings)
        ones, twos = (
            (millions(c), millions(ours), f"{ours / c:.1f}×") for c, ours in ((c_one, one), (c_two, two))
        )
        yield f"`{arguments.replace(SKILLS, '--skills …')}`", *ones, *twos, f"{two / one:.2f}×"


def unusual_settings():
    yield "Settings", "Trials", "1 thread", "2 threads", "Against C's default game, 1 thread"
    for arguments, trials in (
        ("jai-alai --target 9", 3e8),
        ("jai-alai --double-from 0", 2e8),
        ("jai-alai --teams 5 --target 11 --ties playoff", 2e8),
        (f"jai-alai --target 9 {SKILLS}", 1e8),
        ("jai-alai --teams 12", 1e8),
        ("jai-alai --teams 12 --target 15 --double-from 0 --ties playoff", 1e7),
        ("plinko --rows 30", 5e8),
        ("plinko --rows 31 --right 0.37", 1e8),
        ("monty-hall --host ignorant --offer-on-goat 0.3", 1e9),
        ("monty-hall --host 100-doors", 5e8),
        ("monty-hall --doors 100", 5e7),
        ("monty-hall --doors 30 --cars 5 --opens 10 --host ignorant", 2e7),
    ):
        one, two = (command_rate(arguments, trials, threads) for threads in (1, 2))
        ratio = one / c_rate(arguments.split()[0], 2e7, 1)
        yield (
            f"`{arguments.replace(SKILLS, '--skills …')}`",
            f"{trials:,.0f}",
            millions(one),
            millions(two),
            f"{ratio:.2f}×",
        )


def _seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def features():
    yield "What", "Measured"

    def command(arguments):
        return lambda: process_cost([*GAMESIM, *arguments.split()])[0]

    whole, numpy = in_turn(
        command("monty-hall"), lambda: process_cost([sys.executable, "-c", "import numpy"])[0], times=11
    )
    yield "`gamesim monty-hall`, whole process", f"{whole:.2f} s, {whole / numpy:.1f}× `import numpy`"
    doubling = in_turn(
        lambda: json.loads(output([*GAMESIM, "plinko", "--doubling", "--json"]))["seconds"], times=5
    )
    yield "The doubling experiment, simulating", f"{doubling[0]:.3f} s"
    for name, settings in (
        ("default", api.JaiAlai()),
        ("Spectacular Nine", api.JaiAlai(target=9)),
        ("12 teams", api.JaiAlai(teams=12)),
    ):
        yield (
            f"Exact jai-alai odds, {name}",
            f"{in_turn(partial(_seconds, partial(api.exact_odds, settings)))[0]:.2f} s",
        )
    Path(SCRATCH.name, "trace.txt").write_text(
        output([*GAMESIM, "jai-alai", "--trials", "20000", "--debug", "--seed", "1"])
    )
    Path(SCRATCH.name, "counts.txt").write_text(
        output([*GAMESIM, "jai-alai", "--trials", "20000", "--seed", "1"])
    )
    output([*GAMESIM, "jai-alai", "--trials", "1e9", "--save", Path(SCRATCH.name, "billion.gamesim")])
    for arguments in (
        "jai-alai --debug --trials 100000",
        "jai-alai --replay 1",
        "jai-alai --replay 1e12",
        "jai-alai --trials 0 --teams 12 --target 15",
        "jai-alai --chart chart.png",
        "report billion.gamesim",
        "check trace.txt",
        "fit jai-alai counts.txt",
        "plinko --repeat 1000",
        "monty-hall --sweep doors=3:100",
    ):
        yield f"`gamesim {arguments}`", f"{in_turn(command(arguments))[0]:.2f} s"


def memory():
    """This part comes first, since a child's peak starts at the size of the process that starts it."""
    yield "Command", "Peak at 10^7 trials", "Peak at 10^10 trials"
    for game, streams in (("jai-alai", 1), ("plinko", 9), ("monty-hall", 1)):
        runs = ([*GAMESIM, game, "--trials", str(10**power // streams)] for power in (7, 10))
        yield f"`gamesim {game}`", *(f"{process_cost(run)[1]:.0f} MB" for run in runs)


def growth():
    """Both sizes are past the reach of the tables, which would flatter the smaller."""
    yield "From", "To", "The job grows", "The time grows"

    def points(**settings):
        lengths = api.simulate(api.JaiAlai(**settings), 10_000, seed=1).page("length").table
        return sum(
            int(name.split()[0]) * hits
            for name, hits in zip(*(column.values for column in lengths.columns[:2]), strict=True)
        )

    skills = "--double-from 0 --skills 1,1.1,1,1,1,1,1,1"
    longer = points(target=15, double_from=0) / points(target=7, double_from=0)
    for small, large, job, trials in (
        ("plinko --rows 20 --right 0.6", "plinko --rows 200 --right 0.6", 10, 2e7),
        ("monty-hall --doors 10 --cars 3 --opens 3", "monty-hall --doors 100 --cars 3 --opens 3", 10, 1e7),
        (f"jai-alai {skills}", f"jai-alai --target 15 {skills}", longer, 4e6),
    ):
        quick, slow = (command_rate(arguments, trials, 1) for arguments in (small, large))
        yield (
            *(f"`{arguments.split(' --skills')[0]}`" for arguments in (small, large)),
            f"{job:.1f}×",
            f"{quick / slow:.1f}×",
        )
