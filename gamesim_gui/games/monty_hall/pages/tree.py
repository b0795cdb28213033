"""Why it comes out so: a tree of the counts, from the car to the result."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Mask
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, NO_OFFER, Cell, all_cells
from gamesim_gui.games.monty_hall.rates import MontyHallRates
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.charts import Node, Tree
from gamesim_gui.report.page import Choice, PageContent, Results
from gamesim_gui.report.tables import rate_table

_RESULTS = {(1, 0): "stay wins", (0, 1): "switch wins", (1, 1): "both win", (0, 0): "both lose"}
_COLOURS = {"stay wins": 0, "switch wins": 1}


class Level(NamedTuple):
    title: str
    branch: Callable[[Cell], str]


BRANCHES = Choice(
    "branches", "Branches", {"brief": "Car or goat", "full": "Every door"}, "brief", as_buttons=True
)
_HOLDING = Level("Your pick", lambda cell: "picks a car" if cell.stay_wins else "picks a goat")
_RESULT = Level("Result", lambda cell: _RESULTS[cell.stay_wins, cell.switch_wins])


def _host(offer: Callable[[Cell], str]) -> Level:
    return Level(
        "The host",
        lambda cell: {NO_OFFER: "no offer", CAR_SHOWN: "shows a car"}.get(cell.host) or offer(cell),
    )


def brief_levels(settings: MontyHallSettings) -> list[Level]:
    """Two branches: you picked a car, or a goat. The host has a level only if he may make no offer."""
    return [_HOLDING, *([] if settings.always_offers else [_host(lambda _: "offers")]), _RESULT]


def levels(settings: MontyHallSettings) -> list[Level]:
    """All that the tally tells apart."""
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
    """A rate for every branch that a cell lies on, named by its path."""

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

    def nodes(self, possible: Mask) -> Sequence[Node]:
        children: dict[tuple[str, ...], list[Node]] = {(): []}
        for index in np.flatnonzero(possible).tolist():
            path = self.branches[index]
            children[path] = []
            unoffered = path[-2:-1] in (("no offer",), ("shows a car",))
            label = (
                path[-1].replace("both win", "no choice: a car").replace("both lose", "no choice: a goat")
                if unoffered
                else path[-1]
            )
            children[path[:-1]].append(Node(label, index, _COLOURS.get(path[-1]), children[path]))
        return children[()]


def tree_page(rates: MontyHallRates, brief: BranchRates, full: BranchRates, results: Results) -> PageContent:
    branches = full if rates.offers and results.chosen(BRANCHES) == "full" else brief
    estimates, count = results.read(Rates([*branches.rates, *rates.only_winner])), len(branches.rates)
    possible = ((estimates.hits > 0) | (estimates.exact > 0))[:count]
    if not possible.any():
        return PageContent(None, note="Run some games, to see every way that one can go.")
    titles = [level.title for level in branches.levels]
    chart = Tree(
        title="Every way that a game can go",
        subtitle=(
            "Each box is as tall as its share of the"
            f" games{'' if results.odds is None else ', and ends with its exact chance'}."
        ),
        levels=titles,
        roots=branches.nodes(possible),
        totals=[Node(f"In all, {result}", count + at, at) for result, at in _COLOURS.items()],
        estimates=estimates,
    )
    leaves = [at for at in np.flatnonzero(possible).tolist() if len(branches.branches[at]) == len(titles)]
    return PageContent(chart, rate_table("Game", estimates, leaves))
