"""Programs that get jai-alai wrong usually play by one of these rules."""

from collections.abc import Mapping

import numpy as np

from gamesim_gui.engine.model import settings_of
from gamesim_gui.engine.rules.phases import Exits, Which
from gamesim_gui.games.jai_alai.court import leader, without
from gamesim_gui.games.jai_alai.rules import Judge, Placing, jai_alai_rules
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.games.jai_alai.traces.mistakes import TIES_TO_THE_LOWEST, mistaken_rules
from gamesim_gui.report.grading import Mistake, played_by
from gamesim_gui.report.wording import WordedModel


class _TiesToTheLowest(Judge):
    def give_next_place(self, game: Placing, placed: int, which: Which) -> Exits:
        best = np.where(self.court.level_with(game.line, leader(game.line)), game.line, 255).min(axis=0)
        return self.settle(self.place(game, best, without(game.line, best)), placed + 1, which)


def usual_mistakes(game: WordedModel) -> Mapping[str, Mistake]:
    settings = settings_of(game, JaiAlaiSettings)
    found = {name: Mistake(type(game)(rules)) for name, rules in mistaken_rules(settings, furthest=1).items()}
    lowest = jai_alai_rules(settings, _TiesToTheLowest(settings))
    return found | {TIES_TO_THE_LOWEST: Mistake(played_by(game, [lowest]))}
