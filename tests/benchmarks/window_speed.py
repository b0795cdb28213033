"""Benchmarks of the window, each in a fresh process that runs `window_probe.py` under the real launcher."""

import json
import sys
import tempfile
import time
from functools import partial
from statistics import median

from measure import HERE, c_rate, class_of_200, command_rate, in_turn, millions, output

from gamesim_gui import api

GAMES = {"jai-alai": api.JaiAlai, "plinko": api.Plinko, "monty-hall": api.MontyHall}
_BARE_WINDOW = """
import os, time, PySide6.QtWidgets, pyqtgraph
app = pyqtgraph.mkQApp()
plot = pyqtgraph.PlotWidget()
plot.resize(1280, 720)
def paint(event):
    pyqtgraph.PlotWidget.paintEvent(plot, event)
    print(time.time(), flush=True)
    os._exit(0)
plot.paintEvent = paint
plot.show()
app.exec()
"""


def probe(*arguments):
    with tempfile.TemporaryDirectory() as home:
        return json.loads(
            output([sys.executable, HERE / "window_probe.py", *map(str, arguments)], GAMESIM_HOME=home)
        )


def python_rate(game, trials):
    streams = 9 if game == "plinko" else 1
    return trials / api.simulate(GAMES[game](), int(trials) // streams, seed=1, threads=2).seconds


def interfaces():
    yield "Game", "Trials", "Command", "Python", "Window", "Window against command", "Command against C"
    for game in GAMES:
        for trials in (1e3, 1e9):
            each = int(trials) // (9 if game == "plinko" else 1)
            command, python, window, c = in_turn(
                partial(command_rate, game, trials, 2),
                partial(python_rate, game, trials),
                partial(probe, "rate", game, each),
                partial(c_rate, game, min(trials, 1e8), 2),
            )
            times = (
                millions(rate) if trials > 1e3 else f"{trials / rate * 1e3:.1f} ms"
                for rate in (command, python, window)
            )
            yield game, f"{trials:,.0f}", *times, f"{window / command:.0%}", f"{command / c:.2g}×"


def smoothness():
    yield "Game", "Worst page", "Its 99th-percentile gap", "Longest gap on any page"
    for game in GAMES:
        gaps = probe("gaps", game)
        worst = max(gaps, key=lambda page: gaps[page][0])
        yield (
            game,
            worst,
            f"{gaps[worst][0]:.0f} ms",
            f"{max(longest for _, longest in gaps.values()):.0f} ms",
        )


def _launch_time(launch):
    began = time.time()
    return launch() - began


def responsiveness():
    yield "What", "Measured"
    ours, bare = in_turn(
        partial(_launch_time, partial(probe, "launch")),
        partial(_launch_time, lambda: float(output([sys.executable, "-c", _BARE_WINDOW]))),
        times=7,
    )
    yield "Launch to a drawn window", f"{ours:.2f} s, {ours / bare:.2f}× a bare pyqtgraph window"
    firsts = [probe("firsts") for _ in range(5)]
    for name in firsts[0]:
        yield f"Longest stall: {name}", f"{median(each[name] for each in firsts):.0f} ms"
    for game in GAMES:
        times = probe("stop", game)
        yield (
            f"Largest {game}: slowest pause, reset and close",
            ", ".join(f"{times[act]:.0f} ms" for act in ("pause", "reset", "close")),
        )
    yield (
        "1,000 samples of 100 on the Samples page, in the slowest game",
        f"{max(probe('repeat', game) for game in GAMES):.2f} s",
    )
    for game in GAMES:
        yield (
            f"Longest stall, large {game}",
            ", ".join(f"{act} {gap:.0f} ms" for act, gap in probe("stalls", game).items()),
        )
    frames, disks = probe("pour")
    yield "Plinko, pouring at top speed", f"{frames:.0f} frames a second, {disks} disks in the air"
    yield "Grading 200 students, jai-alai", f"{probe('grading', class_of_200('jai-alai')):.1f} s"
    yield "Memory kept after large settings in every game", f"{probe('memory_kept'):.0f} MB"
    yield "CPU when nothing is running", f"{probe('idle'):.1%}"
    for game in GAMES:
        yield (
            f"Peak memory of the window, {game}, 10^7 and 10^10 trials",
            " and ".join(f"{peak:.0f} MB" for peak in probe("memory", game)),
        )
