"""The Why page draws the counts as a tree, from the car to the result."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gamesim_gui.analysis.rates import Rates
from gamesim_gui.engine.arrays import Mask
from gamesim_gui.games.monty_hall.branches import BranchRates
from gamesim_gui.games.monty_hall.rates import MontyHallRates
from gamesim_gui.report.charts import Node, Tree
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.page import Page, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import rate_table

_PAGE = "tree"
_BRANCHES = Choice(
    _PAGE,
    "branches",
    "Branches",
    str,
    "brief",
    options={"brief": "Car or goat", "full": "Every door"},
)
_COLOURS = {"stay wins": 0, "switch wins": 1}
_WITHOUT_AN_OFFER = {"both win": "no choice: a car", "both lose": "no choice: a goat"}


def tree_page(rates: MontyHallRates, brief: BranchRates, full: BranchRates) -> Page:
    content = partial(_content, rates, brief, full)
    if not rates.offers:
        return Page(_PAGE, "Why", content)
    return Page(_PAGE, "Why", content, (_BRANCHES,), views=_BRANCHES)


def _roots(branches: BranchRates, possible: Mask) -> Sequence[Node]:
    """Return the first nodes of a tree that has only the branches which are `possible`."""
    children: dict[tuple[str, ...], list[Node]] = {(): []}
    for index in np.flatnonzero(possible).tolist():
        path = branches.branches[index]
        children[path] = []
        label = path[-1]
        if path[-2:-1] in (("no offer",), ("shows a car",)):
            label = _WITHOUT_AN_OFFER.get(label, label)
        children[path[:-1]].append(Node(label, index, _COLOURS.get(path[-1]), children[path]))
    return children[()]


def _content(rates: MontyHallRates, brief: BranchRates, full: BranchRates, results: Results) -> PageContent:
    branches = full if rates.offers and results.value(_BRANCHES) == "full" else brief
    estimates = results.read(Rates([*branches.rates, *rates.only_winner]))
    count = len(branches.rates)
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
        roots=_roots(branches, possible),
        totals=[Node(f"In all, {result}", count + at, at) for result, at in _COLOURS.items()],
        estimates=estimates,
    )
    leaves = [at for at in np.flatnonzero(possible).tolist() if len(branches.branches[at]) == len(titles)]
    return PageContent(chart, rate_table("Game", estimates, leaves))
