"""The intake adds tables, workbooks, saved runs and programs' output to a class's results."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gamesim_gui.analysis.class_rows import GridColumns, count_rows
from gamesim_gui.analysis.classes import work_of
from gamesim_gui.files.saved_rows import rows_in, seed_mark
from gamesim_gui.files.saved_run import SUFFIX, loads
from gamesim_gui.files.workbook import WORKBOOK_SUFFIXES, read_sheets
from gamesim_gui.grading.class_table.layout import ClassTable, table_in
from gamesim_gui.grading.class_table.placing import PlacedRow, placed_rows
from gamesim_gui.grading.class_table.proposal import Proposal, has_titles, proposal_for
from gamesim_gui.grading.class_table.titles import TitleReader
from gamesim_gui.grading.class_table.totals import class_table_in
from gamesim_gui.grading.program_rows import program_rows
from gamesim_gui.text import words
from gamesim_gui.text.cells import likeliest_separator
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.model.class_desk import ClassDesk, RowsByStream
from gamesim_gui.ui.model.session import Session

_TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
_REMARKS_IN_AN_ACCOUNT = 2


class Question(NamedTuple):
    """A question is a table that waits for a person to confirm how it is read."""

    proposal: Proposal
    source: str
    """This is the name of the table's file, which is given to rows that have no names of their own."""
    sheet: str = ""
    """The table has this name in a workbook of several sheets, each of which may be a class."""


class ClassIntake(QObject):
    """An intake adds rows from files and pasted text to a class's results.

    It asks about doubtful tables one at a time, and then sends one summary of what was added.
    """

    asked = Signal(object)
    """This signal carries a Question, which a call of `answer` or `skip` must follow."""
    added = Signal(int, str)
    """This signal carries the number of a stream that has new rows, and a summary of what was added."""
    reported = Signal(list)
    """This signal carries sentences on what was refused, and remarks that did not fit in the summary."""

    def __init__(self, parent: QObject, desk: ClassDesk, session: Session, stream: Callable[[], int]) -> None:
        """Make an intake. A row that names no stream goes to the one that calling `stream` returns."""
        super().__init__(parent)
        self._desk = desk
        self._session = session
        self._usual_stream = stream
        self._questions: deque[Question] = deque()
        self._rows: list[tuple[int, Sequence[str]]] = []
        """These rows, each with its stream, were added since the last account."""
        self._remarks: list[str] = []
        self._problems: list[str] = []

    @property
    def _reader(self) -> TitleReader:
        return TitleReader(self._session.game)

    def open_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            try:
                self._take_file(path)
            except InputError as error:
                self._problems.append(f"Nothing was added from {path.name}: {error}.")
        self._go_on()

    def add_text(self, text: str) -> None:
        """Add a class's table, or what a program printed."""
        try:
            self._take_text(text, "")
        except InputError as error:
            self._problems.append(f"Nothing was added: {error}.")
        self._go_on()

    def takes_paste(self, text: str) -> bool:
        """Add pasted text if it is a table with titles, and say whether it was.

        It raises InputError for such a table that cannot be added.
        """
        if not any(map(str.isalnum, text)):
            return False
        table = table_in(text, "\t", self._reader) if "\t" in text else class_table_in(text, self._reader)
        if not (table and has_titles(table, self._reader)):
            return False
        self._take_table(table, "")
        self._go_on()
        return True

    def answer(self, proposal: Proposal, class_name: str) -> None:
        """Add the table that was asked about, as a person has said to read it."""
        question = self._questions.popleft()
        try:
            self._add_table(proposal, question.source, class_name)
        except InputError as error:
            self._problems.append(f"Nothing was added from {question.source or 'the table'}: {error}.")
        self._go_on()

    def skip(self) -> None:
        self._questions.popleft()
        self._go_on()

    def _take_file(self, path: Path) -> None:
        sheets = read_sheets(path)
        if path.suffix.lower() == SUFFIX:
            self._take_saved_run(sheets[""], path.stem)
        elif path.suffix.lower() in _TABLE_SUFFIXES:
            tables = {
                name: table_in(text, likeliest_separator(text), self._reader) for name, text in sheets.items()
            }
            for name, table in tables.items():
                stream = self._reader.stream_headed(name)
                is_a_class = len(tables) > 1 and stream is None
                self._take_table(table._replace(stream=stream), path.stem, name if is_a_class else "")
        else:
            self._take_text(sheets[""], path.stem)

    def _take_text(self, text: str, source: str) -> None:
        if table := class_table_in(text, self._reader):
            self._take_table(table, source)
        else:
            rows, said = program_rows(text, self._session.game, self._usual_stream())
            self._add_placed(rows, source, self._desk.room.present)
            self._remarks.append(f"From {source}: {said}" if source else said)

    def _take_table(self, table: ClassTable, source: str, sheet: str = "") -> None:
        if not table.body:
            raise InputError("it has titles, but no rows under them")
        proposal = proposal_for(table, self._reader)
        if proposal.doubts or sheet:
            self._questions.append(Question(proposal, source, sheet))
        else:
            self._add_table(proposal, source, self._desk.room.present)

    def _take_saved_run(self, text: str, source: str) -> None:
        saved = loads(text)
        game = self._session.game
        room = self._desk.room
        found = rows_in(saved, game, source)
        work = work_of(room.classes[room.present], game)
        mark = seed_mark(saved.run.seed)
        for stream, rows in found.by_class.get("", {}).items():
            twin = next((row[0] for row in work.rows_of(game, stream) if row and row[0].endswith(mark)), None)
            if twin and any(row and row[0].endswith(mark) for row in rows):
                raise InputError(f"its run has the same seed as {quoted(twin)}, and so the same trials")
        self._add({name or room.present: rows for name, rows in found.by_class.items()}, source)
        self._remarks.append(f"Taken from {source}: {found.origin}.")

    def _add_table(self, proposal: Proposal, source: str, class_name: str) -> None:
        placed = placed_rows(proposal.table, proposal.meanings, self._reader)
        self._add_placed(placed.rows, source, class_name)
        if left_out := [*placed.unplaced, *placed.left_out]:
            self._remarks.append(f"Left out of {source or 'the table'}: {words.some(left_out, 3)}.")

    def _add_placed(self, rows: Sequence[PlacedRow], source: str, class_name: str) -> None:
        named = [row.stream for row in rows if row.stream is not None]
        by_stream: dict[int, list[Sequence[str]]] = {}
        are_nameless = not any(row.cells[0] for row in rows)
        for _, stream, (name, *cells) in rows:
            if stream is None:  # a row with no results stays with the others
                stream = named[0] if named and not any(cells) else self._usual_stream()
            by_stream.setdefault(stream, []).append([source if are_nameless else name, *cells])
        self._add({class_name: by_stream}, source)

    def _add(self, rows_by_class: Mapping[str, RowsByStream], source: str) -> None:
        def filled(rows: RowsByStream) -> list[tuple[int, Sequence[str]]]:
            return [(stream, row) for stream, each in rows.items() for row in each if any(row)]

        if not any(map(filled, rows_by_class.values())):
            raise InputError("it has no rows of results")
        new: dict[str, RowsByStream] = {}
        left_out: list[str] = []
        for name, rows in rows_by_class.items():
            held = self._desk.rows_held(name, rows, source)
            # A few rows may be the same by luck, but when most are, they were added before.
            held = held if len(held) > max(1, len(filled(rows)) / 2) else set()
            left_out += [quoted(rows[stream][at][0] or "no name") for stream, at in sorted(held)]
            kept = {
                stream: [row for at, row in enumerate(each) if (stream, at) not in held]
                for stream, each in rows.items()
            }
            if filled(kept):
                new[name] = kept
        if not new:
            raise InputError(f"all its rows are already in {words.some(list(rows_by_class))}")
        self._desk.add_rows(new)
        self._rows += [row for rows in new.values() for row in filled(rows)]
        if left_out:
            self._remarks.append(f"Already there, and not added again: {words.some(left_out)}.")

    def _go_on(self) -> None:
        """Ask about the next doubtful table or, if none is left, report what was added and refused."""
        if self._questions:
            self.asked.emit(self._questions[0])
            return
        if self._rows:
            streams = [stream for stream, _ in self._rows]
            self.added.emit(
                self._usual_stream() if self._usual_stream() in streams else streams[0], self._account()
            )
        if report := [*self._problems, *self._remarks[_REMARKS_IN_AN_ACCOUNT:]]:
            self.reported.emit(report)
        self._rows = []
        self._remarks = []
        self._problems = []

    def _account(self) -> str:
        game = self._session.game
        rows = tuple(tuple(row) for _, row in self._rows)
        streams = sorted({game.stream_names[stream] for stream, _ in self._rows})
        where = f", for {game.stream_noun} {words.some(streams)}" if len(game.rules) > 1 else ""
        states = count_rows(GridColumns.of(game), rows).states
        empty = [quoted(row[0]) for row, state in zip(rows, states, strict=True) if state == "empty"]
        return sentences(
            f"Added {words.counted(len(rows), 'row')}{where}.",
            f"No results are given for {words.some(empty)}." if empty else "",
            *self._remarks[:_REMARKS_IN_AN_ACCOUNT],
            game.wording.class_advice,
        )
