"""The Why page draws the counts as a tree, from the car to the result."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Mask
from gamesim_gui.games.monty_hall.branches import BranchRates
from gamesim_gui.games.monty_hall.rates import MontyHallRates
from gamesim_gui.report.charts import Node, Tree
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.page import Headline, Page, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import rate_table
from gamesim_gui.text import words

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
_WITHOUT_AN_OFFER = {"both win": "no offer: you keep a car", "both lose": "no offer: you keep a goat"}
_QUESTION = "Why does it come out that way?"


def tree_page(rates: MontyHallRates, brief: BranchRates, full: BranchRates) -> Page:
    content = partial(_content, rates, brief, full)
    if not rates.offers:
        return Page(_PAGE, "Why", content)
    return Page(_PAGE, "Why", content, (_BRANCHES,), views=_BRANCHES)


def _roots(branches: BranchRates, possible: Mask) -> Sequence[Node]:
    """Build the tree's nodes for the branches that are `possible`, and return those of the first level."""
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
        return PageContent(None, note="Run some games, to see every way that one can go.", question=_QUESTION)
    titles = [level.title for level in branches.levels]
    chart = Tree(
        title="Every way that a game can go",
        subtitle=(
            "Each branch shows the share of games that took it from there."
            if results.odds is None
            else "Each branch shows the chance of taking it from there."
        ),
        levels=titles,
        roots=_roots(branches, possible),
        totals=[Node(f"In all, {result}", count + at, at) for result, at in _COLOURS.items()],
        estimates=estimates,
    )
    leaves = [at for at in np.flatnonzero(possible).tolist() if len(branches.branches[at]) == len(titles)]
    table = rate_table("Game", estimates, leaves)
    return PageContent(chart, table, headline=_headline(rates, results), question=_QUESTION)


def _headline(rates: MontyHallRates, results: Results) -> Headline:
    """Say how often the first pick hid a goat, and how switching did after a goat and after a car."""
    goat = rates.where(lambda cell: not cell.stay_wins)
    car = rates.where(lambda cell: bool(cell.stay_wins))
    switched = set(rates.overall[1].hits)
    parts = [
        Rate("", "", goat),
        *(Rate("", "", sorted(switched & set(given)), given) for given in (goat, car)),
    ]
    found = results.read(Rates(parts))

    def of_them(at: int) -> str:
        if found.hits[at] == found.of[at]:
            return "all of those"
        return f"{found.percent(at)} of those" if found.hits[at] else "none of those"

    answer = ""
    if found.of[1]:
        answer = f"You picked a goat in {found.percent(0)} of games, and switching won {of_them(1)}."
    elif found.of[0]:
        answer = "You have yet to pick a goat."
    detail = f"In the others you picked a car, and switching won {of_them(2)}." if found.of[1:].all() else ""
    exact = ""
    if results.odds is not None:
        exact = f"In theory you pick a goat in {words.fraction_or_percent(found.exact[0])} of games."
    return Headline(answer, detail, exact)
