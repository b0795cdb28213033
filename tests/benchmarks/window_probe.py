"""Launches the real app, takes one measurement from inside it, and prints that as JSON."""

import json
import os
import resource
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from gamesim_gui.cli.main import main
from gamesim_gui.cli.start_up import skip_needless_work

LARGEST = {
    "jai-alai": {"teams": 12, "target": 15, "double_from": 0, "ties": "playoff", "skills": range(1, 13)},
    "plinko": {"slots": 26, "rows": 200, "right": 0.6},
    "monty-hall": {"doors": 100, "cars": 50, "opens": 24},
}


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def tab_of(window, game):
    window.tabs.setCurrentIndex(list(LARGEST).index(game))
    wait(0.5)
    return window.tab


def run_whole(tab, trials):
    tab.display.trials.set(str(int(trials)))
    tab.model.commands.run()
    while tab.session.computing:
        wait(0.1)


def rate(window, game, trials):
    tab = tab_of(window, game)
    run_whole(tab, trials)
    return tab.session.run.total / tab.session.run.seconds


def gaps(window, game):
    """Measure the gaps between a 1 ms timer's ticks after Run is pressed, with each page on show in turn."""
    tab, found, ticks = tab_of(window, game), {}, []
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    for page in tab.session.game.pages:
        tab.model.commands.reset()
        tab.display.page.set(page.name)
        tab.model.choices.restore({"repeat.runs": "1000"})
        wait(0.2)
        ticks[:] = [time.perf_counter()]
        tab.display.trials.set(str(10**11))
        tab.model.commands.run()
        wait(4)
        spans = sorted(1000 * (later - earlier) for earlier, later in pairwise(ticks))
        found[page.name] = (spans[len(spans) * 99 // 100], spans[-1])
    return found


def firsts(window):
    """Measure the longest stall just after launch, on first opening a tab, and in a tab's first run."""
    found, ticks = {}, []
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()

    def measure(name, act):
        ticks[:] = [time.perf_counter()]
        act()
        wait(2.5)
        found[name] = max(found.get(name, 0), *(1000 * (b - a) for a, b in pairwise(ticks)))

    measure("just after launch", lambda: None)
    for index in range(len(LARGEST)):
        measure("first opening a tab", partial(window.tabs.setCurrentIndex, index))
        measure("its first run", window.tab.model.commands.run)
    return found


def repeat(window, game):
    """Return the seconds from the press of +1,000 until the dots are drawn."""
    tab = tab_of(window, game)
    tab.model.pages.open("repeat")
    wait(0.5)
    view, began = tab.results.page_view, time.perf_counter()
    view.controls.widgets["+1,000"].click()
    while not view.content.chart:
        wait(0.002)
    view.repaint()
    return time.perf_counter() - began


def stalls(window, game):
    """Measure the longest stall after each command, late in a large run whose tables are not yet made."""
    tab, found, ticks = tab_of(window, game), {}, []
    large = {"jai-alai": {"teams": 12}, "plinko": LARGEST["plinko"], "monty-hall": {"doors": 100}}[game]
    tab.model.runs.configure(tab.session.game.settings.changed(**large))
    run_whole(tab, 5e6)
    wait(3)
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    acts = {"Step": tab.model.commands.step, "Go to trial": lambda: tab.model.finder.go_to(0, 10**9)}
    for slider in tab.settings.form.sliders.values() if game == "plinko" else ():
        acts[slider.accessibleName()] = lambda slider=slider: slider.setValue(45)
    for name, act in acts.items():
        run = tab.session.run
        tab.model.runs.adopt(replace(run, game=type(run.game)(run.game.settings)))
        wait(0.5)
        ticks[:] = [time.perf_counter()]
        act()
        wait(2.5)
        found[name] = max(1000 * (later - earlier) for earlier, later in pairwise(ticks))
    return found


def stop(window, game):
    tab, slowest = tab_of(window, game), {}
    tab.model.runs.configure(tab.session.game.settings.changed(**LARGEST[game]))
    for name, act in [("pause", tab.model.commands.run), ("reset", tab.model.commands.reset)] * 3 + [
        ("close", window.close)
    ]:
        tab.display.trials.set(str(10**11))
        tab.model.commands.run()
        wait(1.3)
        began = time.perf_counter()
        act()
        QApplication.processEvents()
        slowest[name] = max(slowest.get(name, 0), 1000 * (time.perf_counter() - began))
    return slowest


def pour(window):
    tab, frames = tab_of(window, "plinko"), []
    tab.transport.speed.setValue(100)
    tab.model.commands.watch()
    wait(3)
    view = tab.game_panel.view
    view.paintEvent = lambda event: (
        type(view).paintEvent(view, event),
        frames.append(len(view.frame.trials)),
    )
    wait(4)
    return len(frames) / 4, max(frames)


def idle(window):
    run_whole(window.tab, 10**6)
    wait(5)
    began = time.process_time()
    wait(5)
    return (time.process_time() - began) / 5


def memory(window, game):
    tab, peaks = tab_of(window, game), []
    for trials in (10**7, 10**10 - 10**7):
        run_whole(tab, trials // len(tab.session.run.trials))
        wait(2.5)
        peaks.append(
            resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            / (2**20 if sys.platform == "darwin" else 2**10)
        )
    return peaks


def grading(window, folder):
    """Return the seconds from opening a class's folder until its marks are on show."""
    dialog = window.tab.check_results()
    began = time.perf_counter()
    dialog.open_files([Path(folder)])
    while not dialog.checking.students:
        wait(0.02)
    return time.perf_counter() - began


def memory_kept(window):
    """Return the MB still in use after a run and exact odds on large settings, in each game in turn."""
    for game, large in LARGEST.items():
        tab = tab_of(window, game)
        for changes in (large, {"teams": 12}) if game == "jai-alai" else (large,):
            tab.model.runs.configure(tab.session.game.settings_type().changed(**changes))
            run_whole(tab, 10**6)
            while not tab.model.jobs.idle:
                wait(0.1)
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 2**10


def finish(result):
    print(json.dumps(result), flush=True)
    os._exit(0)


def show_and_measure(window):
    QWidget.show(window)
    if sys.argv[1] == "launch":
        view = window.tab.game_panel.view
        view.paintEvent = lambda event: (type(view).paintEvent(view, event), finish(time.time()))
    else:
        settling = 0 if sys.argv[1] == "firsts" else 1500
        QTimer.singleShot(settling, lambda: finish(globals()[sys.argv[1]](window, *sys.argv[2:])))


if __name__ == "__main__":
    skip_needless_work()  # as the command does, before anything loads numpy
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtWidgets import QApplication, QWidget

    from gamesim_gui.ui.shell.window import Window

    Window.show = show_and_measure
    main([])
