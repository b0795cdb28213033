"""A page's own controls, in a row that wraps."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QSizePolicy, QWidget

from gamesim_gui.report.change import Change
from gamesim_gui.report.page import Choice, Command
from gamesim_gui.report.pages.class_choice import CLASS_NAME
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.kit.drawing import text_width
from gamesim_gui.ui.kit.speech import name_boxes
from gamesim_gui.ui.kit.theme import TEXT, Look
from gamesim_gui.ui.kit.widgets import labelled, row, toggle
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.results.class_menu import ClassMenu

_GAP = 4
_WIDEST_BOX, _FIELD = 146, 62


class ChoiceBox(QComboBox):
    def __init__(self, choose: Callable[[str], None]) -> None:
        super().__init__()
        self.setMaxVisibleItems(20)
        self.setStyleSheet("combobox-popup: 0")  # a list that scrolls, since there may be a thousand rates
        self.activated.connect(lambda: choose(self.currentData()))
        self._listed: object = None
        self.widest = ""

    def offer(self, choice: Choice) -> None:
        groups = dict(choice.groups or {"": list(choice.options)})
        if not any(choice.default in keys for keys in groups.values()):
            groups["Chosen"] = [choice.default]
        if self._listed != (groups, choice.options):
            self._listed, items = (groups, choice.options), QStandardItemModel(self)
            for title, keys in groups.items():
                if title:
                    items.appendRow(heading := QStandardItem(title.upper()))
                    heading.setEnabled(False)
                for key in keys:
                    items.appendRow(item := QStandardItem(choice.options[key]))
                    item.setData(key, Qt.ItemDataRole.UserRole)
            self.setModel(items)
            self.setAccessibleName(choice.title)
            self.setToolTip(choice.title)
            self.widest = max((choice.options[key] for keys in groups.values() for key in keys), key=len)
            self.view().setMinimumWidth(self.fontMetrics().horizontalAdvance(self.widest) + 40)
        self.setCurrentIndex(self.findData(choice.default))


class ChoiceButtons(QWidget):
    def __init__(self, choice: Choice, choose: Callable[[str], None]) -> None:
        super().__init__()
        self.buttons = {key: toggle(text) for key, text in choice.options.items()}
        for key, each in self.buttons.items():
            each.setAutoExclusive(True)
            each.clicked.connect(lambda _, key=key: choose(key))
        self.setLayout(row(*self.buttons.values(), gap=2))

    def offer(self, choice: Choice) -> None:
        self.buttons[choice.default].setChecked(True)


class ChoiceField(QWidget):
    def __init__(self, choice: Choice, choose: Callable[[str], None], look: Look) -> None:
        super().__init__()
        self.field = QLineEdit()
        self.field.editingFinished.connect(lambda: self._enter(choose))
        look.hold_width(self.field, _FIELD)
        self.setLayout(row(*labelled(choice.title, self.field), gap=_GAP))

    def _enter(self, choose: Callable[[str], None]) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            choose(self.field.text())

    def offer(self, choice: Choice) -> None:
        if not self.field.isModified() and self.field.text() != choice.default:
            self.field.setText(choice.default)


class CommandButton(QPushButton):
    def __init__(self, command: Command, apply: Callable[[Change], None]) -> None:
        super().__init__(command.title)
        self.setProperty("role", "small")
        self.setToolTip(command.tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.command = command
        self.clicked.connect(lambda: apply(self.command.change))


Control: TypeAlias = ChoiceBox | ChoiceButtons | ChoiceField | CommandButton | ClassMenu


class PageControls(QWidget):
    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self._model = model
        self._made: dict[str, Control] = {}
        self.shown: dict[str, Control] = {}
        """By the name of the choice, or the title of the command."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        model.look.changed.connect(self._arrange)

    def offer(self, controls: Sequence[Choice | Command]) -> None:
        shown: dict[str, Control] = {}
        for control in controls:
            if isinstance(control, Choice) and not control.read and len(control.options) < 2:
                continue
            name = control.name if isinstance(control, Choice) else control.title
            widget = shown[name] = self._made[name] = self._made.get(name) or self._make(control)
            if isinstance(widget, CommandButton) and isinstance(control, Command):
                widget.command = control
                widget.setEnabled(control.enabled)
            elif isinstance(widget, ClassMenu):
                widget.catch_up()
            elif isinstance(control, Choice) and not isinstance(widget, CommandButton):
                widget.offer(control)
        rearranged, self.shown = list(shown) != list(self.shown), shown
        if rearranged:
            for name, widget in self._made.items():
                widget.setVisible(name in shown)
            name_boxes(self)
        if rearranged or CLASS_NAME.name in shown:  # a class's name may have changed in width
            self._arrange()

    def _make(self, control: Choice | Command) -> Control:
        made: Control
        if isinstance(control, Command):
            made = CommandButton(control, self._apply)
        elif control.name == CLASS_NAME.name:
            made = ClassMenu(self._model)
        elif control.read:
            made = ChoiceField(control, partial(self._type, control), self._model.look)
        else:
            choose = partial(self._model.choose, control.name)
            made = ChoiceButtons(control, choose) if control.as_buttons else ChoiceBox(choose)
        made.setParent(self)
        return made

    def _apply(self, change: Change) -> None:
        """A click on a button leaves the keyboard where it is, so what is typed must be entered first."""
        for widget in list(self.shown.values()):
            if isinstance(widget, ChoiceField):
                widget.field.editingFinished.emit()
        self._model.apply(change)

    def _type(self, choice: Choice, text: str) -> None:
        try:
            self._model.choose(choice.name, choice.checked(text))
        except InputError as error:
            self._model.messages.complain(f"Not changed: {error}.")

    @Slot()
    def _arrange(self) -> None:
        look, x, y = self._model.look, 0, 0
        height = look.px(24)
        for widget in self.shown.values():
            width = widget.sizeHint().width()
            if isinstance(widget, ChoiceBox):
                width = min(
                    look.px(_WIDEST_BOX), round(text_width(widget.widest, look.px(TEXT))) + look.px(36)
                )
            if x and x + width > self.width():
                x, y = 0, y + height + _GAP
            widget.setGeometry(x, y, width, height)
            x += width + _GAP
        self.setFixedHeight(y + height if self.shown else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
