"""The figures that matter most, in one table and a few minutes."""

import shutil
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import random_settings
from measure import GAMESIM, SCRATCH, SKILLS, c_rate, command_rate, in_turn, millions, output
from window_speed import GAMES, probe, python_rate

C_TRIALS = {"jai-alai": 3e7, "plinko": 1e8, "monty-hall": 4e8}
"""About a second's worth for C on two threads."""


def lock_share(game):
    """Return the share of a one-thread run's first 15 seconds that holds the interpreter's lock."""

    def samples(*flags):
        stacks = Path(SCRATCH.name, "stacks.txt")
        spy = ["py-spy", "record", *flags, "--duration", "15", "--format", "raw"]
        output([*spy, "--output", stacks, "--", *GAMESIM, game, "--trials", "1e11", "--threads", "1"])
        return sum(int(line.split()[-1]) for line in stacks.read_text().splitlines() if ";grow (" in line)

    return samples("--gil") / samples()


def projected(share, cores):
    """Say what cores would gain: from Amdahl's law, up to the gain if the lock never stood idle."""
    return f"{1 / (share + (1 - share) / cores):.1f}× to {min(cores, 1 / share):.1f}× on {cores} cores"


def table():
    yield "What", "Measured", "Detail"
    for game in GAMES:
        what = f"Share of a long run that holds the lock, {game}"
        if shutil.which("py-spy"):
            share = lock_share(game)
            yield what, f"{share:.1%}", f"A projection: {projected(share, 8)}, and {projected(share, 16)}"
        else:
            yield what, "", "Not measured, since py-spy is not on the PATH"
    for game, c_trials in C_TRIALS.items():
        c, command, python, window = in_turn(
            partial(c_rate, game, c_trials, 2),
            partial(command_rate, game, 1e9, 2),
            partial(python_rate, game, 1e9),
            partial(probe, "rate", game, 10**9 // (9 if game == "plinko" else 1)),
        )
        yield f"10^9 trials on two threads against C, {game}", *_against(command, c, ".1f", "×")
        yield f"The window's rate against Python's, {game}", *_against(window, python, ".0%")
    c, command = in_turn(
        partial(c_rate, "jai-alai-skills", 1e7, 2),
        partial(command_rate, f"jai-alai {SKILLS}", 1e7, 2),
        times=7,
    )
    yield "10^7 games with skills on two threads against C", *_against(command, c, ".1f", "×")
    found = list(random_settings.comparisons())
    ratios = [each.ratio for each in found]
    yield (
        "Random settings on one thread against C",
        f"{geometric_mean(ratios):.2f}×; worst {min(ratios):.2f}×",
        f"Results agree in {sum(each.agrees for each in found)} of {len(found)}",
    )


def _against(rate, yardstick, style, unit=""):
    return f"{rate / yardstick:{style}}{unit}", f"{millions(rate)} against {millions(yardstick)}"
