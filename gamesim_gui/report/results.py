"""All that a page is built from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from gamesim_gui.analysis.measures import Measure
from gamesim_gui.analysis.rates import Estimates, Rates
from gamesim_gui.analysis.studies import Finding, Study
from gamesim_gui.classroom.classes import Classes
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.run import Run
from gamesim_gui.report.choices import Choice, Memories, Memory, Picks
from gamesim_gui.report.controls import Picker
from gamesim_gui.report.one_sample import SampleProgress
from gamesim_gui.report.shared_choices import charted_stream, rate_choice, stream_choice
from gamesim_gui.report.wording import WordedModel

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Results:
    """A run with its exact odds, the reader's picks and the classes' work."""

    run: Run[WordedModel]
    odds: Floats | None
    """The exact chance of each cell of the tally, in a row for each stream. None if unknown or hidden."""
    picks: Picks = field(default_factory=dict)
    """Picks that add to those saved with the run, and overrule them."""
    memories: Memories = field(default_factory=dict)
    settled: bool = True
    """False while the counts are still changing."""
    hidden: bool = False
    finding: Finding[Any] | None = None
    """What the page's study has found so far. A page reads it with `found_by`."""
    classes: Classes = field(default_factory=dict)
    present_class: str = ""
    threads: int | None = None
    """How many threads the window plays its runs on, or None for all the cores."""
    playing: SampleProgress | None = None
    """How far the game's view has got, while it plays a sample."""

    def read(self, rates: Rates) -> Estimates:
        """Return the run's estimates of some rates, beside their exact values if those are on show."""
        return rates.read(self.run.counts, self.run.trials, self.odds)

    def value(self, choice: Choice[T]) -> T:
        """Return the value that the reader has picked for a choice, or else that of its default."""
        return choice.read(self.text(choice))

    def text(self, choice: Choice[Any]) -> str:
        """Return the text that the reader has picked for a choice, or else its default."""
        return choice.text_in(self.all_picks) or self._usual_text(choice)

    def picker(self, choice: Choice[Any]) -> Picker:
        return Picker(choice, self.text(choice))

    def recall(self, memory: Memory[T]) -> T:
        return memory.value_in(self.memories)

    def found_by(self, kind: type[Study[T]]) -> T | None:
        """Return what the page's study has found so far, if it was a study of this kind."""
        if self.finding is None or not isinstance(self.finding.study, kind):
            return None
        found: T = self.finding.found
        return found

    @cached_property
    def all_picks(self) -> Picks:
        return {**self.run.picks, **self.picks}

    @cached_property
    def stream(self) -> int:
        return charted_stream(self.run.game, self.run.trials, self.all_picks)

    @property
    def measure(self) -> Measure:
        """The measure followed by the pages that study just one."""
        return self.value(rate_choice(self.run.game))

    def _usual_text(self, choice: Choice[Any]) -> str:
        """Return the default of the shared stream or rate, which depends on the run."""
        game = self.run.game
        if choice.key == stream_choice(game).key:
            return game.stream_names[self.stream]
        if choice.key == rate_choice(game).key:
            return game.measures.key_rate(self.stream)
        return ""

    def rate_picker(self, measure: Measure) -> Picker:
        """Return a menu of the measures that a lesson is likely to follow, with one of them chosen."""
        game = self.run.game
        labels: Mapping[str, str] = {name: each.label for name, each in game.measures.by_name.items()}
        menu = replace(rate_choice(game), options={**labels, measure.name: measure.label})
        return Picker(menu, measure.name, game.measures.short_list(self.stream))
