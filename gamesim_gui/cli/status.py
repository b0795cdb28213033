"""Exit statuses, and streams that have failed."""

import errno
import os
import sys
from typing import TextIO

FAULT, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def is_closed_pipe(error: Exception) -> bool:
    on_windows = sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or on_windows


def silence(stream: TextIO) -> None:
    """For a stream that has failed. Python flushes once more on the way out, which would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
