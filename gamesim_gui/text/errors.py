"""Errors for input that cannot be used."""

from typing import Literal


class InputError(ValueError):
    """Some input cannot be used. The message names the cause, and is fit to show."""


class TooLargeError(InputError):
    """The exact odds would take more than the stated limit to work out."""


class NoTraceError(InputError):
    """A text that was to be checked as a trace has no game in it."""


class NoResultsError(InputError):
    """A file is of a `kind` that holds no results, such as `source code`."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind)
        self.kind = kind

    def __str__(self) -> str:
        return f"it is {self.kind}"


class LackError(InputError):
    """Results cannot be judged until a person gives their stream, their number of trials or their rate."""

    def __init__(self, cause: str, lacking: Literal["stream", "trials", "rate"]) -> None:
        super().__init__(cause)
        self.lacking = lacking


class NewerFileError(InputError):
    """A file comes from a newer GameSim, so it may well be sound."""
