"""Programs that get Plinko wrong usually build one of these boards."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.model import settings_of
from gamesim_gui.games.plinko.moves import bounced_inward, left_or_right
from gamesim_gui.games.plinko.rules import Disk, Fall
from gamesim_gui.games.plinko.settings import PlinkoSettings
from gamesim_gui.report.grading import Mistake, played_by
from gamesim_gui.report.wording import WordedModel


class _FlatWalls(Fall):
    def advance(self, state: Disk, step: int, choices: Array) -> Disk:
        return Disk(np.clip(state.x + left_or_right(choices), 0, self.right_end))

    def bin_below(self, state: Disk) -> Array:
        return np.asarray(np.minimum(state.x, self.right_end - self.moves % 2) // 2)


class _WholeBinSteps(Fall):
    def advance(self, state: Disk, step: int, choices: Array) -> Disk:
        return Disk(bounced_inward(state.x + 2 * left_or_right(choices), self.right_end))


_MISTAKEN_FALLS: Mapping[str, type[Fall]] = {
    "the walls stop a disk, and do not bounce it": _FlatWalls,
    "each move is a whole bin, and not half of one": _WholeBinSteps,
}


def usual_mistakes(game: WordedModel) -> Mapping[str, Mistake]:
    settings = settings_of(game, PlinkoSettings)
    found = {}
    for name, rows in (("a row too many", settings.rows + 1), ("a row too few", settings.rows - 1)):
        if rows >= 1:
            found[name] = Mistake(type(game)(settings.model_copy(update={"rows": rows, "prizes": ()})))
    if settings.walls:
        for name, fall in _MISTAKEN_FALLS.items():
            rules = [replace(each, phase=fall(settings)) for each in game.rules]
            found[name] = Mistake(played_by(game, rules))
    true_percent = round(100 * settings.right)
    for percent in set(range(20, 81)) - {true_percent}:
        board = type(game)(settings.model_copy(update={"right": percent / 100}))
        name = f"a biased bounce, which goes right about {percent}% of the time"
        found[name] = Mistake(board, is_usual=percent == true_percent + 5)
    return found
