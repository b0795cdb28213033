"""The dialog that shows which column of a table is taken for what, and lets that be changed."""

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtWidgets import QCheckBox, QDialog, QTableWidget, QTableWidgetItem, QWidget

from gamesim_gui.classroom.classes import LONGEST_CLASS_NAME
from gamesim_gui.classroom.rows import count_rows
from gamesim_gui.classroom.tables.meanings import clashes, labels
from gamesim_gui.classroom.tables.placing import placed_rows
from gamesim_gui.classroom.tables.proposal import Proposal, proposal_for
from gamesim_gui.classroom.tables.titles import TitleReader
from gamesim_gui.text import words
from gamesim_gui.text.typed import quoted
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.classroom.importer import ClassImporter, DoubtfulTable
from gamesim_gui.ui.kit.theme import MARGIN, ROW_HEIGHT, Appearance
from gamesim_gui.ui.kit.widgets import ComboBox, button, column, label, labelled, row

_LINES_SHOWN = 100
_WIDEST_COLUMN = 190


class ColumnsDialog(QDialog):
    def __init__(
        self, parent: QWidget, importer: ClassImporter, appearance: Appearance, doubtful: DoubtfulTable
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add class results")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(QSize(appearance.px(880), appearance.px(480)).boundedTo(parent.window().size()))
        self._appearance = appearance
        self._proposal = doubtful.proposal
        self._reader = TitleReader(importer.editor.game)
        self._labels = labels(self._reader)
        self._what = f"sheet {quoted(doubtful.sheet)}" if doubtful.sheet else doubtful.source or "this table"

        self.reason = label()
        self.outcome = label(role="detail")
        self.problem = label(role="problem")
        self.preview = QTableWidget()
        self.preview.setAccessibleName("The table, with what each column is taken for")
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.preview.horizontalHeader().hide()
        self.preview.verticalHeader().setDefaultSectionSize(appearance.px(ROW_HEIGHT))
        self.boxes: list[ComboBox] = []
        self.has_titles = QCheckBox("The top line has titles")
        self.has_titles.setChecked(doubtful.proposal.table.heading is not None)
        self.has_titles.setVisible(len(doubtful.proposal.table.body) > 1 or self.has_titles.isChecked())
        self.has_titles.toggled.connect(self._take_titles)
        self.class_box = ComboBox()
        roster = importer.editor.roster
        sheet = importer.editor.namesake(" ".join(doubtful.sheet.split())[:LONGEST_CLASS_NAME])
        self.class_box.addItems(list(dict.fromkeys(filter(None, [*roster.classes, sheet]))))
        self.class_box.setCurrentText(sheet or roster.present)
        class_title, _ = labelled("Add to class", self.class_box)
        self.add = button("Add", self.accept, role="primary")
        self.add.setDefault(True)
        cancel = button("Skip this sheet" if doubtful.sheet else "Cancel", self.reject)
        self.setLayout(
            column(
                self.reason,
                (self.preview, 1),
                self.outcome,
                self.problem,
                row(self.has_titles, None, class_title, self.class_box, cancel, self.add),
                margin=MARGIN,
            )
        )
        for part in (class_title, self.class_box):
            part.setVisible(self.class_box.count() > 1)
        self.accepted.connect(lambda: importer.answer(self._proposal, self.class_box.currentText()))
        self.rejected.connect(importer.skip)
        self._show(doubtful.proposal)

    @Slot(bool)
    def _take_titles(self, wanted: bool) -> None:
        self._show(proposal_for(self._proposal.table.with_titles(wanted), self._reader))

    def _show(self, proposal: Proposal) -> None:
        self._proposal = proposal
        table = proposal.table
        why = f": {'; '.join(proposal.doubts[:2])}" if proposal.doubts else ""
        self.reason.setText(f"Check the columns of {self._what}{why}.")
        lines = [*filter(None, [table.heading]), *table.body[:_LINES_SHOWN]]
        self.preview.clear()
        self.preview.setRowCount(1 + len(lines))
        self.preview.setColumnCount(len(table.titles))
        self.preview.setVerticalHeaderLabels(["Take as", *(line.place.capitalize() for line in lines)])
        for at, line in enumerate(lines, 1):
            for place, text in enumerate(line.cells):
                item = QTableWidgetItem(text)
                font = self.preview.font()
                font.setBold(line is table.heading)
                item.setFont(font)
                self.preview.setItem(at, place, item)
        self.boxes = [self._box(at, title) for at, title in enumerate(table.titles)]
        self.preview.resizeRowToContents(0)
        self._read()

    def _box(self, at: int, title: str) -> ComboBox:
        box = ComboBox()
        box.addItems(list(self._labels.values()))
        box.setCurrentText(self._labels[self._proposal.meanings[at]])
        box.setAccessibleName(f"Take column {at + 1} {title} as")
        box.setMaxVisibleItems(20)
        box.view().setMinimumWidth(box.sizeHint().width())
        box.currentIndexChanged.connect(lambda: self.reason.setText(f"Check the columns of {self._what}."))
        box.currentIndexChanged.connect(self._read)
        self.preview.setCellWidget(0, at, box)
        return box

    @Slot()
    def _read(self) -> None:
        """Show the table's totals under the columns' chosen meanings, or say why it cannot be added."""
        meanings = [list(self._labels)[box.currentIndex()] for box in self.boxes]
        self._proposal = self._proposal._replace(meanings=meanings)
        self._size_columns()
        faults = clashes(meanings, self._reader)
        self.add.setEnabled(not faults)
        if faults:
            self._say("", f"This cannot be added yet: {faults[0]}.")
            return
        placed = placed_rows(self._proposal.table, meanings, self._reader)
        grid = self._reader.grid
        counted = count_rows(grid, tuple(tuple(each.cells) for each in placed.rows))
        totals = [
            f"{outcome}: {hits:,}{f' of {of:,}' if grid.trials_noun else ''}"
            for outcome, hits, of in zip(grid.outcomes, counted.hits, counted.of, strict=True)
        ]
        doubts = [f"{placed.rows[doubt.row].place} {doubt.reason}" for doubt in counted.doubts]
        self._say(
            sentences(
                f"{words.counted(len(placed.rows), 'row')}, adding up to {words.some(totals, 13)}.",
                f"Left out: {words.some(placed.left_out)}." if placed.left_out else "",
            ),
            sentences(
                f"Will not be added: {words.some(placed.unplaced)}." if placed.unplaced else "",
                f"To correct in the grid: {words.some(doubts, 2)}." if doubts else "",
            ),
        )

    def _size_columns(self) -> None:
        appearance = self._appearance
        metrics = self.preview.fontMetrics()
        table = self._proposal.table
        for at, box in enumerate(self.boxes):
            longest = max([table.titles[at], *table.column(at)[:_LINES_SHOWN]], key=len)
            for_cells = min(
                metrics.horizontalAdvance(longest) + appearance.px(20), appearance.px(_WIDEST_COLUMN)
            )
            self.preview.setColumnWidth(
                at, max(for_cells, metrics.horizontalAdvance(box.currentText()) + appearance.px(34))
            )

    def _say(self, outcome: str, problem: str) -> None:
        for part, text in ((self.outcome, outcome), (self.problem, problem)):
            part.setText(text)
            part.setVisible(bool(text))
