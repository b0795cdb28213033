"""The panel with the preset, the settings and the seed.

Words that may wrap stand below them, so that no control moves.
"""

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QFrame, QLineEdit, QScrollArea, QWidget

from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_seed
from gamesim_gui.ui.kit.theme import SETTINGS_WIDTH
from gamesim_gui.ui.kit.widgets import (
    ComboBox,
    announce,
    button,
    column,
    holding,
    label,
    labelled,
    narrow,
    row,
    toggle,
)
from gamesim_gui.ui.panels.rules.form import SettingsForm
from gamesim_gui.ui.panels.rules.presets import PresetBox
from gamesim_gui.ui.tab_model import TabModel


class SettingsPanel(QWidget):
    refused = Signal()
    """Emitted when something typed in the panel needs fixing."""

    def __init__(self, model: TabModel) -> None:
        super().__init__()
        session = model.session
        game = model.session.game
        appearance = model.appearance
        self._session = session
        self._runs = model.runs
        self._selected = model.display.selected_stream
        appearance.hold_width(self, SETTINGS_WIDTH)

        self.preset = PresetBox(model)
        self.preset.activated.connect(self._follow_settings)  # so that what was typed and refused goes
        self.form = SettingsForm(self, game.settings, appearance)
        self.form.submitted.connect(model.commands.use_form)
        self.form.slid.connect(lambda: model.display.exploring.set(True))
        self.form.page_wanted.connect(model.pages.open)
        self.form.judged.connect(self._show_problem)
        self.stream_box = narrow(ComboBox())
        self.stream_box.activated.connect(lambda index: self._selected.set(index - 1 if index else None))
        self._selected.changed.connect(self._show_selected_stream)
        self._stream_row = holding(row(*labelled(f"Use {game.stream_noun}", self.stream_box, stretch=1)))
        self.more = toggle("More settings")
        self.more.toggled.connect(self._show_more)
        self.seed = QLineEdit()
        self.seed.setToolTip("The same seed gives the same trials. Reset keeps a seed that you type.")
        self.seed.editingFinished.connect(self._use_seed)
        self.new_seed = button(
            "New", lambda: model.runs.reseed(None), "Draw a fresh seed, and start again", "small"
        )
        self.new_seed.setAccessibleName("Fresh seed")
        self.description = label(role="note")
        self.problem = label(role="problem")

        seed = row(*labelled("Seed", self.seed, stretch=1), self.new_seed, gap=4)
        self._advanced = holding(column(self.form.advanced, seed, gap=5))
        body = holding(
            column(
                self.preset,
                self.form.basic,
                self._stream_row,
                self.more,
                self._advanced,
                self.description,
                None,
                gap=6,
                margin=2,
            )
        )
        body.setMinimumWidth(1)
        self._scroll = QScrollArea()
        self._scroll.setWidgetResizable(True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(body)
        self.set_aside = label("The game on this page has rules of its own.", "note")
        self.set_aside.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column((self._scroll, 1), (self.set_aside, 1), self.problem))
        model.commands.stage_taken.follow(self._scroll.setHidden)
        model.commands.stage_taken.follow(self.set_aside.setVisible)
        self._advanced.hide()
        model.display.more_settings.bind(self.more.setChecked, self.more.toggled)
        session.revalued.connect(self._follow_settings)
        session.replaced.connect(self._follow_run)
        self._follow_run()

    def commit(self) -> bool:
        """Apply whatever is typed and not yet entered. If something is wrong, show it and return False."""
        return bool(self._use_seed() and self.form.submit())

    @Slot()
    def _use_seed(self) -> bool:
        try:
            seed = read_seed(self.seed.text())
        except InputError as error:
            self.more.setChecked(True)
            self._show_problem("", f"Seed: {error}.")
            return False
        if seed != self._session.run.seed:
            self._runs.reseed(seed)
        else:
            self._session.seed_typed |= self.seed.isModified()
        return True

    @Slot()
    def _follow_run(self) -> None:
        self.seed.setText(str(self._session.run.seed))
        self.seed.setCursorPosition(0)
        self._follow_settings()

    @Slot()
    def _follow_settings(self) -> None:
        game = self._session.game
        self.form.show_settings(game.settings)
        self.description.setText(game.settings.describe())
        self._stream_row.setVisible(len(game.rules) > 1)
        self.stream_box.clear()
        self.stream_box.addItems(["All", *game.stream_names])
        self._show_selected_stream()

    @Slot()
    def _show_selected_stream(self) -> None:
        self.stream_box.setCurrentIndex(0 if self._selected.value is None else self._selected.value + 1)

    @Slot(bool)
    def _show_more(self, shown: bool) -> None:
        self.more.setText("Fewer settings" if shown else "More settings")
        self._advanced.setVisible(shown)

    @Slot(str, str)
    def _show_problem(self, name: str, problem: str) -> None:
        if problem != self.problem.text():
            announce(self, problem)
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        if self._advanced.isAncestorOf(self.form.editors.get(name, self)):
            self.more.setChecked(True)
        if problem:
            self.refused.emit()
