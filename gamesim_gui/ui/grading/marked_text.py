"""A file's text, with each number marked by what it was taken for."""

from collections.abc import Mapping
from html import escape
from typing import Any, get_args

from PySide6.QtCore import QEvent, QMimeData
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QHelpEvent,
    QKeyEvent,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip

from gamesim_gui.classroom.vocabulary.tokens import Number
from gamesim_gui.grading.reading import NumberMark, NumberState
from gamesim_gui.ui.kit.theme import Appearance, Theme

_NAMES: dict[NumberState, str] = {
    "used": "Used",
    "confirmed": "Confirmed",
    "set aside": "Set aside",
    "unexplained": "Not understood",
}
_LINES_ABOVE_A_FAULT = 3


def legend(theme: Theme) -> str:
    """Return an HTML legend that says what each style of marked number means."""
    styles = (
        f"font-weight: bold; color: {theme.accent}; background: {theme.tint}",
        f"text-decoration: underline; color: {theme.accent}",
        f"text-decoration: line-through; color: {theme.muted}",
        f"font-weight: bold; font-style: italic; color: {theme.panel}; background: {theme.danger}",
    )
    spans = (
        f'<span style="{style}">{name}</span>' for name, style in zip(_NAMES.values(), styles, strict=True)
    )
    return "&nbsp;&nbsp; ".join(spans)


def _format(state: NumberState, theme: Theme) -> QTextCharFormat:
    style = QTextCharFormat()
    ink = {"set aside": theme.muted, "unexplained": theme.panel}.get(state, theme.accent)
    style.setForeground(QColor(ink))
    if state in ("used", "unexplained"):
        style.setFontWeight(QFont.Weight.Bold)
        style.setBackground(QColor(theme.tint if state == "used" else theme.danger))
    style.setFontItalic(state == "unexplained")
    style.setFontUnderline(state == "confirmed")
    style.setFontStrikeOut(state == "set aside")
    return style


def _span(number: Number, line: str) -> range:
    """Return a number's character positions in its line as Qt counts them, with an emoji as two."""
    start = len(line[: number.start].encode("utf-16-le", "replace")) // 2
    return range(start, start + len(number.text))


class _Highlighter(QSyntaxHighlighter):
    def __init__(self, text: QPlainTextEdit) -> None:
        super().__init__(text.document())
        self.marks: dict[int, list[tuple[Number, NumberMark]]] = {}
        self.formats: dict[NumberState, QTextCharFormat] = {}

    def highlightBlock(self, text: str) -> None:
        for number, mark in self.marks.get(self.currentBlock().blockNumber() + 1, ()):
            span = _span(number, text)
            self.setFormat(span.start, len(span), self.formats[mark.state])


class MarkedText(QPlainTextEdit):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self._is_being_typed = False
        """True after a key and until a paste. Text must not scroll away under a person's typing."""
        self.highlighter = _Highlighter(self)
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.setStyleSheet(f'QPlainTextEdit {{ font-family: "{family}"; }}')
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setAccessibleName("Results to check")

    def show_marks(self, marks: Mapping[Number, NumberMark | None]) -> None:
        by_line: dict[int, list[tuple[Number, NumberMark]]] = {}
        for number, mark in marks.items():
            if mark:
                by_line.setdefault(number.line, []).append((number, mark))
        lines = {*by_line, *self.highlighter.marks}
        self.highlighter.marks = by_line
        self.highlighter.formats = {
            state: _format(state, self._appearance.theme) for state in get_args(NumberState)
        }
        was_blocked = self.blockSignals(True)  # to Qt, a change of format is a change of text
        for line in lines:
            self.highlighter.rehighlightBlock(self.document().findBlockByNumber(line - 1))
        self.blockSignals(was_blocked)

    def point_at(self, line: int | None) -> None:
        """Tint one line and bring it into view, or with None, tint none."""
        tinted: Any = QTextEdit.ExtraSelection()
        tinted.cursor = QTextCursor(self.document().findBlockByNumber((line or 1) - 1))
        tinted.format.setBackground(QColor(self._appearance.theme.danger_tint))
        tinted.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        has_its_own_mark = any(
            mark.state == "unexplained" for _, mark in self.highlighter.marks.get(line or 0, ())
        )
        self.setExtraSelections([tinted] if line and not has_its_own_mark else [])
        if line and not (self._is_being_typed and self.hasFocus()):
            self.verticalScrollBar().setValue(line - 1 - _LINES_ABOVE_A_FAULT)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._is_being_typed = not self.isReadOnly()
        super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._is_being_typed = False
        super().insertFromMimeData(source)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        cursor = self.cursorForPosition(event.pos())
        QToolTip.hideText()
        for number, mark in self.highlighter.marks.get(cursor.blockNumber() + 1, ()):
            span = _span(number, cursor.block().text())
            if span.start <= cursor.positionInBlock() <= span.stop:
                QToolTip.showText(
                    event.globalPos(), f"<p>{_NAMES[mark.state]}: {escape(mark.reason)}</p>", self
                )
        return True
