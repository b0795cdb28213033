"""Ways to time a process."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
SCRATCH = tempfile.TemporaryDirectory()
GAMESIM = [sys.executable, "-m", "gamesim_gui"]
SKILLS = "--skills 1,1.1,1.2,1.3,1.4,1.5,1.6,1.7"
"""The skills that the C baseline plays with."""


def output(command, **environment):
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, check=True
    ).stdout


@cache
def compiled(name):
    program = Path(SCRATCH.name, name)
    output(["cc", "-O3", "-march=native", "-fopenmp", HERE / f"{name}.c", "-o", program])
    return program


def c_rate(game, trials, threads):
    return float(
        output([compiled("baseline"), game, str(int(trials))], OMP_NUM_THREADS=str(threads)).split()[0]
    )


def command_rate(arguments, trials, threads):
    """Return the command's trials a second, tables included. Plinko shares them among its nine slots."""
    streams = 9 if arguments.startswith("plinko") else 1
    flags = ["--json", "--seed", "1", "--trials", str(int(trials) // streams), "--threads", str(threads)]
    run = json.loads(output([*GAMESIM, *arguments.split(), *flags]))
    return run["trials"] * streams / run["seconds"]


def process_cost(command, expected_status=0):
    """Return a process's seconds from start to exit, and its peak of memory in MB."""
    began = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=SCRATCH.name
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != expected_status:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


@cache
def class_of_200(game):
    """Return a folder with fifty copies of the four students of the tests' class."""
    folder = Path(SCRATCH.name, f"class-{game}")
    for copy in range(50):
        for student in (HERE.parent / "data" / "submissions" / "class" / game).iterdir():
            shutil.copytree(student, folder / f"{copy} {student.name}")
    return folder


def in_turn(*timings, times=3):
    """Return the median of each timing. They take turns, so that all meet the same load."""
    return [
        median(figures)
        for figures in zip(*([timing() for timing in timings] for _ in range(times)), strict=True)
    ]


def millions(rate):
    return f"{rate / 1e6:,.0f} M/s" if rate >= 1e7 else f"{rate / 1e6:.1f} M/s"
