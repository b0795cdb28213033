"""What the acts of Monty Hall share: the stage, the hand-over from one to the next, and the scoring."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask, take
from gamesim_gui.engine.rules.phases import ALL, Ending, Exits, Handover, Phase
from gamesim_gui.games.monty_hall.cells import OFFER, Cell, index_of
from gamesim_gui.games.monty_hall.door_sets import Doors, all_but, every_door, number_among_three, overlap
from gamesim_gui.games.monty_hall.settings import MontyHallSettings


class Stage(NamedTuple):
    cars: Doors
    pick: Doors
    opened: Doors
    second_pick: Doors
    """Where a switcher ends up. It stays the first pick until he switches."""
    going_on: Mask


class Act(Phase[Stage]):
    """One act of the game, of a fixed number of steps."""

    def __init__(self, settings: MontyHallSettings, then: Act | None) -> None:
        self.settings = settings
        self.then = then
        self.order = then.order - 1 if then else 0
        self.every = every_door(settings.doors)

    @property
    def steps(self) -> int:
        return 1

    def over(self, state: Stage, step: int) -> bool:
        return step == self.steps

    def close(self, state: Stage, steps: Array) -> Exits:
        yield Handover(ALL, self.then, state) if self.then else Ending(ALL, self.score(state, OFFER))

    def stop_some(self, state: Stage, stopped: Mask, host: int) -> Exits:
        """With no offer, both strategies keep the first pick."""
        assert self.then
        if not stopped.any():
            yield Handover(ALL, self.then, state)
            return
        ended, going = np.flatnonzero(stopped), np.flatnonzero(~stopped)
        yield Ending(ended, self.score(take(state, ended), host))
        if len(going):
            yield Handover(going, self.then, take(state, going))

    def score(self, state: Stage, host: int) -> tuple[Array]:
        odd_door = state.cars if self.settings.cars == 1 else all_but(self.every, state.cars)
        odd, pick, opened = map(number_among_three, (odd_door, state.pick, state.opened))
        stay_wins, switch_wins = overlap(state.cars, state.pick), overlap(state.cars, state.second_pick)
        cell = Cell(odd, pick, opened, host, stay_wins, switch_wins)
        return (index_of(cell, self.settings.doors),)
