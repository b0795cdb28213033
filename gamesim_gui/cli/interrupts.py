"""Holding back Ctrl+C and the other signals to stop, at the moments when they would lose work."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_NAMES = ("SIGINT", "SIGBREAK", "SIGTERM", "SIGHUP")
"""Ctrl+C, Windows's Ctrl+Break, `kill` and a closed terminal. No system has all four."""
_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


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
