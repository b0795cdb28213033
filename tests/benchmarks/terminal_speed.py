"""Benchmarks of the engine and the command."""

import json
import sys
import time
from functools import partial
from pathlib import Path

from measure import (
    GAMESIM,
    SCRATCH,
    SKILLS,
    c_rate,
    class_of_200,
    command_rate,
    in_turn,
    millions,
    output,
    process_cost,
)

from gamesim_gui import api

SOME_FAIL = 1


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


def _seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def features():
    yield "What", "Measured"

    def command(arguments, status=0):
        return lambda: process_cost([*GAMESIM, *arguments.split()], status)[0]

    whole, numpy = in_turn(
        command("monty-hall"), lambda: process_cost([sys.executable, "-c", "import numpy"])[0], times=11
    )
    yield "`gamesim monty-hall`, whole process", f"{whole:.2f} s, {whole / numpy:.1f}× `import numpy`"
    repeated, single = in_turn(command("plinko --repeat 10000"), command("plinko --trials 1e7"))
    yield "`plinko --repeat 10000`", f"{repeated:.2f} s, {repeated / single:.1f}× one run of as many disks"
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
        "jai-alai --page fairest",
        "jai-alai --page season",
        "jai-alai --trials 1e6 --each trials.csv",
        "monty-hall --sweep doors=3:100",
    ):
        yield f"`gamesim {arguments}`", f"{in_turn(command(arguments))[0]:.2f} s"
    for game in ("jai-alai", "plinko", "monty-hall"):
        grading = command(f"grade {game} {class_of_200(game).name}", status=SOME_FAIL)
        yield f"`gamesim grade {game}`, 200 students", f"{in_turn(grading)[0]:.2f} s"


def linearity():
    """Time each job at a usual size and at ten times that, in the code that command and window share."""
    yield "What", "Usual size", "Ten times that", "The time grows"
    monty, court = api.simulate(api.MontyHall(), 1000, seed=1), api.simulate(api.JaiAlai(), 10**6, seed=1)
    trace = api.replay(api.JaiAlai(), 1, seed=1).log + "\n" + api.replay(api.JaiAlai(), 2, seed=1).log + "\n"
    row = "{},{},{},10\n".format
    for name, size, work in (
        ("Samples of 100", 1000, lambda n: monty.page("repeat", runs=n)),
        (
            "Sweep: games a point",
            10**5,
            lambda n: monty.page("compare", **{"compare-view": "sweep", "sweep-size": n}),
        ),
        ("Season: games", 500, lambda n: court.page("season", games=n)),
        (
            "Slip: bets",
            30,
            lambda n: api.simulate(
                api.JaiAlai(payoffs={f"trifecta {each}": 99 for each in list(court.tally)[:n]}), 0
            ).page("bets"),
        ),
        ("A row for each trial", 10**5, court.outcomes),
        (
            "`fit`: students' rows",
            1000,
            lambda n: api.fit(
                api.MontyHall(),
                "Name,Strategy,Wins,Games\n"
                + "".join(row(at, ("stay", "switch")[at % 2], 3 + at % 4) for at in range(n)),
            ),
        ),
        ("`check`: pairs of games", 500, lambda n: api.check_trace(trace * n)),
    ):
        small, large = in_turn(*(partial(_seconds, partial(work, each)) for each in (size, 10 * size)))
        yield name, f"{size:,}: {small:.3f} s", f"{large:.3f} s", f"{large / small:.1f}×"


def memory():
    """Measure peaks of memory. This runs first, since a child's peak starts at its parent's size."""
    yield "Command", "Peak at 10^7 trials", "Peak at 10^10 trials"
    for game, streams in (("jai-alai", 1), ("plinko", 9), ("monty-hall", 1)):
        runs = ([*GAMESIM, game, "--trials", str(10**power // streams)] for power in (7, 10))
        yield f"`gamesim {game}`", *(f"{process_cost(run)[1]:.0f} MB" for run in runs)


def growth():
    """Time small and large settings, both past the reach of the tables, which would flatter the smaller."""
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
