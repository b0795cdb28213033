"""A form made from a game's settings model."""

from functools import partial
from typing import Any, Literal, TypeAlias, get_args, get_origin

from pydantic.fields import FieldInfo
from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit, QWidget

from gamesim_gui.engine.settings import OnPage, Settings, SettingsError, Trait, limits
from gamesim_gui.ui.kit.theme import Appearance
from gamesim_gui.ui.kit.widgets import (
    ComboBox,
    Slider,
    SpinBox,
    Throttle,
    button,
    column,
    holding,
    labelled,
    row,
    set_role,
)

Editor: TypeAlias = QCheckBox | ComboBox | SpinBox | QLineEdit

_SHORT_FIELD = 58
_SLIDER_END = 60
"""No slider goes above this value, so that each value can be reached. Larger ones can be typed."""
_SLIDE_MS = 70


def _editor(field: FieldInfo) -> Editor:
    if field.annotation is bool:
        return QCheckBox(field.title or "")
    if get_origin(field.annotation) is Literal:
        box = ComboBox()
        box.addItems(get_args(field.annotation))
        return box
    if field.annotation is int and (span := limits(field)):
        return SpinBox(int(span[0]), int(span[1]))
    return QLineEdit()


class SettingsForm(QObject):
    """Edits a game's settings. What is typed is applied once it is valid. Until then its field is marked."""

    submitted = Signal(object, bool)
    """Emitted with valid settings, and whether they carry on the drag of a slider."""
    slid = Signal()
    page_wanted = Signal(str)
    judged = Signal(str, str)
    """Emitted with a faulty field's name and its problem. Both are empty once all is well."""

    def __init__(self, parent: QObject, settings: Settings, appearance: Appearance) -> None:
        super().__init__(parent)
        self._kind = type(settings)
        self._settings = settings
        self._appearance = appearance
        self._filling = False
        self._sliding = False
        self._slide = Throttle(self, self._submit_slide, _SLIDE_MS)
        self.editors: dict[str, Editor] = {}
        self.sliders: dict[str, Slider] = {}
        self._rows: dict[str, QWidget] = {}
        self.basic = column(gap=5)
        self.advanced = column(gap=5)
        for name, field in self._kind.model_fields.items():
            if Trait.UNSEEN in field.metadata:
                continue
            self._rows[name] = holding(self._row(name, field))
            (self.advanced if Trait.ADVANCED in field.metadata else self.basic).addWidget(self._rows[name])

    def _row(self, name: str, field: FieldInfo) -> QLayout:
        for mark in field.metadata:
            if isinstance(mark, OnPage):
                return row(button(mark.button, partial(self.page_wanted.emit, mark.page), role="small"))
        editor = _editor(field)
        self.editors[name] = editor
        editor.setToolTip(field.description or "")
        editor.setAccessibleDescription(field.description or "")
        if isinstance(editor, QCheckBox):
            editor.toggled.connect(self.submit)
            return row(editor)
        title, _ = labelled(field.title or name, editor)
        changed = {ComboBox: "currentIndexChanged", SpinBox: "entered", QLineEdit: "editingFinished"}
        getattr(editor, changed[type(editor)]).connect(self.submit)
        if not (span := limits(field)):
            return column(title, editor, gap=2)
        self._appearance.hold_width(editor, _SHORT_FIELD)
        if Trait.SLIDER not in field.metadata:
            return row((title, 1), editor, gap=2)
        slider = Slider()
        self.sliders[name] = slider
        slider.setAccessibleName(title.text())
        if isinstance(editor, SpinBox):
            slider.setRange(int(span[0]), min(int(span[1]), _SLIDER_END))
        else:
            slider.setRange(0, 100)
        slider.valueChanged.connect(partial(self._follow_slider, editor))
        slider.sliderPressed.connect(self._begin_slide)
        title.setWordWrap(True)
        return column(title, row((slider, 1), editor, gap=6), gap=0)

    def _begin_slide(self) -> None:
        self._sliding = False

    def _follow_slider(self, editor: Editor, value: int) -> None:
        if not self._filling:
            self._filling = True
            if isinstance(editor, SpinBox):
                editor.setText(str(value))
            elif isinstance(editor, QLineEdit):
                editor.setText(f"{value}%")
            self._filling = False
            self._slide.request()

    def _submit_slide(self) -> None:
        self.slid.emit()
        valid = self._submit(self._sliding)
        self._sliding = (valid or self._sliding) and any(
            slider.isSliderDown() for slider in self.sliders.values()
        )

    def show_settings(self, settings: Settings) -> None:
        self._settings = settings
        self._filling = True
        for name, editor in self.editors.items():
            value = getattr(settings, name)
            if isinstance(editor, QCheckBox):
                editor.setChecked(value)
            elif isinstance(editor, SpinBox):
                editor.setText(str(value))
            elif isinstance(editor, ComboBox):
                editor.setCurrentText(settings.text(name))
            else:
                editor.setMaxLength(2**20)
                editor.setText(settings.spoken(name) if name in self.sliders else settings.text(name))
                editor.setPlaceholderText(settings.hints().get(name, ""))
                editor.setCursorPosition(0)
            if name in self.sliders:
                self.sliders[name].setValue(value if isinstance(editor, SpinBox) else round(value * 100))
            self._rows[name].setVisible(name not in settings.unused())
        self._filling = False
        self._show_problems({})

    def _value(self, editor: QWidget) -> Any:
        if isinstance(editor, SpinBox):
            return editor.text()
        return editor.property(str(editor.metaObject().userProperty().name()))

    @Slot()
    def submit(self) -> bool:
        """Apply the form's settings if they are valid, and say whether they are."""
        return self._filling or self._submit(sliding=False)

    def _submit(self, sliding: bool) -> bool:
        try:
            settings = self._settings.with_form(
                {name: self._value(editor) for name, editor in self.editors.items()}
            )
        except SettingsError as error:
            self._show_problems(error.problems)
            return False
        self._show_problems({})
        self.submitted.emit(settings, sliding)
        return True

    def _show_problems(self, problems: dict[str, str]) -> None:
        for name, editor in self.editors.items():
            set_role(editor, "wrong" if name in problems else "")
        if name := next(iter(problems), ""):
            title = self._kind.model_fields[name].title or name
            self.judged.emit(name, f"{title}: {problems[name]}. No change applies until that is put right.")
        else:
            self.judged.emit("", "")
