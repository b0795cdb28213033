"""Cancelling long work."""

from threading import Event


class StoppedError(Exception):
    """The work was cancelled."""


def raise_if_stopped(stop: Event | None) -> None:
    """Raise StoppedError if the work in hand has been cancelled."""
    if stop is not None and stop.is_set():
        raise StoppedError
