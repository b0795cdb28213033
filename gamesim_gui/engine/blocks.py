"""Seeded blocks of trials. A trial's choices depend on the settings, the seed and its number alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from threading import Event

from gamesim_gui.engine import stream_constants as constants
from gamesim_gui.engine.book import Book, write_book
from gamesim_gui.engine.dealers import Dealer, PlainDealer, Played
from gamesim_gui.engine.draws import Draws
from gamesim_gui.engine.errors import check
from gamesim_gui.engine.leaps import chart_leaps
from gamesim_gui.engine.rules import Rules
from gamesim_gui.engine.script import Ragged


@dataclass(frozen=True)
class Block:
    """Trials that share their random draws, and so are always played together."""

    dealer: Dealer
    stream: int
    trials: range

    def play(self, seed: int, stop: Event | None = None) -> Played:
        check(stop)
        return self.dealer.play(self._draws(seed), len(self.trials), stop)

    def paths(self, seed: int, wanted: range, stop: Event | None = None) -> Ragged:
        """The choices of some of the block's trials, by their places in the stream."""
        start = self.trials.start
        return self.dealer.paths(
            self._draws(seed), len(self.trials), range(wanted.start - start, wanted.stop - start), stop
        )

    def _draws(self, seed: int) -> Draws:
        return Draws(seed, self.stream, self.trials.start)


class Stream:
    """An endless series of trials under one set of rules, cut into blocks."""

    def __init__(self, rules: Rules, index: int, streams: int) -> None:
        self._rules = rules
        self._index = index
        self._streams = streams
        """Of the game, which share the memory for tables."""
        self._plain = PlainDealer(rules)
        self._medium: Dealer | None = None
        self._long: Dealer | None = None

    def blocks(self, first: int, end: int, stop: Event | None = None) -> Iterator[Block]:
        """The blocks that hold a range of trials, which count from 0. They double in size up to a cap."""
        while first < end:
            dealer = self._dealer_at(first, stop)
            size = min(dealer.block_size, max(constants.FIRST_BLOCK, 1 << first.bit_length() >> 1))
            start = first - first % size
            yield Block(dealer, self._index, range(start, start + size))
            first = start + size

    def _dealer_at(self, trial: int, stop: Event | None) -> Dealer:
        if trial < constants.MEDIUM_RUN:
            return self._plain
        self._medium = (
            self._medium or write_book(self._rules, constants.PATHS_IN_A_MEDIUM_RUN, stop) or self._plain
        )
        if trial < constants.LONG_RUN or (isinstance(self._medium, Book) and self._medium.is_complete):
            return self._medium
        paths = max(constants.PATHS_IN_A_MEDIUM_RUN, constants.PATHS_IN_A_LONG_RUN // self._streams)
        self._long = (
            self._long
            or chart_leaps(self._rules, constants.MOST_JUMP_POSITIONS // self._streams, stop)
            or write_book(self._rules, paths, stop)
            or self._plain
        )
        return self._long
