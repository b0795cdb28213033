"""A page's own controls, in a row that wraps."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QSizePolicy, QWidget

from gamesim_gui.report.change import Change
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Command, Control, Picker
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_range
from gamesim_gui.ui.kit.drawing import text_width
from gamesim_gui.ui.kit.keys import MenuKeys
from gamesim_gui.ui.kit.theme import TEXT, Appearance
from gamesim_gui.ui.kit.widgets import ComboBox, labelled, name_boxes, row, toggle
from gamesim_gui.ui.tab_model import TabModel

_GAP = 4
_WIDEST_BOX = 190
_WIDEST_BOX_IN_A_SHORT_WINDOW = 130
"""A menu is narrower where a second row of controls would take too much from the chart."""
_FIELD_WIDTH = 62
_RANGE_WIDTH = 112
"""Wide enough for `0 to 1 by 0.05`."""


class ChoiceBox(ComboBox):
    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__()
        self.setMaxVisibleItems(20)
        self.setStyleSheet("combobox-popup: 0")  # a list that scrolls, since there may be a thousand rates
        self.activated.connect(lambda: choose(self.currentData()))
        self._listed: object = None
        self.widest = ""

    def offer(self, picker: Picker) -> None:
        options = picker.choice.options or {}
        groups = dict(picker.groups or {"": list(options)})
        if not any(picker.text in texts for texts in groups.values()):
            groups["Chosen"] = [picker.text]
        if self._listed != (groups, options):
            self._listed = (groups, options)
            self._list(groups, options)
            self.setAccessibleName(picker.choice.title)
            self.setToolTip(picker.choice.title)
        self.setCurrentIndex(self.findData(picker.text))

    def _list(self, groups: Mapping[str, Sequence[str]], labels: Mapping[str, str]) -> None:
        items = QStandardItemModel(self)
        for title, texts in groups.items():
            if title:
                heading = QStandardItem(title.upper())
                heading.setEnabled(False)
                items.appendRow(heading)
            for text in texts:
                item = QStandardItem(labels[text])
                item.setData(text, Qt.ItemDataRole.UserRole)
                items.appendRow(item)
        self.setModel(items)
        self.widest = max((labels[text] for texts in groups.values() for text in texts), key=len)
        rows = [self.widest, *map(str.upper, groups)]
        self.view().setMinimumWidth(max(map(self.fontMetrics().horizontalAdvance, rows)) + 40)


class ChoiceButtons(QWidget):
    def __init__(self, options: Mapping[str, str], choose: Callable[[str], object]) -> None:
        super().__init__()
        self.buttons = {text: toggle(label, role="view") for text, label in options.items()}
        for text, each in self.buttons.items():
            each.setAutoExclusive(True)
            each.clicked.connect(lambda _, text=text: choose(text))
        self.setLayout(row(*self.buttons.values(), gap=1))
        self.setContentsMargins(0, 0, _GAP, 0)

    def offer(self, picker: Picker) -> None:
        self.buttons[picker.text].setChecked(True)


class ChoiceField(QWidget):
    def __init__(self, choice: Choice[Any], choose: Callable[[str], bool], appearance: Appearance) -> None:
        super().__init__()
        self._choose = choose
        self.field = QLineEdit()
        self.field.editingFinished.connect(self.commit)
        appearance.hold_width(self.field, _RANGE_WIDTH if choice.read is read_range else _FIELD_WIDTH)
        self.setLayout(row(*labelled(choice.title, self.field), gap=_GAP))
        MenuKeys(self)

    def commit(self) -> bool:
        """Enter any text that has been typed, and return False if it is refused."""
        if not self.field.isModified():
            return True
        self.field.setModified(False)
        return self._choose(self.field.text())

    def offer(self, picker: Picker) -> None:
        if not self.field.isModified() and self.field.text() != picker.text:
            self.field.setText(picker.text)


class CommandButton(QPushButton):
    def __init__(self, command: Command, apply: Callable[[Change], None]) -> None:
        super().__init__(command.title)
        self.setProperty("role", "small")
        self.setToolTip(command.tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.command = command
        self.clicked.connect(lambda: apply(self.command.change))


class PageControls(QWidget):
    """Shows the controls of one page at a time, and keeps each widget for its next showing."""

    def __init__(self, model: TabModel, wraps: bool = True) -> None:
        """Make a row that `wraps` to the width that it is given, or else takes the width that it needs."""
        super().__init__()
        self._model = model
        self._wraps = wraps
        self._buttons: dict[str, CommandButton] = {}
        self._chosen: list[str] = []
        self._picker_widgets: dict[str, Any] = {}
        self._pickers: dict[str, Picker] = {}
        """Each choice's latest picker, by the choice's key."""
        self.widgets: dict[str, QWidget] = {}
        """The widgets on show, each under its choice's name or its command's title."""
        across = QSizePolicy.Policy.Ignored if wraps else QSizePolicy.Policy.Fixed
        self.setSizePolicy(across, QSizePolicy.Policy.Fixed)
        # Queued, so that each field has first taken its new width.
        model.appearance.changed.connect(self._arrange, Qt.ConnectionType.QueuedConnection)

    def use_widget(self, choice: Choice[Any], widget: QWidget) -> None:
        """Show a choice by a widget of its own, which has an `offer` method that takes the picker."""
        self._picker_widgets[choice.key] = widget
        widget.setParent(self)
        widget.hide()

    def offer(self, controls: Sequence[Control]) -> None:
        """Show these controls in place of any others. Any that could do nothing is left out."""
        widgets: dict[str, QWidget] = {}
        for control in controls:
            if isinstance(control, Command):
                if control.applies:
                    widgets[control.title] = self._button_for(control)
            elif control.choice.options is None or len(control.choice.options) > 1:
                widgets[control.choice.name] = self._widget_for(control)
        is_rearranged = list(widgets.values()) != list(self.widgets.values())
        self.widgets = widgets
        if is_rearranged:
            focused = QApplication.focusWidget()
            for widget in (*self._buttons.values(), *self._picker_widgets.values()):
                if widget not in widgets.values() and focused and widget.isAncestorOf(focused):
                    self.setFocus()  # or Qt would pass the keyboard to a button, which Space would then press
                widget.setVisible(widget in widgets.values())
            name_boxes(self)
        # A menu's width follows the text that it shows.
        chosen = [widget.property("currentText") or widget.property("text") for widget in widgets.values()]
        if is_rearranged or chosen != self._chosen:
            self._chosen = chosen
            self._arrange()

    def _button_for(self, command: Command) -> CommandButton:
        if command.title not in self._buttons:
            self._buttons[command.title] = CommandButton(command, self._apply)
            self._buttons[command.title].setParent(self)
        button = self._buttons[command.title]
        button.command = command
        button.setToolTip(command.tip)
        return button

    def _widget_for(self, picker: Picker) -> QWidget:
        key = picker.choice.key
        before = self._pickers.get(key, picker)
        self._pickers[key] = picker
        if picker.choice.as_buttons and picker.choice.options != before.choice.options:
            outdated = self._picker_widgets.pop(key)
            outdated.hide()
            outdated.deleteLater()
        if key not in self._picker_widgets:
            self._picker_widgets[key] = self._make_widget(picker.choice)
            self._picker_widgets[key].setParent(self)
        self._picker_widgets[key].offer(picker)
        widget: QWidget = self._picker_widgets[key]
        return widget

    def _make_widget(self, choice: Choice[Any]) -> QWidget:
        choose = partial(self._choose, choice.key)
        if choice.options is None:
            return ChoiceField(choice, choose, self._model.appearance)
        return ChoiceButtons(choice.options, choose) if choice.as_buttons else ChoiceBox(choose)

    def commit(self) -> bool:
        """Enter what is typed in the fields, and return False if any of it is refused.

        A click on a button leaves the keyboard where it is, so a field would not notice by itself.
        """
        for widget in list(self.widgets.values()):
            if isinstance(widget, ChoiceField):
                if not widget.commit():
                    return False
                if widget.field.hasFocus():
                    self.setFocus()  # or a clicker's keys would be typed in the field
        return True

    def _apply(self, change: Change) -> None:
        if self.commit():
            self._model.apply(change)

    def _choose(self, key: str, text: str) -> bool:
        """Set a choice to a text, or else say why not and return False."""
        picker = self._pickers[key]
        try:
            change = picker.change_for(picker.choice.checked(text))
        except InputError as error:
            self._model.messages.complain(f"Not changed: {str(error).rstrip('.')}.")
            return False
        self._model.apply(change)
        return True

    @Slot()
    def _arrange(self) -> None:
        appearance = self._model.appearance
        x, y = 0, 0
        height = appearance.px(24)
        widest = appearance.px(_WIDEST_BOX_IN_A_SHORT_WINDOW if appearance.short else _WIDEST_BOX)
        for widget in self.widgets.values():
            width = widget.sizeHint().width()
            if isinstance(widget, ChoiceBox):
                longest, chosen = (
                    round(text_width(text, appearance.px(TEXT))) + appearance.px(36)
                    for text in (widget.widest, widget.currentText())
                )
                width = max(min(widest, longest), min(chosen, self.width()) if self._wraps else 0)
            if self._wraps and x and x + width > self.width():
                x, y = 0, y + height + _GAP
            widget.setGeometry(x, y, width, height)
            x += width + _GAP
        self.setFixedHeight(y + height if self.widgets else 0)
        if not self._wraps:
            self.setFixedWidth(max(0, x - _GAP))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
