"""Whether a fault is surely the program's, or may only be a misreading of its words."""

from collections.abc import Sequence

from gamesim_gui.grading.trace_verdict import Fault
from gamesim_gui.grading.traces.claims import Claim, is_worded_as_places
from gamesim_gui.grading.traces.layout import ASSIGNMENT, learn_layout
from gamesim_gui.grading.traces.lines import TraceLine
from gamesim_gui.grading.traces.replays import Replay

_POINTS_TO_BE_SURE = 4
"""How many points must be right before an unexplained fault in a trace's first game is reported.

An earlier one may come from misreading a trace that is not in the assignment's words.
"""


def unclear_line(
    fault: Fault, claims: Sequence[Claim], replay: Replay, lines: Sequence[TraceLine], teams: int
) -> int | None:
    """Return the number of a line whose misreading may have caused a fault, or None if the fault is sure."""
    layout = learn_layout(lines, teams)
    is_first_game = fault.game == 1
    if layout == ASSIGNMENT:
        return None
    ending = claims[-1]
    if fault.points == len(replay.points) and ending.kind == "result" and ending.line == fault.line:
        is_clear = not is_first_game or len(ending.numbers) == 1 or is_worded_as_places(ending, lines)
        return None if is_clear else fault.line
    is_too_early = is_first_game and fault.points < (1 if fault.mistake else _POINTS_TO_BE_SURE)
    if is_too_early or not layout.is_certain:
        return fault.line
    return _missed_point(fault, claims, lines)


def _missed_point(fault: Fault, claims: Sequence[Claim], lines: Sequence[TraceLine]) -> int | None:
    """Return the number of any unfamiliar line skipped just before a fault, as it may report a point."""
    last_read = max((claim.line for claim in claims if claim.line < fault.line), default=fault.line)
    usual = {line.shape for line in lines if line.number <= last_read}
    passed_over = (line for line in lines if last_read < line.number < fault.line)
    return next(
        (line.number for line in passed_over if line.shape not in usual and len(line.numbers) > 1), None
    )
