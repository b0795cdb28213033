"""The box of presets. It reads Custom when the settings match none."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QComboBox

from gamesim_gui.engine.presets import presets
from gamesim_gui.ui.kit.widgets import narrow
from gamesim_gui.ui.model.tab_model import TabModel


class PresetBox(QComboBox):
    def __init__(self, model: TabModel) -> None:
        super().__init__()
        narrow(self)
        self._model, game = model, model.session.game
        self._presets = [game.settings_type.read(preset.values) for preset in presets(game.name).values()]
        self.setPlaceholderText("Custom")
        self.setAccessibleName("Preset")
        self.addItems([preset.title for preset in presets(game.name).values()])
        self.activated.connect(self._use)
        for changed in (model.session.replaced, model.session.revalued):
            changed.connect(self._catch_up)
        self._catch_up()

    @Slot(int)
    def _use(self, index: int) -> None:
        self._model.use_preset(self._presets[index], self._model.session.game.settings not in self._presets)

    @Slot()
    def _catch_up(self) -> None:
        settings = self._model.session.game.settings
        self.setCurrentIndex(self._presets.index(settings) if settings in self._presets else -1)
