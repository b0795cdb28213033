"""What every game supplies. The window, the terminal and the files know a game only as this."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from threading import Event
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from gamesim_gui.engine import words
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.blocks import Stream
from gamesim_gui.engine.errors import InputError
from gamesim_gui.engine.evidence import evidence_pages
from gamesim_gui.engine.exhaustive import exact_odds
from gamesim_gui.engine.rates import Rate, Rates
from gamesim_gui.engine.report import Headline, Page, Results
from gamesim_gui.engine.rules import Batch, Rules
from gamesim_gui.engine.script import moves_of
from gamesim_gui.engine.settings import Settings
from gamesim_gui.engine.tally import CHECKPOINTS, Run
from gamesim_gui.engine.trial import Narrator, Trial
from gamesim_gui.engine.typed import quoted

SettingsT = TypeVar("SettingsT", bound=Settings)


class Experiment(NamedTuple):
    """A run of a set size with a page of its own, started by one click or one flag."""

    name: str
    """Of the flag and the page."""
    title: str
    help: str
    default_limit: int
    least_limit: int
    trials: Callable[[int], int]
    """For each stream, given the limit."""
    json: Callable[[Run], dict[str, Any]]


class Game(ABC, Generic[SettingsT]):
    """A game under one set of settings."""

    name: ClassVar[str]
    title: ClassVar[str]
    settings_type: ClassVar[type[Settings]]
    key_setting: ClassVar[str]
    """The one to sweep unless another is asked for."""
    noun: ClassVar[str] = "game"
    """What one trial is called."""
    stream_noun: ClassVar[str] = ""
    """What a stream is called, in a game that can have several. It names a flag and a page choice."""
    preset_noun: ClassVar[str] = "preset"
    experiment: ClassVar[Experiment | None] = None
    checkpoints: ClassVar[tuple[int, ...]] = CHECKPOINTS

    def __init__(self, settings: SettingsT) -> None:
        self.settings = settings

    # The model

    @property
    @abstractmethod
    def rules(self) -> Sequence[Rules]:
        """Of each stream. All have the same measures."""

    @property
    @abstractmethod
    def cell_names(self) -> Sequence[str]: ...

    @property
    def stream_names(self) -> Sequence[str]:
        return ("all",)

    @abstractmethod
    def narrator(self, stream: int, numbers: range) -> Narrator: ...

    def exact(self, stop: Event | None = None) -> Floats:
        """The chance of each cell in each stream. Raises TooLargeError past the limit."""
        return np.stack([exact_odds(rules, stop=stop) for rules in self.rules])

    @abstractmethod
    def live_odds(self, trial: Trial, step: int, stop: Event | None = None) -> Floats:
        """The chances that matter to a spectator after one of a trial's steps."""

    # The report

    @property
    @abstractmethod
    def listed_rates(self) -> Rates:
        """Those of the JSON and CSV output."""

    @property
    @abstractmethod
    def families(self) -> Sequence[Rates]:
        """Every rate, among its like."""

    @property
    @abstractmethod
    def question(self) -> str:
        """What a run will answer, under these very rules."""

    @abstractmethod
    def key_rate(self, stream: int) -> str:
        """The one of a stream's rates to study unless another is asked for."""

    @property
    @abstractmethod
    def own_pages(self) -> Sequence[Page]:
        """The first two are the main ones."""

    @abstractmethod
    def headline(self, results: Results) -> Headline: ...

    @abstractmethod
    def standings(self, table: Floats) -> dict[str, float]:
        """How well each rival in the game's question does, from each stream's shares or odds."""

    def main_page(self, trials: Sequence[int]) -> Page:
        """The one to show unless another is asked for."""
        return self.own_pages[0]

    @property
    def printed_pages(self) -> Sequence[Page]:
        """Those of the terminal's usual report."""
        return self.own_pages[:1]

    def listing(self, run: Run) -> str:
        """Text in a fixed format, which opens the terminal's report."""
        return ""

    def outcome_name(self, parts: Sequence[str], stream: int | None) -> str:
        """The rate that a row of someone's table means, from its words and numbers in lower case."""
        return " ".join(parts)

    # Built on the above

    @cached_property
    def streams(self) -> Sequence[Stream]:
        return [Stream(rules, index, len(self.rules)) for index, rules in enumerate(self.rules)]

    @cached_property
    def rates(self) -> dict[str, Rate]:
        return {rate.name: rate for family in self.families for rate in family}

    @cached_property
    def pages(self) -> Sequence[Page]:
        return [*self.own_pages, *evidence_pages(self)]

    def rate(self, name: str) -> Rate:
        return self.rates[match(name, list(self.rates), "rate")]

    def page(self, name: str) -> Page:
        names = [page.name for page in self.pages]
        return self.pages[names.index(match(name, names, "page"))]

    def choices(self, picked: Mapping[str, object]) -> dict[str, str]:
        """Picks for the pages' choices, checked and spelled as the pages have them."""
        known = {choice.name: choice for page in self.pages for choice in page.choices}
        names = {match(name, list(known), "choice"): str(value) for name, value in picked.items()}
        return {name: match(value, list(known[name].options), name) for name, value in names.items()}

    def stream(self, name: str) -> int:
        return self.stream_names.index(match(name, self.stream_names, self.stream_noun or "stream"))

    @property
    def middle_stream(self) -> int:
        return (len(self.rules) - 1) // 2

    def usual_stream(self, trials: Sequence[int], picked: Mapping[str, str]) -> int:
        """The one that was picked; or else the middle one, unless only others have had trials."""
        if (name := picked.get(self.stream_noun)) in self.stream_names:
            return self.stream_names.index(name)
        return (
            self.middle_stream if trials[self.middle_stream] or not any(trials) else trials.index(max(trials))
        )

    def usual_choices(self, trials: Sequence[int], picked: Mapping[str, str]) -> dict[str, str]:
        """The stream and the rate that every page and study follows, in every interface."""
        stream, rate = self.usual_stream(trials, picked), picked.get("rate", "")
        return {
            self.stream_noun: self.stream_names[stream],
            "rate": rate if rate and rate in self.rates else self.key_rate(stream),
        }

    def odds_from(self, trial: Trial, step: int, stop: Event | None = None) -> Floats:
        """The chance of each cell, given a trial's choices up to one of its steps."""
        rules, made = self.rules[trial.stream], trial.steps[step].made
        if made == len(trial.choices):
            return np.bincount(trial.cells, minlength=rules.cells).astype(np.float64)
        move = moves_of(rules, trial.choices)[made]
        return exact_odds(rules, Batch(move.phase, move.step, move.before, np.ones(1)), stop)

    def size(self, trials: Sequence[int]) -> str:
        """`1,000 games`, or `1,000 disks a slot`."""
        if len(trials) > 1 and len(set(trials)) == 1 and trials[0]:
            return f"{words.counted(trials[0], self.noun)} a {self.stream_noun}"
        return words.counted(sum(trials), self.noun)

    def caption(self, run: Run) -> str:
        """Everything needed to make a run again."""
        return f"{self.title}: {self.size(run.trials)}, seed {run.seed}. {self.settings.describe()}"


def match(name: str, names: Sequence[str], kind: str) -> str:
    """The one of `names` that is meant, in any letter case."""
    wanted = " ".join(name.split()).casefold()
    for known in names:
        if known.casefold() == wanted:
            return known
    some = ", ".join(names) if len(names) <= 26 else f"{', '.join(names[:4])}, … {names[-1]}"
    raise InputError(f"there is no {kind} {quoted(name)}; choose from {some}")
