"""Many simulated bettors, who each place the same slip of bets for a season of games.

Each bettor's season is the next stretch of games from the run's seed.
"""

from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.engine.arrays import Array, Counts, Floats, Mask
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.outcomes import outcomes_of

SEASONS = 1000
MOST_GAMES = 20_000
_POINTS_ON_A_PATH = 60


class Seasons(NamedTuple):
    games: Array
    """The numbers of games after which the bankrolls are noted."""
    bankrolls: Floats
    """Each bettor's money, with a row for each bettor and a column for each of `games`."""
    ruined: Mask
    played: Counts
    """How many games each bettor played, before the season ended or the money ran out."""


def play_seasons(
    game: Model, seed: int, net: Floats, cost: float, bankroll: float, games: int, options: StudyOptions
) -> Seasons:
    """Play a season of so many games for each bettor, and follow the bankrolls.

    `net` is what each trifecta adds to the bankroll. A bettor who cannot pay for the slip stops for good.
    """
    moments = np.unique(np.linspace(0, games, _POINTS_ON_A_PATH + 1).astype(np.intp))
    bankrolls = []
    played = []
    waiting = np.zeros(0, np.uint16)
    for outcomes in outcomes_of(game, seed, 0, range(SEASONS * games), options.stop):
        waiting = np.concatenate([waiting, outcomes[:, 0]])
        seasons, waiting = np.split(waiting, [len(waiting) // games * games])
        paths = bankroll + np.pad(net[seasons].reshape(-1, games), [(0, 0), (1, 0)]).cumsum(axis=1)
        broke = paths < cost - 1e-9
        played.append(np.where(broke.any(axis=1), broke.argmax(axis=1), games))
        bankrolls.append(np.take_along_axis(paths, np.minimum(moments, played[-1][:, None]), axis=1))
        options.progress(sum(map(len, played)) / SEASONS)
    noted = np.concatenate(bankrolls)
    return Seasons(moments, noted, noted[:, -1] < cost - 1e-9, np.concatenate(played))
