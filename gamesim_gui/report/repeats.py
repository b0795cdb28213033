"""The count of samples on a page that builds up a distribution, and the buttons that add to it."""

from functools import partial
from typing import NamedTuple

from gamesim_gui.analysis.samples import MAX_SAMPLES
from gamesim_gui.report.change import AddSamples
from gamesim_gui.report.choices import Choice, Lifetime
from gamesim_gui.report.controls import Command
from gamesim_gui.text import words
from gamesim_gui.text.typed import read_count


def count_choice(page: str) -> Choice[int]:
    read = partial(read_count, most=MAX_SAMPLES)
    return Choice(page, "runs", "Samples", read, "0", lifetime=Lifetime.UNTIL_RESET)


class Repeats(NamedTuple):
    """A page's samples, which Run adds to in place of the run's trials."""

    choice: Choice[int]
    """How many there are."""
    noun: str
    plays_one: bool = False
    """True if a single sample is played in the game's view before its dot falls."""
    without_buttons: int = 0
    """How many samples the terminal and Python take, unless they are told."""

    def buttons(self, count: int) -> list[Command]:
        return [
            Command(
                f"+{more:,}", f"Add {words.counted(more, self.noun)}", AddSamples(more), count < MAX_SAMPLES
            )
            for more in (1, 10, 1000)
        ]
