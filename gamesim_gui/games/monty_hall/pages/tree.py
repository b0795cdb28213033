"""Why it comes out so: a tree of the counts, from the car to the result."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Mask
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, NO_OFFER, Cell, all_cells
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.charts import Node, Tree
from gamesim_gui.report.page import PageContent, Results
from gamesim_gui.report.tables import rate_table

_RESULTS = {(1, 0): "stay wins", (0, 1): "switch wins", (1, 1): "both win", (0, 0): "both lose"}
_COLOURS = {"stay wins": 0, "switch wins": 1}


class Level(NamedTuple):
    title: str
    branch: Callable[[Cell], str]


def levels(settings: MontyHallSettings) -> list[Level]:
    named = settings.doors == 3

    def host(cell: Cell) -> str:
        if cell.host == NO_OFFER:
            return "no offer"
        if cell.host == CAR_SHOWN:
            return "shows a car"
        return f"opens {cell.opened + 1}" if named else "shows goats"

    odd = "car" if settings.cars == 1 else "goat"
    by_door = [
        Level(odd.capitalize(), lambda cell: f"{odd} at {cell.odd_door + 1}"),
        Level("Pick", lambda cell: f"picks {cell.pick + 1}"),
    ]
    return [
        *(
            by_door
            if named
            else [Level("Pick", lambda cell: "picks a car" if cell.stay_wins else "picks a goat")]
        ),
        Level("Host", host),
        Level("Result", lambda cell: _RESULTS[cell.stay_wins, cell.switch_wins]),
    ]


class BranchRates:
    """A rate for every branch that a cell lies on, named by its path."""

    def __init__(self, settings: MontyHallSettings) -> None:
        self.levels = levels(settings)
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
            children[path[:-1]].append(Node(path[-1], index, _COLOURS.get(path[-1]), children[path]))
        return children[()]


def tree_page(branches: BranchRates, results: Results) -> PageContent:
    estimates = results.read(branches.rates)
    possible = (estimates.hits > 0) | (estimates.exact > 0)
    exact = "" if results.odds is None else ", and then its exact chance"
    titles = [level.title for level in branches.levels]
    chart = Tree(
        title="Every way that a game can go",
        x_title=f"Each branch has its count{exact}",
        levels=titles,
        roots=branches.nodes(possible),
        estimates=estimates,
    )
    leaves = [
        index for index in np.flatnonzero(possible).tolist() if len(branches.branches[index]) == len(titles)
    ]
    return PageContent(chart, rate_table("Game", estimates, leaves))
