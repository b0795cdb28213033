"""The reader's choices on the Samples page."""

from functools import partial

from gamesim_gui.analysis.samples import MAX_SAMPLES
from gamesim_gui.analysis.stats import USUAL_LEVEL, ShareInterval, wald, wilson
from gamesim_gui.report.choices import Choice, Lifetime, or_nothing
from gamesim_gui.report.repeats import Repeats, count_choice
from gamesim_gui.report.shared_choices import ANY_RATE
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, quoted, read_count, read_number

PAGE = "repeat"
"""The page's name in the terminal, Python and saved runs."""
LARGEST_SIZE = MAX_TRIALS // MAX_SAMPLES
DOTS, INTERVALS = "dots", "intervals"
NO_TAIL, LEFT, RIGHT, BOTH = "none", "left", "right", "both"


def _read_level(text: str) -> float:
    """Read a level of confidence that is written as 90, 90% or 0.9."""
    number = read_number(text)
    level = number / 100 if number > 1 else number
    if not 0.5 <= level < 1:
        raise InputError(f"{quoted(text)} is not a level of confidence, from 50 to just under 100")
    return level


_read_size = partial(read_count, most=LARGEST_SIZE, least=1)

VIEW = Choice(PAGE, "repeat-view", "View", str, DOTS, options={DOTS: "Dots", INTERVALS: "Intervals"})
SIZE = Choice(PAGE, "size", "n =", _read_size, "100")
COUNT = count_choice(PAGE)
REPEATS = Repeats(COUNT, "sample", plays_one=True)
EARLIER_SIZE = Choice(
    PAGE,
    "earlier-size",
    "Earlier n",
    or_nothing(_read_size),
    depends_on=(ANY_RATE,),
    lifetime=Lifetime.UNTIL_RESET,
)
EARLIER_COUNT = Choice(
    PAGE, "earlier-runs", "Earlier samples", or_nothing(COUNT.read), lifetime=Lifetime.UNTIL_RESET
)
"""How many samples of the earlier size there are. By default there are as many as of the present size."""
SHOWN = Choice(
    PAGE,
    "sample",
    "Sample",
    or_nothing(partial(read_count, most=MAX_SAMPLES, least=1)),
    depends_on=(COUNT, SIZE),
    lifetime=Lifetime.ONE_RUN,
)
"""The number of the sample that is picked out. By default it is the latest."""
SIDE = Choice(
    PAGE,
    "side",
    "Tail",
    str,
    options={NO_TAIL: "No tail", LEFT: "Left tail", RIGHT: "Right tail", BOTH: "Both tails"},
    lifetime=Lifetime.ONE_RUN,
)
TAIL = Choice(
    PAGE, "tail", "Tail from", or_nothing(read_number), depends_on=(ANY_RATE,), lifetime=Lifetime.ONE_RUN
)
LEVEL = Choice(PAGE, "level", "Level", _read_level, f"{USUAL_LEVEL * 100:g}")
_INTERVALS: dict[str, ShareInterval] = {"wilson": wilson, "z": wald}
METHOD = Choice(
    PAGE,
    "method",
    "Interval",
    _INTERVALS.__getitem__,
    "wilson",
    options={"wilson": "Wilson's", "z": "Textbook z"},
)
