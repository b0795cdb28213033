"""What is said about a game. The window, the terminal and the files know a game only as this."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from threading import Event
from typing import Any, ClassVar, NamedTuple

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.run import Run
from gamesim_gui.report.choices import Choice, Picks
from gamesim_gui.report.page import Headline, Page
from gamesim_gui.report.pages import histogram
from gamesim_gui.report.pages.classroom import class_page
from gamesim_gui.report.pages.compare import compare_page
from gamesim_gui.report.pages.convergence import convergence_page
from gamesim_gui.report.pages.fit import FIT_PAGE
from gamesim_gui.report.pages.repeat import repeat_page
from gamesim_gui.report.pages.speed_up import SPEED_UP_PAGE
from gamesim_gui.report.results import Results
from gamesim_gui.report.verdict import Verdict
from gamesim_gui.report.vocabulary import Vocabulary
from gamesim_gui.text import words
from gamesim_gui.text.names import match


class Experiment(NamedTuple):
    """A run of a set size with a page of its own, started by one click or one flag."""

    name: str
    """Of the flag and the page."""
    help: str
    default_limit: int
    least_limit: int
    trials: Callable[[int], int]
    """For each stream, given the limit."""
    json: Callable[[Run[Model]], dict[str, Any]]


class Game(RatedModel):
    """Only `title` has no default here. docs/add-a-game.md builds a game on them."""

    title: ClassVar[str]
    key_setting: ClassVar[str] = ""
    """The one to sweep unless another is asked for."""
    preset_noun: ClassVar[str] = "preset"
    experiment: ClassVar[Experiment | None] = None
    vocabulary_type: ClassVar[type[Vocabulary]] = Vocabulary
    has_traces: ClassVar[bool] = False

    @property
    def question(self) -> str:
        """What a run will answer, under these very rules."""
        return f"How often do {words.plural(self.noun)} end with {self.key_rate(self.middle_stream)}?"

    def headline(self, results: Results) -> Headline:
        return histogram.headline(results)

    @cached_property
    def own_pages(self) -> Sequence[Page]:
        """The first two are the main ones."""
        return [Page("outcomes", "Outcomes", histogram.outcomes_page)]

    def main_page(self, trials: Sequence[int]) -> Page:
        """The one to show unless another is asked for."""
        return self.own_pages[0]

    @property
    def printed_pages(self) -> Sequence[Page]:
        """Those of the terminal's usual report."""
        return self.own_pages[:1]

    def listing(self, run: Run[RatedModel]) -> str:
        """Text in a fixed format, which opens the terminal's report."""
        return ""

    def check_trace(self, text: str, stop: Event | None = None) -> Verdict:
        """For a game that `has_traces`. Raises InputError if the text cannot be understood."""
        raise NotImplementedError

    @cached_property
    def pages(self) -> Sequence[Page]:
        lesson = [class_page(self), repeat_page(self), compare_page(self, self.key_setting)]
        return [
            *self.own_pages[:2],
            *lesson,
            *self.own_pages[2:],
            convergence_page(self),
            FIT_PAGE,
            SPEED_UP_PAGE,
        ]

    @property
    def main_pages(self) -> list[Page]:
        """Those that have a button of their own."""
        return [
            page for at, page in enumerate(self.pages) if page.of_lesson or at < min(2, len(self.own_pages))
        ]

    def page(self, name: str) -> Page:
        names = [page.name for page in self.pages]
        return self.pages[names.index(match(name, names, "page"))]

    @cached_property
    def choices(self) -> Sequence[Choice[Any]]:
        return [choice for page in self.pages for choice in page.choices]

    def picks(self, named: Mapping[str, object], pages: Sequence[Page]) -> Picks:
        """Return the picks that some choices' names and values stand for, or raise InputError.

        A name means the choice of one of `pages` if they have one so called, and otherwise any page's.
        """
        names = list(dict.fromkeys(choice.name for choice in self.choices))
        nearest = [choice for page in pages for choice in page.choices]
        picks: dict[str, str] = {}
        for typed, value in named.items():
            name = match(typed, names, "choice")
            meant = [each for each in nearest if each.name == name] or self.choices
            picks |= {each.key: each.checked(str(value)) for each in meant if each.name == name}
        return picks

    def caption(self, run: Run[Model]) -> str:
        """Everything needed to make a run again."""
        return f"{self.title}: {self.size(run.trials)}, seed {run.seed}. {self.settings.describe()}"

    def study_caption(self, seed: int, trials: int) -> str:
        size = words.counted(trials, self.noun)
        return f"{self.title}: {size} in each run, seed {seed}. {self.settings.describe()}"
