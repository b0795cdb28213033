"""This module chooses how a text is read: as a clean table, a class's table, or a program's output."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

from gamesim_gui.grading.class_table.titles import TitleReader
from gamesim_gui.grading.class_table.totals import class_table_in, reading_of_class
from gamesim_gui.grading.clean_table import clean_table_in, reading_of_table
from gamesim_gui.grading.doubts import Doubts, Hints, Problem
from gamesim_gui.grading.mapping import enter_mapping
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.ledger import Ledger
from gamesim_gui.grading.reader.reading import Reading, reading_of
from gamesim_gui.grading.reader.recognisers import recognise
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError

Read: TypeAlias = Callable[[Hints], Reading]
"""A function of this type reads one particular file, given the user's hints, and returns what it found."""


class WaysIn:
    """This class makes the function that reads a text, or a mapping of counts, for one game."""

    def __init__(self, game: Game, odds: Odds) -> None:
        self.titles = TitleReader(game)
        self._odds = odds

    def text(self, text: str) -> Read:
        """Return a function that reads a text as a clean table, a class's table or a program's output."""
        if clean := clean_table_in(text):
            return partial(reading_of_table, clean, self.titles.vocabulary)
        is_narrated = self.titles.game.grading.check_trace and self.titles.vocabulary.trials_in(text, None)[0]
        try:
            table = None if is_narrated else class_table_in(text, self.titles)
        except InputError as error:
            problem = Problem.of(error)
            return lambda hints: Reading([], Doubts(hints), problem)
        if table and table.heading:
            return partial(reading_of_class, table, self.titles)
        return partial(self._read, partial(recognise, text))

    def mapping(self, counts: Mapping[Any, Any], column: str) -> Read:
        """Return a function that reads counts from Python. `column` may name what was counted."""
        return partial(self._read, partial(enter_mapping, counts, column))

    def hints_for_sheet(self, sheet: str, hints: Hints) -> Hints:
        """Return the hints with any stream that a sheet is named after."""
        stream = self.titles.stream_headed(sheet)
        return hints if stream is None else hints._replace(stream=stream)

    def _read(self, enter: Callable[[Ledger], None], hints: Hints) -> Reading:
        ledger = Ledger(self.titles.lexicon, Doubts(hints))
        try:
            enter(ledger)
        except InputError as error:
            return Reading([], ledger.doubts, Problem.of(error))
        return reading_of(ledger, self._odds)
