"""Running the real `gamesim` command in a process of its own, which is either new or forked.

A new process spends most of its time on imports. A forked one comes from a server that has done them.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

TIMEOUT = 120
PRELOADED = [
    *(f"gamesim_gui.cli.{name}" for name in ("main", "play", "judge", "grade")),
    "gamesim_gui.api",
    "scipy.special",
]


def run_new(arguments, stdin, folder, environment):
    """Run the command in a new Python process."""
    return subprocess.run(
        [sys.executable, "-m", "gamesim_gui", *arguments],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=environment,
        timeout=TIMEOUT,
    )


def run_forked(arguments, stdin, folder, environment):
    """Run the command in a forked process on Linux, and in a new one where forking is unsafe or missing."""
    if sys.platform != "linux":
        return run_new(arguments, stdin, folder, environment)
    server = multiprocessing.get_context("forkserver")
    server.set_forkserver_preload(PRELOADED)
    with TemporaryDirectory() as scratch:
        streams = [Path(scratch, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_text(stdin, "utf-8")
        child = server.Process(target=_become_the_command, args=(arguments, streams, folder, environment))
        child.start()
        try:
            child.join(TIMEOUT)
            if child.exitcode is None:
                raise subprocess.TimeoutExpired(arguments, TIMEOUT)
        finally:
            child.kill()
        printed, said = (path.read_text("utf-8") for path in streams[1:])
        return subprocess.CompletedProcess(arguments, child.exitcode, printed, said)


def _become_the_command(arguments, streams, folder, environment):
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), number)
    sys.stdin = sys.__stdin__ = os.fdopen(0, encoding="utf-8")  # multiprocessing has closed the first
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    runpy.run_module("gamesim_gui", run_name="__main__", alter_sys=True)
