"""A game of Monty Hall, told door by door."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.engine import words
from gamesim_gui.engine.play import Move, Outcomes
from gamesim_gui.engine.trial import Narrator, Picture
from gamesim_gui.games.monty_hall.cells import OFFER, all_cells
from gamesim_gui.games.monty_hall.door_sets import as_tuples
from gamesim_gui.games.monty_hall.rules import Act, GoOn, OpenDoors, Pick, PlaceCars
from gamesim_gui.games.monty_hall.settings import MontyHallSettings

_MOST_DOORS_NAMED = 5


class StageScene(NamedTuple):
    """Doors count from 0."""

    cars: tuple[int, ...] = ()
    pick: int | None = None
    going_on: bool | None = None
    opened: tuple[int, ...] = ()
    switch: int | None = None
    """Where a switcher went."""
    over: bool = False


def _named(doors: Sequence[int]) -> str:
    if len(doors) > _MOST_DOORS_NAMED:
        return f"{len(doors)} doors"
    return f"door{'s' if len(doors) > 1 else ''} {words.listed([door + 1 for door in doors])}"


def _shown(doors: int, cars: int) -> str:
    if cars:
        return "a car" if cars == 1 else f"{cars} cars"
    return "a goat" if doors == 1 else "goats"


class MontyHallNarrator(Narrator):
    def __init__(self, settings: MontyHallSettings, numbers: range) -> None:
        self._settings = settings
        self._numbers = numbers
        self._scenes = [StageScene()] * len(numbers)
        self._captions = ["the doors are shut."] * len(numbers)

    def announce(self, move: Move) -> Sequence[str]:
        if isinstance(move.phase, PlaceCars):
            return [f"Game {number}" for number in self._numbers]
        return super().announce(move)

    def tell(self, move: Move) -> Sequence[str]:
        act, stage = move.phase, move.after
        assert isinstance(act, Act)
        door_by_door = isinstance(act, OpenDoors) and not act.leaves_shut and act.steps <= _MOST_DOORS_NAMED
        if move.step + 1 < act.steps and not door_by_door:
            return [""] * len(move.trials)
        if isinstance(act, GoOn):
            facts: Sequence[object] = stage.going_on.tolist()
        else:
            field = {PlaceCars: stage.cars, Pick: stage.pick, OpenDoors: stage.opened}.get(
                type(act), stage.second_pick
            )
            facts = as_tuples(field)
        return [self._note(trial, act, fact) for trial, fact in zip(move.trials.tolist(), facts, strict=True)]

    def _note(self, trial: int, act: Act, fact: object) -> str:
        scene = self._scenes[trial]
        if not isinstance(fact, tuple):
            scene = scene._replace(going_on=bool(fact))
            text = caption = "" if fact else "The host opens nothing, and makes no offer"
        elif isinstance(act, PlaceCars):
            scene, cars = scene._replace(cars=fact), "The car is" if len(fact) == 1 else "The cars are"
            text, caption = f"{cars} behind {_named(fact)}", f"{cars} hidden"
        elif isinstance(act, Pick):
            scene = scene._replace(pick=fact[0])
            text = caption = f"The player picks {_named(fact)}"
        elif isinstance(act, OpenDoors):
            fresh = [door for door in fact if door not in scene.opened]
            shows = _shown(len(fresh), sum(door in scene.cars for door in fresh))
            scene = scene._replace(opened=fact)
            text = caption = f"The host opens {_named(fresh)} and shows {shows}"
        else:
            scene = scene._replace(switch=fact[0])
            text = caption = f"A switcher takes {_named(fact)}"
        self._scenes[trial] = scene
        self._captions[trial] = f"{caption[:1].lower()}{caption[1:]}."
        return text

    def conclude(self, outcomes: Outcomes) -> Sequence[str]:
        cells, texts = all_cells(self._settings.doors), []
        for trial, index in enumerate(np.ravel(outcomes).tolist()):
            cell, scene = cells[index], self._scenes[trial]
            stay, switch = ("a car" if wins else "a goat" for wins in (cell.stay_wins, cell.switch_wins))
            text = (
                f"Staying wins {stay}; switching wins {switch}"
                if cell.host == OFFER
                else f"With no offer, both keep the pick and win {stay}"
            )
            self._scenes[trial] = scene._replace(over=True)
            before = "" if cell.host == OFFER else f"{self._captions[trial]} "
            self._captions[trial] = f"{before}{text}." if before else f"{text[0].lower()}{text[1:]}."
            texts.append(text)
        return texts

    def picture(self, trial: int) -> Picture:
        return Picture(self._scenes[trial], f"Game {self._numbers[trial]:,}: {self._captions[trial]}")
