"""The window, the terminal and the files know a game only as a `Game`."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from gamesim_gui.engine.model import Model
from gamesim_gui.engine.run import Run
from gamesim_gui.report.wording import WordedModel, caption_with_rules
from gamesim_gui.text import words

# A bare run needs no pages, and starts sooner without importing them.
if TYPE_CHECKING:
    from gamesim_gui.report.page import Page, PageContent
    from gamesim_gui.report.page_set import PageSet, Report


class Experiment(NamedTuple):
    """A run of a set size with a page of its own, started by one click or one flag."""

    name: str
    """The name of both its flag and its page."""
    help: str
    default_limit: int
    least_limit: int
    trials: Callable[[int], int]
    """Returns how many trials each stream gets, given the limit."""
    json: Callable[[Run[Model]], dict[str, Any]]


class Game(WordedModel):
    """A game is a set of rules under one set of settings, with all that is measured and said of them.

    A game must supply:
        name, title     what the command calls it, and what the window does
        settings_type   its settings, which make its form and its flags
        rules           how each stream's trials are played
        cell_names      what each cell of the tally counts

    A game may supply:
        noun, stream_noun, stream_names, checkpoints    how its trials are named and grouped
        narrator, exact, live_odds, trial_columns       what is worked out from its rules
        measures        a `MeasureSet`, with its rates and the ones that a lesson follows
        wording         a `Wording`, with its question and its nouns
        report          a `Report`, with its headline and its own pages
        experiment      an `Experiment`

    docs/add-a-game.md builds one.
    """

    experiment: ClassVar[Experiment | None] = None

    @cached_property
    def report(self) -> "Report":
        from gamesim_gui.report.page_set import Report

        return Report()

    @cached_property
    def pages(self) -> "PageSet":
        """The pages of the game's `report`, together with those that every game has."""
        from gamesim_gui.report.page_set import PageSet

        if len(self.cell_names) != self.rules[0].cells:
            raise ValueError(
                f"{self.name} names {len(self.cell_names)} cells, but its partitions have"
                f" {self.rules[0].cells}"
            )
        return PageSet(self, self.report)


def caption_of(run: Run[WordedModel]) -> str:
    """Return a sentence or two with everything that is needed to make a run again."""
    size = f"{run.game.size(run.trials)}, " if run.total else ""
    return caption_with_rules(run.game, f"{size}seed {run.seed}")


def page_caption(page: "Page", content: "PageContent", run: Run[WordedModel]) -> str:
    """Return the caption of a page's chart. A study plays its own trials, so the run's size is left out."""
    return content.caption or caption_of(Run.empty(run.game, run.seed) if page.study else run)


def samples_caption(game: Game, seed: int, size: int) -> str:
    return caption_with_rules(game, f"{words.counted(size, game.noun)} in each sample, seed {seed}")
