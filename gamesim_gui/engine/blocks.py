"""Seeded blocks of trials. A trial's choices depend on the settings, the seed and its number alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from threading import Event
from typing import Protocol

import numpy as np

from gamesim_gui.engine.arrays import Array, Counts
from gamesim_gui.engine.book import Book, write_book
from gamesim_gui.engine.draws import Draws
from gamesim_gui.engine.play import Listener, Outcomes, at_random, play, play_on
from gamesim_gui.engine.rules import Rules
from gamesim_gui.engine.script import Ragged, collate

_FIRST_BLOCK = 2**10
_BOOKS = ((2**23, 2**20), (2**16, 2**16))
"""(From this trial on, a book of this many openings): only a long run repays the writing of a large book."""


class Played(Protocol):
    """A block that has been played. Its trials count from 0."""

    def count(self, first: int, end: int) -> Counts: ...

    def outcomes(self) -> Outcomes: ...


@dataclass(frozen=True)
class _PlayedOut:
    cells: int
    all_outcomes: Outcomes

    def count(self, first: int, end: int) -> Counts:
        return np.bincount(self.all_outcomes[first:end].ravel(), minlength=self.cells)

    def outcomes(self) -> Outcomes:
        return self.all_outcomes


@dataclass(frozen=True)
class _PlayedByBook:
    book: Book
    tickets: Array
    spares: Played
    """The trials that drew spare tickets, in order."""

    def count(self, first: int, end: int) -> Counts:
        counts, spare = self.book.count(self.tickets[first:end])
        before = self.book.count_spare(self.tickets[:first])
        return counts + self.spares.count(before, before + spare)

    def outcomes(self) -> Outcomes:
        openings = _openings(self.book, self.tickets, 0)
        outcomes: Outcomes = self.book.outcomes.take(openings, axis=0)
        outcomes[self.tickets >= len(self.book.opening_of_ticket)] = self.spares.outcomes()
        return outcomes


def _openings(book: Book, tickets: Array, of_spares: Array | int) -> Array:
    spare = tickets >= len(book.opening_of_ticket)
    openings = np.empty(len(tickets), np.intp)
    openings[~spare] = book.opening_of_ticket[tickets[~spare]]
    openings[spare] = of_spares
    return openings


@dataclass(frozen=True)
class Block:
    """Trials that share their random draws, and so are always played together."""

    rules: Rules
    book: Book | None
    stream: int
    trials: range

    def play(self, seed: int, stop: Event | None = None) -> Played:
        draws = Draws(seed, self.stream, self.trials.start)
        if self.book is None:
            outcomes = play(self.rules, len(self.trials), at_random(draws), stop=stop)
            return _PlayedOut(self.rules.cells, outcomes)
        tickets = draws.uniform(len(self.trials), self.book.ticket_bytes)
        _, outcomes = _play_spares(self.book, tickets, draws, None, stop)
        return _PlayedByBook(self.book, tickets, _PlayedOut(self.rules.cells, outcomes))

    def paths(self, seed: int, first: int, end: int, stop: Event | None = None) -> Ragged:
        """The choices of some of the block's trials, which count from 0."""
        draws = Draws(seed, self.stream, self.trials.start)
        heard: list[tuple[Array, Array]] = []

        def listen_to(trials: range) -> Listener:
            return Listener(trials, lambda move: heard.append((move.trials, move.choices)))

        if self.book is None:
            play(self.rules, len(self.trials), at_random(draws), listen_to(range(first, end)), stop)
            return collate(heard, end - first)
        tickets = draws.uniform(len(self.trials), self.book.ticket_bytes)
        wanted = tickets[first:end]
        spare = np.flatnonzero(wanted >= len(self.book.opening_of_ticket))
        before = self.book.count_spare(tickets[:first])
        drawn, _ = _play_spares(
            self.book, tickets, draws, listen_to(range(before, before + len(spare))), stop
        )
        openings = self.book.paths(_openings(self.book, wanted, drawn[before : before + len(spare)]))
        return collate([*openings, *((spare[trials], choices) for trials, choices in heard)], end - first)


def _play_spares(
    book: Book, tickets: Array, draws: Draws, listener: Listener | None, stop: Event | None
) -> tuple[Array, Outcomes]:
    openings = book.draw_again(draws, book.count_spare(tickets))
    outcomes = book.outcomes.take(openings, axis=0)
    play_on(book.unfinished(openings), outcomes, at_random(draws), listener, stop)
    return openings, outcomes


class Stream:
    """An endless series of trials under one set of rules, cut into blocks."""

    def __init__(self, rules: Rules, index: int, streams: int) -> None:
        self.rules = rules
        self._index = index
        self._streams = streams
        self._books: dict[int, Book | None] = {}

    def blocks(self, first: int, end: int, stop: Event | None = None) -> Iterator[Block]:
        """The blocks that hold a range of trials, which count from 0. They double in size up to a cap."""
        while first < end:
            book = self._book_at(first, stop)
            size = min(self._largest_block(book), max(_FIRST_BLOCK, 1 << first.bit_length() >> 1))
            start = first - first % size
            yield Block(self.rules, book, self._index, range(start, start + size))
            first = start + size

    def _book_at(self, trial: int, stop: Event | None) -> Book | None:
        limit = next((limit for start, limit in _BOOKS if trial >= start), None)
        if limit is None:
            return None
        # A game's streams share the memory for books.
        limit = min(limit, _BOOKS[0][1] // self._streams)
        if limit not in self._books:
            self._books[limit] = write_book(self.rules, limit, stop)
        return self._books[limit]

    def _largest_block(self, book: Book | None) -> int:
        if book is None:
            return self.rules.batch
        size = 2**21
        while size * book.open_share > self.rules.batch:
            size //= 2
        return size
