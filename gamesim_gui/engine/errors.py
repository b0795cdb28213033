"""The ways that work ends early."""

from threading import Event


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, and is fit to show."""


class TooLargeError(InputError):
    """The exact odds would take more than the stated limit to work out."""


class StoppedError(Exception):
    """The work was cancelled."""


def check(stop: Event | None) -> None:
    """Leave the work in hand if it has been cancelled."""
    if stop is not None and stop.is_set():
        raise StoppedError
