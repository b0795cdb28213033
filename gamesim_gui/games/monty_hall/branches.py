"""Monty Hall's probability tree, whose levels run from the car's door to the result."""

from collections.abc import Callable
from typing import NamedTuple

from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, NO_OFFER, DoorsOutcome, all_cells
from gamesim_gui.games.monty_hall.settings import MontyHallSettings

_RESULTS = {(1, 0): "stay wins", (0, 1): "switch wins", (1, 1): "both win", (0, 0): "both lose"}


class Level(NamedTuple):
    """A level of the tree: a title, and a function that names the branch which an outcome takes there."""

    title: str
    branch: Callable[[DoorsOutcome], str]


_HOLDING = Level("Your pick", lambda cell: "picks a car" if cell.stay_wins else "picks a goat")
_RESULT = Level("Result", lambda cell: _RESULTS[cell.stay_wins, cell.switch_wins])


def _host(offer: Callable[[DoorsOutcome], str]) -> Level:
    return Level(
        "The host",
        lambda cell: {NO_OFFER: "no offer", CAR_SHOWN: "shows a car"}.get(cell.host) or offer(cell),
    )


def brief_levels(settings: MontyHallSettings) -> list[Level]:
    """Return the levels of a tree that asks only whether the pick hid a car, and if there was an offer."""
    if settings.always_offers:
        return [_HOLDING, _RESULT]
    return [_HOLDING, _host(lambda _: "offers"), _RESULT]


def full_levels(settings: MontyHallSettings) -> list[Level]:
    """Return the levels of a tree that has a leaf for each cell of the tally."""
    if settings.doors > 3:
        return [_HOLDING, _host(lambda _: "shows goats"), _RESULT]
    odd = "car" if settings.cars == 1 else "goat"
    return [
        Level(odd.capitalize(), lambda cell: f"{odd} at {cell.odd_door + 1}"),
        Level("Your pick", lambda cell: f"picks {cell.pick + 1}"),
        _host(lambda cell: f"opens {cell.opened + 1}"),
        _RESULT,
    ]


class BranchRates:
    """A rate for each branch of the probability tree: the share of games that reach it.

    Each rate is named by its path, as in `picks a goat, switch wins`.
    """

    def __init__(self, settings: MontyHallSettings, levels: list[Level]) -> None:
        self.levels = levels
        self.paths = [
            tuple(level.branch(cell) for level in self.levels) for cell in all_cells(settings.doors)
        ]
        cells: dict[tuple[str, ...], list[int]] = {}
        for index, path in enumerate(self.paths):
            for depth in range(1, len(path) + 1):
                cells.setdefault(path[:depth], []).append(index)
        self.branches = list(cells)
        self.rates = Rates(
            Rate(", ".join(path), ", ".join(path).capitalize(), on) for path, on in cells.items()
        )
