"""How the command ends: its exit statuses, and holding back Ctrl+C while that would lose work."""

import errno
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

FAULT = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
_NAMES = ("SIGINT", "SIGBREAK", "SIGTERM", "SIGHUP")
"""Ctrl+C, Windows's Ctrl+Break, `kill` and a closed terminal. No system has all four."""
_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


def is_closed_pipe(error: Exception) -> bool:
    on_windows = sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or on_windows


def silence(stream: TextIO) -> None:
    """Send a failed stream to the null device, so that Python's last flush does not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Interrupts:
    """Catches stop signals such as Ctrl+C, and lets them interrupt only the work given to `allow`."""

    def __init__(self) -> None:
        self.heard = 0
        """The number of the signal that was heard, or 0 if none was."""
        self._allowed = False

    @contextmanager
    def held(self) -> Iterator[None]:
        """Note any signal that comes within this block, and do not let it break in."""
        # A signal that is ignored, as in a background job or under nohup, stays so.
        heeded = [each for each in _SIGNALS if signal.getsignal(each) != signal.SIG_IGN]
        usual = {each: signal.signal(each, self._hear) for each in heeded}
        try:
            yield
        finally:
            for each, handler in usual.items():
                signal.signal(each, handler)

    def allow(self, work: Callable[[], None]) -> None:
        """Do some work that a signal may cut short. It is not begun if one has been heard."""
        with suppress(KeyboardInterrupt):
            self._allowed = True
            if not self.heard:
                work()
            self._allowed = False

    def _hear(self, number: int, _: object) -> None:
        self.heard = number
        if self._allowed:
            self._allowed = False  # so that a second press cannot break into the tidying up
            raise KeyboardInterrupt
