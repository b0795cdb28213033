"""Input that cannot be used."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, and is fit to show."""


class TooLargeError(InputError):
    """The exact odds would take more than the stated limit to work out."""
