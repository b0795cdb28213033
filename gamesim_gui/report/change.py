"""What a click, a drag or typing on a page asks for. The window carries it out."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from gamesim_gui.analysis.classes import ClassWork


class Change(NamedTuple):
    settings: Mapping[str, Any] = {}
    choices: Mapping[str, str] = {}
    work: ClassWork | None = None
    """Replace the present class's work under the present rules."""
    keep: bool | None = None
    """Keep the run for comparison, or forget the kept one."""
    find: str = ""
    """Open a trial that counts toward this rate."""
    trials: tuple[int, range, str] | None = None
    """Open these trials of this stream, which are so described."""
    run_to: int = 0
    """Bring every stream up to this many trials."""
    copy: Callable[[], str] | None = None
    """Put this text on the clipboard."""
    correction: str | None = None
    """Judge this clean table in place of the file that is being checked."""
    draw: str = ""
    """Give this choice a fresh random value."""
