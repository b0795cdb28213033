"""The left of a tab: the preset, the settings, the seed and the recent runs."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QMenu, QPushButton, QScrollArea

from gamesim_gui.engine.runner import available_cores
from gamesim_gui.games.catalogue import presets
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_seed
from gamesim_gui.ui.kit.theme import SETTINGS_WIDTH
from gamesim_gui.ui.kit.widgets import button, column, holding, label, labelled, narrow, row, spin_box
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.form import SettingsForm


class SettingsPanel(QScrollArea):
    def __init__(self, model: TabModel, recent_runs: QMenu) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedWidth(SETTINGS_WIDTH)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        session, game = model.session, model.session.game
        self._session, self._selected = session, model.display.selected_stream
        model.commit_typing = self.commit

        self.preset = narrow(QComboBox())
        self.preset.setPlaceholderText("Custom")
        self.preset.setAccessibleName("Preset")
        self._presets = [game.settings_type.read(preset.values) for preset in presets(game.name).values()]
        self.preset.addItems([preset.title for preset in presets(game.name).values()])
        self.preset.activated.connect(self._use_preset)
        self.description = label(role="note")
        self.form = SettingsForm(self, game.settings)
        self.form.submitted.connect(session.configure)
        self.form.refused.connect(self._reveal)

        self.stream_box = narrow(QComboBox())
        self.stream_box.activated.connect(lambda index: self._selected.set(index - 1 if index else None))
        self._selected.changed.connect(self._show_selected_stream)
        self._stream_row = holding(row(*labelled(f"Use {game.stream_noun}", self.stream_box, stretch=1)))
        self.threads = spin_box(1, available_cores())
        self.threads.setValue(session.threads.value or available_cores())
        self.threads.setToolTip("How many cores to use. It changes the speed, and never the result.")
        self.threads.valueChanged.connect(
            lambda count: session.threads.set(count if count < available_cores() else None)
        )
        self.more = button("▸ More settings", role="small")
        self.more.setCheckable(True)
        self.more.toggled.connect(self._show_more)
        self._advanced = holding(column(self.form.advanced, row(*labelled("Threads", self.threads)), gap=5))

        self.seed = QLineEdit()
        self.seed.setToolTip("The same seed gives the same trials. Reset keeps a seed that you type.")
        self.seed.editingFinished.connect(self._use_seed)
        self._seed_problem = label(role="problem")
        self.new_seed = button("↻", self._draw_seed, "Draw a fresh seed, and start again", "small")
        self.new_seed.setAccessibleName("Fresh seed")
        recent = button("Recent runs ▾", tip="Restore an earlier run, or lay it over the chart", role="small")
        recent.setMenu(recent_runs)

        self._body = column(
            self.preset,
            self.description,
            self.form.basic,
            self._stream_row,
            self.more,
            self._advanced,
            row(*labelled("Seed", self.seed, stretch=1), self.new_seed, gap=4),
            self._seed_problem,
            recent,
            None,
            margin=2,
        )
        body = holding(self._body)
        body.setMinimumWidth(1)
        self.setWidget(body)
        self._advanced.hide()
        model.display.more_settings.bind(self.more.setChecked, self.more.toggled)
        session.revalued.connect(self._follow_settings)
        session.replaced.connect(self._follow_run)
        self._follow_run()

    def add_button(self, added: QPushButton) -> None:
        self._body.insertWidget(self._body.count() - 1, added)

    def commit(self) -> bool:
        """Applies whatever is typed and not yet entered. False if something is wrong, which it then shows."""
        return bool(self._use_seed() and self.form.submit())

    @Slot(int)
    def _use_preset(self, index: int) -> None:
        self.form.show_settings(self._presets[index])
        typed = self._session.game.settings not in self._presets
        self._session.configure(self._presets[index], keep_copy=typed)

    @Slot()
    def _use_seed(self) -> bool:
        if self.seed.text() == str(self._session.run.seed):
            self._session.seed_typed |= self.seed.isModified()
            self._seed_problem.hide()
            return True
        try:
            seed = read_seed(self.seed.text())
        except InputError as error:
            self._seed_problem.setText(f"Seed: {error}.")
            self._seed_problem.show()
            return False
        if seed == self._session.run.seed:
            self._session.seed_typed = True
            self._follow_run()
        else:
            self._session.reseed(seed)
        return True

    def _draw_seed(self) -> None:
        self._session.reseed(None)

    @Slot()
    def _follow_run(self) -> None:
        self.seed.setText(str(self._session.run.seed))
        self.seed.setCursorPosition(0)
        self._seed_problem.hide()
        self._follow_settings()

    @Slot()
    def _follow_settings(self) -> None:
        game = self._session.game
        self.form.show_settings(game.settings)
        self.description.setText(game.settings.describe())
        self.preset.setCurrentIndex(
            self._presets.index(game.settings) if game.settings in self._presets else -1
        )
        self._stream_row.setVisible(len(game.rules) > 1)
        self.stream_box.clear()
        self.stream_box.addItems(["All", *game.stream_names])
        self._show_selected_stream()

    @Slot()
    def _show_selected_stream(self) -> None:
        self.stream_box.setCurrentIndex(0 if self._selected.value is None else self._selected.value + 1)

    @Slot(bool)
    def _show_more(self, shown: bool) -> None:
        self.more.setText(f"{'▾' if shown else '▸'} More settings")
        self._advanced.setVisible(shown)

    @Slot(str)
    def _reveal(self, name: str) -> None:
        if self._advanced.isAncestorOf(self.form.editors[name]):
            self.more.setChecked(True)
        self.ensureWidgetVisible(self.form.problems[name])
