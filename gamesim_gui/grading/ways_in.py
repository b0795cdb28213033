"""Choosing how a text is read: as a clean table, a class's table, or a program's output."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

from gamesim_gui.classroom.tables.proposal import class_table_in
from gamesim_gui.classroom.tables.titles import TitleReader
from gamesim_gui.classroom.vocabulary.doubts import Doubts, Hints
from gamesim_gui.grading.class_totals import reading_of_class
from gamesim_gui.grading.clean_table import clean_table_in, reading_of_table
from gamesim_gui.grading.games.catalogue import grading_of
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.read import reading_of_mapping, reading_of_output
from gamesim_gui.grading.reading import Problem, Reading
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError

Read: TypeAlias = Callable[[Hints], Reading]
"""A function that reads one particular file, given the user's hints."""


class WaysIn:
    """Makes the function that reads a text, or a mapping of counts, for one game."""

    def __init__(self, game: Game, odds: Odds) -> None:
        self.titles = TitleReader(game)
        self.grading = grading_of(game)
        self._odds = odds

    def text(self, text: str) -> Read:
        """Return a function that reads a text as a clean table, a class's table or a program's output."""
        if clean := clean_table_in(text):
            return partial(reading_of_table, clean, self.titles.vocabulary)
        is_narrated = self.grading.check_trace and self.grading.narrated(text, None).lines
        try:
            table = None if is_narrated else class_table_in(text, self.titles)
        except InputError as error:
            problem = Problem.of(error)
            return lambda hints: Reading([], Doubts(hints), problem)
        if table and table.heading:
            return partial(reading_of_class, table, self.titles)
        return partial(reading_of_output, text, self.grading, self.titles.lexicon, self._odds)

    def mapping(self, counts: Mapping[Any, Any], column: str) -> Read:
        """Return a function that reads counts from Python. `column` may name what was counted."""
        return partial(reading_of_mapping, counts, column, self.titles.lexicon, self._odds)

    def hints_for_sheet(self, sheet: str, hints: Hints) -> Hints:
        stream = self.titles.stream_headed(sheet)
        return hints if stream is None else hints._replace(stream=stream)
