"""The small widgets and layouts that the whole window shares."""

from collections.abc import Callable, Iterable
from html import escape
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QSlider,
    QSplitter,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_number
from gamesim_gui.ui.kit.theme import GAP

Index = QModelIndex | QPersistentModelIndex
W = TypeVar("W", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""One item of a row or column: a widget or a layout, alone or paired with its stretch factor.

None adds empty space that stretches.
"""


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)  # or a user's text would be read as HTML
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def button(
    text: str, pressed: Callable[[], object] | None = None, tip: str = "", role: str = ""
) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setToolTip(tip)
    made.setAccessibleDescription(tip)
    made.setAutoDefault(False)
    # A click must not take the keyboard away from the game.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if pressed:
        made.clicked.connect(lambda: pressed())
    return made


def splitter(orientation: Qt.Orientation, *parts: QWidget) -> QSplitter:
    made = QSplitter(orientation)
    made.setChildrenCollapsible(False)
    for part in parts:
        made.addWidget(part)
    return made


def timer(parent: QObject, milliseconds: int, slot: Callable[[], None], once: bool = False) -> QTimer:
    """Return a timer that calls `slot`, and is not yet started."""
    made = QTimer(parent)
    made.setInterval(milliseconds)
    made.setSingleShot(once)
    made.timeout.connect(slot)
    return made


def toggle(text: str, tip: str = "", role: str = "small") -> QPushButton:
    made = button(text, tip=tip, role=role)
    made.setCheckable(True)
    return made


def labelled(title: str, field: QWidget, stretch: int = 0) -> tuple[QLabel, tuple[QWidget, int]]:
    """Return a title and its field, as parts to lay out. The title also names it for screen readers."""
    field.setAccessibleName(title)
    return label(title, wrap=False), (field, stretch)


def narrow(box: QComboBox, letters: int = 4) -> QComboBox:
    """Stop a combo box from insisting on the width of its longest item, and return it."""
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(letters)
    return box


def keep_place(widget: W) -> W:
    """Make a widget keep its room while it is hidden, so that its neighbours stay put, and return it."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
    return widget


def set_role(widget: QWidget, role: str) -> None:
    """Give a widget a role, by which the style sheet chooses its look."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _fill(box: Box, parts: tuple[Part, ...], gap: int, margin: int) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)
    return box


def row(*parts: Part, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, gap, margin)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class ProgressBar(QProgressBar):
    """A progress bar that takes a fraction, since Qt's own counts overflow at 2^31."""

    def __init__(self) -> None:
        super().__init__()
        self.setMaximum(1000)
        self.setTextVisible(False)
        self.setAccessibleName("Progress")

    def show_fraction(self, fraction: float) -> None:
        # Qt would paint the whole window there and then, before the other panels have caught up.
        self.setUpdatesEnabled(False)
        self.setValue(int(self.maximum() * fraction))
        self.setUpdatesEnabled(True)


class Card(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")

    def fill(self, *parts: Part) -> None:
        layout = column(*parts, gap=2)
        layout.setContentsMargins(GAP, 4, GAP, 4)
        self.setLayout(layout)


class Throttle(QObject):
    """Makes a call at once, and then at most once in each interval. The last request is always served."""

    def __init__(self, parent: QObject, call: Callable[[], None], milliseconds: int) -> None:
        super().__init__(parent)
        self._call = call
        self._wanted = False
        self._timer = timer(self, milliseconds, self._serve, once=True)

    def request(self) -> None:
        self._wanted = True
        if not self._timer.isActive():
            self._serve()

    @Slot()
    def _serve(self) -> None:
        if self._wanted:
            self._wanted = False
            self._timer.start()
            self._call()


class ComboBox(QComboBox):
    """A box that the wheel never changes, since it often has the keyboard only by being first in its tab."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TabBar(QTabBar):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SpinBox(QAbstractSpinBox):
    """A field for a whole number, whose arrows keep to a span. Its owner takes or refuses what is typed.

    QSpinBox would drop the keys that it dislikes, and so take 4.5 for 45.
    """

    entered = Signal()

    def __init__(self, least: int, most: int) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # or the wheel itself would bring the keyboard
        self._least = least
        self._most = most
        self._last_text = ""
        self.editingFinished.connect(self._finish_typing)

    def setText(self, text: str) -> None:
        self._last_text = text
        self.lineEdit().setText(text)

    @Slot()
    def _finish_typing(self) -> None:
        if self.text() != self._last_text:
            self._last_text = self.text()
            self.entered.emit()

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        try:
            number = int(read_number(self.text())) + steps
        except InputError:
            number = self._least
        self.setText(str(min(self._most, max(self._least, number))))
        self.selectAll()
        self.entered.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
        if self.hasFocus():
            super().wheelEvent(event)


class Slider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
        if self.hasFocus():
            super().wheelEvent(event)


def announce(widget: QWidget, text: str) -> None:
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget.window(), text))


def name_boxes(parent: QWidget) -> None:
    """Give each combo box in a widget a hidden label, without which it has no spoken name on Linux."""
    boxes: Iterable[QComboBox] = parent.findChildren(QComboBox)
    for box in boxes:
        if not box.property("named"):
            box.setProperty("named", True)
            label = QLabel(box.accessibleName(), box.parentWidget())
            label.setBuddy(box)
            label.hide()


def as_tip(*paragraphs: str) -> str:
    """Return a tooltip that wraps some paragraphs, and shows a person's text as it is."""
    return "".join(f"<p>{escape(each)}</p>" for each in paragraphs if each)


def two_lines(title: str) -> str:
    """Return a column's title broken at the space or hyphen that is nearest its middle, if it has one."""
    breaks = [at for at, letter in enumerate(title, 1) if letter in " -"]
    at = min(breaks, key=lambda at: abs(at - 1 - len(title) / 2), default=len(title))
    return f"{title[:at].rstrip()}\n{title[at:]}".rstrip()
