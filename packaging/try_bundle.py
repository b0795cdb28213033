"""Using a bundle as a person would, since only that shows that nothing was left out of it."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
GAMES = ("jai-alai", "plinko", "monty-hall")
PATIENCE_SECONDS = 300
STUDENTS = 60
"""A class of this size is marked in worker processes, which a bundle starts in a way of its own."""


def try_bundle(programs: Path, scratch: Path) -> None:
    """Exit with a message unless the programs in a folder can run, export, grade and open their window."""
    command = programs / "gamesim"
    for game, picture in zip(GAMES, ("png", "svg", "pdf"), strict=True):
        chart = scratch / f"{game}.{picture}"
        output_of(command, game, "--trials", "1e5", "--save", scratch / f"{game}.gamesim", "--chart", chart)
        require(chart.stat().st_size > 1000, f"{chart.name} is empty")
    output_of(command, "monty-hall", "--trials", "1e9")  # only a long run imports scipy.sparse
    for suffix in ("xlsx", "ods"):
        workbook = DATA / "workbooks" / f"two-periods.{suffix}"
        require("fits" in output_of(command, "fit", "monty-hall", workbook), f"{workbook.name} was misread")
    try_grading(command, scratch / "class")
    try_window(command if sys.platform == "linux" else programs / "gamesim-gui", scratch)


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"The bundle does not work: {fault}")


def output_of(*command: str | Path) -> str:
    print("Trying", *command[1:3], flush=True)
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", timeout=PATIENCE_SECONDS)
    require(done.returncode == 0, f"it ended with status {done.returncode}.\n{done.stderr}")
    return done.stdout


def try_grading(command: Path, folder: Path) -> None:
    folder.mkdir()
    for student in range(STUDENTS):
        shutil.copy(DATA / "workbooks" / "two-periods.xlsx", folder / f"student {student}.xlsx")
    marks = json.loads(output_of(command, "grade", "monty-hall", folder, "--json"))
    # The workbook is right, but has too few games to pass.
    require([mark["verdict"] for mark in marks] == ["unchecked"] * STUDENTS, "a class was marked wrongly")


def try_window(launcher: Path, scratch: Path) -> None:
    """Open each game's saved run in the window. Only a working window goes on to save its own state."""
    home = scratch / "state"
    environment = os.environ | {"GAMESIM_HOME": str(home)}
    first, *others = GAMES
    with subprocess.Popen([launcher, scratch / f"{first}.gamesim"], env=environment) as window:
        try:
            await_tab(first, home, window)
            for game in others:
                # A later launch hands its file to the window that is open, and ends.
                subprocess.check_call(
                    [launcher, scratch / f"{game}.gamesim"], env=environment, timeout=PATIENCE_SECONDS
                )
                await_tab(game, home, window)
        finally:
            window.kill()
    errors = (home / "errors.log").read_text("utf-8")
    require(not errors, f"its window logged errors.\n{errors}")


def saved_state(home: Path) -> str:
    try:
        return (home / "window.json").read_text("utf-8")
    except OSError:  # it is not there yet, or on Windows is being replaced
        return ""


def await_tab(game: str, home: Path, window: subprocess.Popen[bytes]) -> None:
    print("Trying the window of", game, flush=True)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while f"{game}.gamesim" not in saved_state(home):
        require(window.poll() is None, f"its window ended with status {window.returncode}")
        require(time.monotonic() < deadline, f"its window did not open a run of {game}")
        time.sleep(0.5)
