"""Ctrl+C, kept away from the moments at which it would lose work."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


class Interrupts:
    """Hears Ctrl+C, and lets it stop only the work that is given to `allow`."""

    def __init__(self) -> None:
        self.heard = False
        self._allowed = False

    @contextmanager
    def held(self) -> Iterator[None]:
        usual = signal.getsignal(signal.SIGINT)
        if usual != signal.SIG_IGN:  # as it is in a shell's background job
            signal.signal(signal.SIGINT, self._hear)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, usual)

    def allow(self, work: Callable[[], None]) -> None:
        with suppress(KeyboardInterrupt):
            self._allowed = True
            if not self.heard:
                work()
            self._allowed = False

    def _hear(self, *_: object) -> None:
        self.heard = True
        if self._allowed:
            self._allowed = False  # so that a second press cannot break into the tidying up
            raise KeyboardInterrupt
