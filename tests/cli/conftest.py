import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest


@pytest.fixture
def start(tmp_path):
    """Return a function that starts the real command, after the code in `first` has set up a mishap."""

    def hear_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore them

    def begin(arguments, first="", stdout=subprocess.PIPE, stderr=subprocess.PIPE):
        code = f"{first}\nimport runpy\nrunpy.run_module('gamesim_gui', run_name='__main__')"
        process = subprocess.Popen(
            [sys.executable, "-c", code, *arguments.split()],
            cwd=tmp_path,
            stdout=stdout,
            stderr=stderr,
            encoding="utf-8",
            preexec_fn=None if sys.platform == "win32" else hear_interrupts,
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield begin
