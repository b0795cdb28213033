"""A form made from a game's settings model."""

from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo
from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from gamesim_gui.engine.settings import Settings, SettingsError, Trait, limits
from gamesim_gui.ui.kit.widgets import column, label, labelled, row, spin_box

_SHORT_FIELD = 62


def _editor(field: FieldInfo) -> QCheckBox | QComboBox | QSpinBox | QLineEdit:
    if field.annotation is bool:
        return QCheckBox(field.title or "")
    if get_origin(field.annotation) is Literal:
        box = QComboBox()
        box.addItems(get_args(field.annotation))
        return box
    if field.annotation is int and (span := limits(field)):
        return spin_box(int(span[0]), int(span[1]))
    return QLineEdit()


class SettingsForm(QObject):
    """What is typed is applied as soon as it is valid. Until then each problem shows at its field."""

    submitted = Signal(object)
    refused = Signal(str)
    """The name of a field that has a problem."""

    def __init__(self, parent: QObject, settings: Settings) -> None:
        super().__init__(parent)
        self._kind = type(settings)
        self._filling = False
        self.editors: dict[str, QCheckBox | QComboBox | QSpinBox | QLineEdit] = {}
        self.problems: dict[str, QLabel] = {}
        self.basic, self.advanced = column(gap=5), column(gap=5)
        for name, field in self._kind.model_fields.items():
            self._add(name, field, self.advanced if Trait.ADVANCED in field.metadata else self.basic)
        self.show_settings(settings)

    def _add(self, name: str, field: FieldInfo, layout: QVBoxLayout) -> None:
        editor = self.editors[name] = _editor(field)
        editor.setToolTip(field.description or "")
        editor.setAccessibleDescription(field.description or "")
        if isinstance(editor, QCheckBox):
            editor.toggled.connect(self.submit)
            layout.addWidget(editor)
        else:
            title, _ = labelled(field.title or name, editor)
            short = limits(field) is not None
            if short:
                editor.setFixedWidth(_SHORT_FIELD)
            layout.addLayout(row((title, 1), editor, gap=2) if short else column(title, editor, gap=2))
            changed = {
                QComboBox: "currentIndexChanged",
                QSpinBox: "valueChanged",
                QLineEdit: "editingFinished",
            }
            getattr(editor, changed[type(editor)]).connect(self.submit)
        self.problems[name] = label(role="problem")
        layout.addWidget(self.problems[name])

    def show_settings(self, settings: Settings) -> None:
        self._filling = True
        for name, editor in self.editors.items():
            if isinstance(editor, QCheckBox):
                editor.setChecked(getattr(settings, name))
            elif isinstance(editor, QSpinBox):
                editor.setValue(getattr(settings, name))
            elif isinstance(editor, QComboBox):
                editor.setCurrentText(settings.text(name))
            else:
                editor.setMaxLength(2**20)
                editor.setText(settings.text(name))
                editor.setPlaceholderText(settings.hints().get(name, ""))
                editor.setCursorPosition(0)
            editor.setEnabled(name not in settings.unused())
        self._filling = False
        self._show_problems({})

    def _value(self, editor: QWidget) -> Any:
        if isinstance(editor, QSpinBox):
            editor.interpretText()
        return editor.property(str(editor.metaObject().userProperty().name()))

    @Slot()
    def submit(self) -> bool:
        """Whether the form is valid."""
        if self._filling:
            return True
        try:
            settings = self._kind.read({name: self._value(editor) for name, editor in self.editors.items()})
        except SettingsError as error:
            self._show_problems(error.problems)
            self.refused.emit(next(iter(error.problems)))
            return False
        self._show_problems({})
        self.submitted.emit(settings)
        return True

    def _show_problems(self, problems: dict[str, str]) -> None:
        for name, problem in self.problems.items():
            text = problems.get(name, "")
            problem.setText(f"{text[:1].upper()}{text[1:]}." if text else "")
            problem.setVisible(bool(text))
