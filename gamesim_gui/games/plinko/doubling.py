"""The doubling experiment drops 5 fresh disks through each slot, then 10, 20 and so on.

Its rounds are consecutive ranges of an ordinary run, so they are read from the run's checkpoints.
"""

from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Counts, Floats
from gamesim_gui.engine.model import Model, settings_of
from gamesim_gui.engine.run import Run
from gamesim_gui.games.plinko.measures import PlinkoRates
from gamesim_gui.games.plinko.settings import PlinkoSettings
from gamesim_gui.report.game import Experiment
from gamesim_gui.text.typed import MAX_TRIALS

FIRST_ROUND = 5
ROUND_ENDS = tuple(end for rounds in range(1, 40) if (end := FIRST_ROUND * (2**rounds - 1)) <= MAX_TRIALS)


class Rounds(NamedTuple):
    """The results of the doubling experiment's finished rounds.

    `big_money` (hits) and `won` have a row for each round, and a column for each of the `slots` played.
    """

    slots: list[int]
    disks: Counts
    big_money: Counts
    won: Floats


def _trials(limit: int) -> int:
    """Return the total disks that one slot gets, over all the rounds of fewer than `limit` disks."""
    return max((end for rounds, end in enumerate(ROUND_ENDS) if FIRST_ROUND << rounds < limit), default=0)


def rounds_of(rates: PlinkoRates, run: Run[Model]) -> Rounds:
    slots = [slot for slot, disks in enumerate(run.trials) if disks]
    ends = [end for end in ROUND_ENDS if end <= min((run.trials[slot] for slot in slots), default=0)]
    totals = np.zeros((len(ends) + 1, len(slots), rates.settings.bins), np.int64)
    for column, slot in enumerate(slots):
        at = dict(run.tracks[slot].history)
        for row, end in enumerate(ends, 1):
            totals[row, column] = at[end]
    counts = np.diff(totals, axis=0)
    won = counts @ (rates.prizes if len(rates.prizes) else np.zeros(rates.settings.bins))
    return Rounds(slots, np.diff([0, *ends]), counts[:, :, rates.big_bins].sum(axis=2), won)


def _json(run: Run[Model]) -> dict[str, Any]:
    rates = PlinkoRates(settings_of(run.game, PlinkoSettings))
    rounds = rounds_of(rates, run)
    names = [rates.slots[slot] for slot in rounds.slots]
    return {
        "rounds": [
            {
                "disks": disks,
                "big_money": dict(zip(names, hits, strict=True)),
                "won": {
                    name: int(sum_) if sum_.is_integer() else sum_
                    for name, sum_ in zip(names, won, strict=True)
                },
            }
            for disks, hits, won in zip(
                rounds.disks.tolist(), rounds.big_money.tolist(), rounds.won.tolist(), strict=True
            )
        ]
    }


EXPERIMENT = Experiment(
    "doubling",
    "Drop 5 fresh disks through each slot, then 10, 20 and so on, while the number is below a maximum.",
    default_limit=2**20,
    least_limit=FIRST_ROUND + 1,
    trials=_trials,
    json=_json,
)
