"""A game of Monty Hall told door by door."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.engine.rules.play import Move, Outcomes
from gamesim_gui.engine.trial import Narration, Narrator
from gamesim_gui.games.monty_hall.acts import Act
from gamesim_gui.games.monty_hall.cells import OFFER, all_cells
from gamesim_gui.games.monty_hall.rules import GoOn, OpenDoors, Pick, PlaceCars
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.games.monty_hall.shortcut import OpenAllBut
from gamesim_gui.text import words

_MOST_DOORS_NAMED = 5


class DoorsScene(NamedTuple):
    """One moment of a game: the cars, the pick, the open doors and any switch. Doors count from 0."""

    cars: tuple[int, ...] = ()
    pick: int | None = None
    going_on: bool | None = None
    opened: tuple[int, ...] = ()
    switch: int | None = None
    """The door that a switcher takes, or None until a switch is made."""
    over: bool = False


def _named(doors: Sequence[int]) -> str:
    if len(doors) > _MOST_DOORS_NAMED:
        return f"{len(doors)} doors"
    return f"door{'s' if len(doors) > 1 else ''} {words.listed([door + 1 for door in doors])}"


def _prizes_revealed(doors: int, cars: int) -> str:
    if cars:
        return "a car" if cars == 1 else f"{cars} cars"
    return "a goat" if doors == 1 else "goats"


def _sentence(act: Act, before: DoorsScene, after: DoorsScene) -> str:
    match act:
        case PlaceCars():
            return f"The {'car is' if len(after.cars) == 1 else 'cars are'} behind {_named(after.cars)}"
        case GoOn():
            return "" if after.going_on else "The host opens nothing, and makes no offer"
        case OpenDoors():
            fresh = [door for door in after.opened if door not in before.opened]
            shows = _prizes_revealed(len(fresh), sum(door in after.cars for door in fresh))
            return f"The host opens {_named(fresh)} and shows {shows}"
    deed, door = (
        ("The player picks", after.pick) if isinstance(act, Pick) else ("A switcher takes", after.switch)
    )
    assert door is not None
    return f"{deed} door {door + 1}"


class MontyHallNarrator(Narrator):
    def __init__(self, settings: MontyHallSettings, numbers: range) -> None:
        self._settings = settings
        self._numbers = numbers
        self._scenes = [DoorsScene()] * len(numbers)
        self._lines: dict[int, list[int]] = {}
        self._captions = ["the doors are shut."] * len(numbers)

    def announce(self, move: Move) -> Sequence[str]:
        if isinstance(move.phase, PlaceCars):
            return [f"Game {number}" for number in self._numbers]
        return super().announce(move)

    def tell(self, move: Move) -> Sequence[str]:
        act = move.phase
        assert isinstance(act, Act)
        if isinstance(act, OpenDoors):
            self._follow_host(move)
        door_by_door = isinstance(act, OpenDoors) and act.steps == self._settings.opened <= _MOST_DOORS_NAMED
        if move.step + 1 < act.steps and not door_by_door:
            return [""] * len(move.trials)
        texts = []
        for trial, news in zip(move.trials.tolist(), self._news(act, move), strict=True):
            before = self._scenes[trial]
            self._scenes[trial] = before._replace(**news)
            text = _sentence(act, before, self._scenes[trial])
            texts.append(text)
            self._captions[trial] = f"{text[:1].lower()}{text[1:]}."
        return texts

    def _follow_host(self, move: Move) -> None:
        """Take the door that the host just opened off each game's list of doors that he could open.

        The rules give only its position in that list, so the door numbers are tracked here.
        """
        for trial, place in zip(move.trials.tolist(), move.after.opened.tolist(), strict=True):
            if move.step == 0:
                self._lines[trial] = self._others(trial)
            del self._lines[trial][place : place + 1]

    def _others(self, trial: int) -> list[int]:
        """Return every door but a game's pick."""
        return [door for door in range(self._settings.doors) if door != self._scenes[trial].pick]

    def _opened(self, act: Act, trial: int) -> tuple[int, ...]:
        line = set(self._lines[trial])
        cars = self._scenes[trial].cars
        if isinstance(act, OpenAllBut):
            return tuple(sorted(line.difference(cars) if self._settings.knowing else line))
        return tuple(door for door in self._others(trial) if door not in line)

    def _news(self, act: Act, move: Move) -> list[dict[str, Any]]:
        """Return what an act has changed in each game's scene."""
        trials = move.trials.tolist()
        match act:
            case PlaceCars():
                return [{"cars": tuple(doors)} for doors in move.after.cars.T.tolist()]
            case Pick():
                return [{"pick": door} for door in move.choices.tolist()]
            case GoOn():
                return [{"going_on": going_on} for going_on in move.after.going_on.tolist()]
            case OpenDoors():
                return [{"opened": self._opened(act, trial)} for trial in trials]
        shut = (sorted(set(self._others(trial)).difference(self._scenes[trial].opened)) for trial in trials)
        return [{"switch": doors[choice]} for doors, choice in zip(shut, move.choices.tolist(), strict=True)]

    def conclude(self, outcomes: Outcomes) -> Sequence[str]:
        cells = all_cells(self._settings.doors)
        texts = []
        for trial, index in enumerate(np.ravel(outcomes).tolist()):
            cell = cells[index]
            scene = self._scenes[trial]
            stay, switch = ("a car" if wins else "a goat" for wins in (cell.stay_wins, cell.switch_wins))
            if cell.host == OFFER:
                text = f"Staying wins {stay}; switching wins {switch}"
                self._captions[trial] = f"{text[0].lower()}{text[1:]}."
            else:
                text = f"With no offer, both keep the pick and win {stay}"
                self._captions[trial] += f" {text}."
            self._scenes[trial] = scene._replace(over=True)
            texts.append(text)
        return texts

    def narration(self, trial: int) -> Narration:
        scene = self._scenes[trial]
        caption = f"Game {self._numbers[trial]:,}: {self._captions[trial]}"
        placing = scene.cars and scene.pick is None
        return Narration(scene, caption, secret="The prizes are hidden behind the doors" if placing else "")
