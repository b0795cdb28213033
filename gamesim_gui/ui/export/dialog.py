"""The export dialog, with a preview and a choice of size and format."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QWidget

from gamesim_gui.files.disk import IMAGE_SUFFIXES, write_whole
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_count
from gamesim_gui.ui.export.figures import (
    DEFAULT_PIXELS,
    Figure,
    copy_figure,
    figure_bytes,
    figure_image,
    file_name,
)
from gamesim_gui.ui.kit.prompts import save_as
from gamesim_gui.ui.kit.theme import DARK, LIGHT, MARGIN, Theme
from gamesim_gui.ui.kit.widgets import ComboBox, button, column, label, labelled, name_boxes, row

_PREVIEW = QSize(640, 400)
_SIZES = {
    "Page": DEFAULT_PIXELS,
    "Slide": QSize(1920, 1080),
    "Square": QSize(1600, 1600),
    "Poster": QSize(3840, 2400),
}
_LEAST_PIXELS, _MOST_PIXELS = 400, 6000


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, figures: Sequence[Figure], first: int = 0) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._figures = figures
        self.what = ComboBox()
        self.shape = ComboBox()
        self.kind = ComboBox()
        self.what.addItems([figure.title for figure in figures])
        self.what.setCurrentIndex(first)
        self.what.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.shape.addItems(list(_SIZES))
        self.kind.addItems([suffix[1:].upper() for suffix in IMAGE_SUFFIXES])
        self.across, self.down = QLineEdit(), QLineEdit()
        for box in (self.across, self.down):
            box.setMaximumWidth(4 * parent.fontMetrics().height())
        self.captioned = QCheckBox("Caption")
        self.captioned.setChecked(True)
        self.dark = QCheckBox("Dark")
        self.preview = label()
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(_PREVIEW)
        self.preview.setAccessibleName("Preview")
        self._copy = button("Copy", self.copy, "Copy to the clipboard")
        self._save = button("Save…", self.save, role="primary")
        self._save.setDefault(True)
        self.setLayout(
            column(
                row(*labelled("Export", self.what, stretch=1), *labelled("as", self.kind)),
                self.preview,
                row(
                    *labelled("Size", self.shape),
                    *labelled("Width (px)", self.across),
                    *labelled("Height", self.down),
                    None,
                    self.captioned,
                    self.dark,
                ),
                row(None, button("Cancel", self.reject), self._copy, self._save),
                margin=MARGIN,
            )
        )
        name_boxes(self)
        self._use_size("Page")
        self.shape.textActivated.connect(self._use_size)
        for changed in (
            self.what.currentIndexChanged,
            self.across.textChanged,
            self.down.textChanged,
            self.captioned.toggled,
            self.dark.toggled,
        ):
            changed.connect(self._show_preview)
        self._show_preview()

    @property
    def _figure(self) -> Figure:
        figure = self._figures[self.what.currentIndex()]
        return figure if self.captioned.isChecked() else figure._replace(caption="")

    @property
    def _pixels(self) -> QSize:
        return QSize(
            *(read_count(box.text(), _MOST_PIXELS, _LEAST_PIXELS) for box in (self.across, self.down))
        )

    @property
    def _theme(self) -> Theme:
        return DARK if self.dark.isChecked() else LIGHT

    @Slot(str)
    def _use_size(self, name: str) -> None:
        self.across.setText(str(_SIZES[name].width()))
        self.down.setText(str(_SIZES[name].height()))

    @Slot()
    def _show_preview(self) -> None:
        ratio = self.devicePixelRatioF()
        try:
            pixels = self._pixels.scaled(_PREVIEW * ratio, Qt.AspectRatioMode.KeepAspectRatio)
        except InputError as error:
            self.preview.setText(f"Width and height: {error}.")
            self._allow_export(False)
            return
        image = figure_image(self._figure, pixels, self._theme)
        image.setDevicePixelRatio(ratio)
        self.preview.setPixmap(QPixmap.fromImage(image))
        self._allow_export(True)

    def _allow_export(self, allowed: bool) -> None:
        self._copy.setEnabled(allowed)
        self._save.setEnabled(allowed)

    def copy(self) -> None:
        copy_figure(self._figure, self._pixels, self._theme)
        self.accept()

    def save(self) -> None:
        suffix = IMAGE_SUFFIXES[self.kind.currentIndex()]

        def write(path: Path) -> None:
            named = path.suffix.lower() if path.suffix.lower() in IMAGE_SUFFIXES else suffix
            write_whole(path, figure_bytes(self._figure, named, self._pixels, self._theme))

        if save_as(self, "Export", file_name(self._figure.title) + suffix, write):
            self.accept()
