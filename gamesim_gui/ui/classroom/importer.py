"""Adding tables, workbooks and programs' output to a class's results."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QObject, Signal

from gamesim_gui.classroom.pages.chosen_class import CLASSES, ONE
from gamesim_gui.classroom.pages.results import CLASS_VIEW
from gamesim_gui.classroom.rows import GridColumns, count_rows, is_summary
from gamesim_gui.classroom.tables.layout import ClassTable, table_in
from gamesim_gui.classroom.tables.placing import PlacedRow, placed_rows
from gamesim_gui.classroom.tables.proposal import Proposal, class_table_in, has_titles, proposal_for
from gamesim_gui.classroom.tables.titles import TitleReader
from gamesim_gui.files.saved_run import SUFFIX
from gamesim_gui.files.workbook import WORKBOOK_SUFFIXES, read_sheets
from gamesim_gui.report.game import Game
from gamesim_gui.text import words
from gamesim_gui.text.cells import Sheets, likeliest_separator, sheets_left_out
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.classroom.editor import ClassEditor, RowsByStream
from gamesim_gui.ui.kit.prompts import Question
from gamesim_gui.ui.model.page_choices import PageChoices

_TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
_REMARKS_IN_AN_ACCOUNT = 2
_MOST_LINES = 10_000
"""A longer table would hold up the window for seconds, and is larger than any class's."""


ReadOutput: TypeAlias = Callable[[str, Game, int], tuple[list[PlacedRow], str]]
"""Returns the rows for what a program printed, given the usual stream, and words for what was read."""


class DoubtfulTable(NamedTuple):
    """A table that waits for a person to confirm how it is read."""

    proposal: Proposal
    source: str
    """The name of the table's file, which is given to rows that have no names of their own."""
    sheet: str = ""
    """The table's name in a workbook of several sheets, each of which may be a class."""


class _NewRows(NamedTuple):
    """Rows that have been read, and wait to join a class."""

    by_stream: RowsByStream
    class_name: str
    source: str
    remark: str

    def left_by(self, later: "_NewRows") -> "_NewRows":
        """Return what is left of these once later rows have replaced those of their class and streams."""
        replaced = later.by_stream if later.class_name == self.class_name else {}
        return self._replace(
            by_stream={at: rows for at, rows in self.by_stream.items() if at not in replaced}
        )


class ClassImporter(QObject):
    """The way in for a class's files and pasted tables.

    It asks about them one at a time, and then sends one summary of what was added.
    """

    doubted = Signal(object)
    """Emitted with a DoubtfulTable, which a call of `answer` or `skip` must follow."""
    asked = Signal(object)
    """Emitted with a Question to put to the user."""
    added = Signal(str)
    """Emitted with a summary of what was added, once the Class page is set to show it."""
    reported = Signal(list)
    """Emitted with sentences on what was refused, and remarks that did not fit in the summary."""

    def __init__(self, editor: ClassEditor, choices: PageChoices, read_output: ReadOutput) -> None:
        super().__init__(choices)
        self.editor = editor
        self._choices = choices
        self._read_output = read_output
        self._waiting: deque[DoubtfulTable | _NewRows] = deque()
        self._taken: list[_NewRows] = []
        """What has joined the classes since the last summary."""
        self._remarks: list[str] = []
        self._problems: list[str] = []

    @property
    def _reader(self) -> TitleReader:
        return TitleReader(self.editor.game)

    def open_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            try:
                self._read_file(path)
            except InputError as error:
                self._problems.append(f"Nothing was added from {path.name}: {error}.")
        self._go_on()

    def add_text(self, text: str) -> None:
        """Add a class's table, or what a program printed."""
        try:
            self._read_text(text, "")
        except InputError as error:
            self._problems.append(f"Nothing was added: {error}.")
        self._go_on()

    def takes_paste(self, text: str) -> bool:
        """Add pasted text if it is a table with titles, and say whether it was. May raise InputError."""
        if not any(map(str.isalnum, text)):
            return False
        _check_length(text)
        table = table_in(text, "\t", self._reader) if "\t" in text else class_table_in(text, self._reader)
        if not (table and has_titles(table, self._reader)):
            return False
        self._read_table(table, "")
        self._go_on()
        return True

    def answer(self, proposal: Proposal, class_name: str) -> None:
        """Add the table that was in doubt, as a person has said to read it."""
        table = self._waiting[0]
        assert isinstance(table, DoubtfulTable)
        source = ", ".join(filter(None, [table.source, table.sheet]))
        self._waiting[0] = self._rows_of(proposal, source, class_name)
        self._go_on()

    def skip(self) -> None:
        self._waiting.popleft()
        self._go_on()

    # Reading

    def _read_file(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            raise InputError("it is a saved run. To add its classes, open it with File ▸ Open")
        sheets = read_sheets(path)
        if path.suffix.lower() in _TABLE_SUFFIXES:
            self._read_sheets(sheets, path.stem)
        else:
            self._read_text(sheets[""] or "", path.stem)

    def _read_sheets(self, sheets: Sheets, source: str) -> None:
        _check_length("".join(filter(None, sheets.values())))
        tables = {
            name: table_in(text, likeliest_separator(text), self._reader)
            for name, text in sheets.items()
            if text is not None
        }
        tables = {name: table for name, table in tables.items() if not table.is_unfilled} or tables
        for name, table in tables.items():
            stream = self._reader.stream_headed(name)
            is_a_class = len(tables) > 1 and stream is None
            self._read_table(table._replace(stream=stream), source, name if is_a_class else "")
        if left_out := sheets_left_out(sheets, tables):
            self._remarks.append(left_out)

    def _read_text(self, text: str, source: str) -> None:
        if table := class_table_in(text, self._reader):
            _check_length(text)
            self._read_table(table, source)
        else:
            rows, said = self._read_output(text, self.editor.game, self._choices.charted_stream)
            remark = f"From {source}: {said}" if source else said
            self._waiting.append(
                _NewRows(self._by_stream(rows, source), self.editor.roster.present, source, remark)
            )

    def _read_table(self, table: ClassTable, source: str, sheet: str = "") -> None:
        if not table.body:
            raise InputError("it has titles, but no rows under them")
        proposal = proposal_for(table, self._reader)
        if proposal.doubts or sheet:
            self._waiting.append(DoubtfulTable(proposal, source, sheet))
        else:
            self._waiting.append(self._rows_of(proposal, source, self.editor.roster.present))

    def _rows_of(self, proposal: Proposal, source: str, class_name: str) -> _NewRows:
        placed = placed_rows(proposal.table, proposal.meanings, self._reader)
        left_out = [*placed.unplaced, *placed.left_out]
        remark = f"Left out of {source or 'the table'}: {words.some(left_out, 3)}." if left_out else ""
        return _NewRows(self._by_stream(placed.rows, source), class_name, source, remark)

    def _by_stream(self, rows: Sequence[PlacedRow], source: str) -> RowsByStream:
        named = [row.stream for row in rows if row.stream is not None]
        by_stream: dict[int, list[Sequence[str]]] = {}
        are_nameless = not any(row.cells[0] for row in rows)
        for _, stream, (name, *cells) in rows:
            if stream is None:  # a row with no results stays with the others
                stream = named[0] if named and not any(cells) else self._choices.charted_stream
            by_stream.setdefault(stream, []).append([source if are_nameless else name, *cells])
        return by_stream

    # Adding

    def _go_on(self) -> None:
        """Add what is waiting, up to the next thing to ask about. If nothing is left, report."""
        while self._waiting:
            first = self._waiting[0]
            if isinstance(first, DoubtfulTable):
                self.doubted.emit(first)
                return
            if question := self._add_or_replace(first):
                self.asked.emit(question)
                return
            self._take(first, replace=False)
        self._report()

    def _add_or_replace(self, new: _NewRows) -> Question | None:
        """Return the question of what to do with the rows that a class has, or None if it has none.

        Files that are opened together are added together, unless they share a name.
        """
        held = {stream: self.editor.rows_of(new.class_name, stream) for stream in new.by_stream}
        new_names = _names(new.by_stream)
        shared = {name for _, name in new_names & _names(held)}
        together = [each for each in self._taken if each.class_name == new.class_name]
        asked_about = {stream for each in together for stream in each.by_stream}
        is_settled = not shared and all(stream in asked_about for stream, rows in held.items() if rows)
        if is_settled or not _filled(new.by_stream):
            return None
        rows = words.counted(len(_filled(held)), "row")
        name_count = len({name for _, name in new_names})
        text = sentences(
            f"{new.class_name} has {rows}{self._where(held)}.",
            f"{new.source or 'This table'} has {len(_filled(new.by_stream)):,}.",
            f"Names that are there already: {len(shared):,} of {name_count:,}." if name_count else "",
        )
        text += "\n\nAdd these rows to the old ones, or replace all the old ones?"
        if just_added := [each.source for each in together if each.left_by(new) != each]:
            text += f" Those include the rows from {words.some(just_added)}."

        def take(replace: bool) -> None:
            self._take(new, replace)
            self._go_on()

        answers = {"&Add": partial(take, False), "&Replace": partial(take, True)}
        # Enter never drops a row, and cancels where it might count one twice.
        return Question(text, answers, "&Add" if new_names and not shared else "", self.skip)

    def _take(self, new: _NewRows, replace: bool) -> None:
        self._waiting.popleft()
        try:
            if not _filled(new.by_stream):
                raise InputError("it has no rows of results")
            self.editor.add_rows(new.class_name, new.by_stream, replace)
        except InputError as error:
            self._problems.append(f"Nothing was added from {new.source or 'the table'}: {error}.")
            return
        if replace:
            self._taken = [each.left_by(new) for each in self._taken]
            self._remarks.append(f"{new.source or 'The table'} replaced the rows before it.")
        self._taken.append(new)
        if new.remark:
            self._remarks.append(new.remark)

    def _report(self) -> None:
        if self._taken:
            streams = [stream for each in self._taken for stream in each.by_stream]
            charted = self._choices.charted_stream
            self._choices.choose(CLASS_VIEW, "results")
            self._choices.choose(CLASSES, ONE)
            self._choices.chart_stream(charted if charted in streams else streams[0])
            self.added.emit(self._account(streams))
        if report := [*self._problems, *self._remarks[_REMARKS_IN_AN_ACCOUNT:]]:
            self.reported.emit(report)
        self._taken = []
        self._remarks = []
        self._problems = []

    def _account(self, streams: Iterable[int]) -> str:
        game = self.editor.game
        rows = tuple(tuple(row) for each in self._taken for row in _filled(each.by_stream))
        states = count_rows(GridColumns.of(game), rows).states
        empty = [quoted(row[0]) for row, state in zip(rows, states, strict=True) if state == "empty"]
        return sentences(
            f"Added {words.counted(len(rows), 'row')}{self._where(streams)}.",
            f"No results are given for {words.some(empty)}." if empty else "",
            *self._remarks[:_REMARKS_IN_AN_ACCOUNT],
            game.wording.class_advice,
        )

    def _where(self, streams: Iterable[int]) -> str:
        """Return words such as ` for slot B`, in a game that has several streams."""
        game = self.editor.game
        names = sorted({game.stream_names[stream] for stream in streams})
        noun = words.agreeing(len(names), game.stream_noun, words.plural(game.stream_noun))
        return f" for {noun} {words.some(names)}" if len(game.rules) > 1 else ""


def _check_length(text: str) -> None:
    if sum(bool(line.strip(",;|\t ")) for line in text.splitlines()) > _MOST_LINES:
        raise InputError(f"it has more than the limit of {_MOST_LINES:,} lines")


def _filled(by_stream: RowsByStream) -> list[Sequence[str]]:
    return [row for rows in by_stream.values() for row in rows if any(row)]


def _names(by_stream: RowsByStream) -> set[tuple[int, str]]:
    """Return each name with its stream, since one student may have a row in several."""
    names = {(at, row[0].casefold()) for at, rows in by_stream.items() for row in rows if row}
    return {(at, name) for at, name in names if name and not is_summary(name)}
