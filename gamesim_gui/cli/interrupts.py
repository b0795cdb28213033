"""Ctrl+C, `kill` and a closed terminal, kept away from the moments at which they would lose work."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Interrupts:
    """Hears the signals to stop, and lets them stop only the work that is given to `allow`."""

    def __init__(self) -> None:
        self.heard = 0
        """The signal's number."""
        self._allowed = False

    @contextmanager
    def held(self) -> Iterator[None]:
        # A signal that is ignored, as in a background job or under nohup, stays so.
        heeded = [each for each in _SIGNALS if signal.getsignal(each) != signal.SIG_IGN]
        usual = {each: signal.signal(each, self._hear) for each in heeded}
        try:
            yield
        finally:
            for each, handler in usual.items():
                signal.signal(each, handler)

    def allow(self, work: Callable[[], None]) -> None:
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
