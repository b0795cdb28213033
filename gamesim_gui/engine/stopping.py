"""Cancelling work."""

from threading import Event


class StoppedError(Exception):
    """The work was cancelled."""


def raise_if_stopped(stop: Event | None) -> None:
    """Leave the work in hand if it has been cancelled."""
    if stop is not None and stop.is_set():
        raise StoppedError
