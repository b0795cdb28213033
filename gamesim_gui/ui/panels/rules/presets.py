"""The box of presets, which reads Custom when the settings match none."""

from PySide6.QtCore import Qt, Slot

from gamesim_gui.engine.presets import presets
from gamesim_gui.engine.settings import preset_title
from gamesim_gui.ui.kit.widgets import ComboBox, narrow
from gamesim_gui.ui.tab_model import TabModel


class PresetBox(ComboBox):
    def __init__(self, model: TabModel) -> None:
        super().__init__()
        narrow(self)
        self._model = model
        game = model.session.game
        self._presets = [game.settings_type.read(preset.values) for preset in presets(game.name).values()]
        self.setPlaceholderText("Custom")
        self.setAccessibleName("Preset")
        self.addItems([preset.title for preset in presets(game.name).values()])
        for index, settings in enumerate(self._presets):
            self.setItemData(index, settings.describe(), Qt.ItemDataRole.ToolTipRole)
        self.activated.connect(self._use)
        for changed in (model.session.replaced, model.session.revalued):
            changed.connect(self._catch_up)
        self._catch_up()

    @property
    def _matching(self) -> int:
        """The place of the preset that the settings match, or -1."""
        game = self._model.session.game
        return self.findText(preset_title(game.name, game.settings))

    @Slot(int)
    def _use(self, index: int) -> None:
        self._model.commands.use_rules(self._presets[index], is_a_preset=True, keep_copy=self._matching < 0)

    @Slot()
    def _catch_up(self) -> None:
        self.setCurrentIndex(self._matching)
