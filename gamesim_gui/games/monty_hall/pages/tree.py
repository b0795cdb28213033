"""The Why page draws the counts as a tree, from the car to the result."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gamesim_gui.analysis.rates import Estimates, Rate, Rates
from gamesim_gui.engine.arrays import Mask
from gamesim_gui.games.monty_hall.branches import BranchRates
from gamesim_gui.games.monty_hall.cells import OFFER
from gamesim_gui.games.monty_hall.measures import MontyHallRates
from gamesim_gui.report.charts import Hue, Node, Tree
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
_COLOURS = {"stay wins": Hue.ONE_RIVAL, "switch wins": Hue.OTHER_RIVAL}
_WITHOUT_AN_OFFER = {"both win": "no offer: you keep a car", "both lose": "no offer: you keep a goat"}
_QUESTION = "Why does it come out that way?"


def tree_page(rates: MontyHallRates, always_offers: bool, brief: BranchRates, full: BranchRates) -> Page:
    content = partial(_content, rates, always_offers, brief, full)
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


def _content(
    rates: MontyHallRates, always_offers: bool, brief: BranchRates, full: BranchRates, results: Results
) -> PageContent:
    branches = full if rates.offers and results.value(_BRANCHES) == "full" else brief
    estimates = results.read(Rates([*branches.rates, *rates.overall]))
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
        totals=[
            Node(f"In all, {result}", at, hue) for at, (result, hue) in enumerate(_COLOURS.items(), count)
        ],
        estimates=estimates,
    )
    leaves = [at for at in np.flatnonzero(possible).tolist() if len(branches.branches[at]) == len(titles)]
    table = rate_table("Game", estimates, leaves)
    return PageContent(chart, table, headline=_headline(rates, always_offers, results), question=_QUESTION)


def _headline(rates: MontyHallRates, always_offers: bool, results: Results) -> Headline:
    """Say how often an offer came after a goat was picked, and how switching did after a goat and a car."""
    offered = rates.where(lambda cell: cell.host == OFFER)
    goat = [at for at in offered if not rates.cells[at].stay_wins]
    car = [at for at in offered if rates.cells[at].stay_wins]
    switched = set(rates.overall[1].hits)
    picked_goat = results.read(Rates([Rate("", "", goat, offered)]))
    switching = results.read(
        Rates(Rate("", "", sorted(switched & set(given)), given) for given in (goat, car))
    )

    after_goat, after_car = (_of_those(switching, at) for at in range(2))
    games = "games" if always_offers else "the games with an offer"
    exact = ""
    if not np.isnan(chance := picked_goat.exact[0]):
        exact = f"In theory you pick a goat in {words.fraction_or_percent(chance)} of {games}."
    if not picked_goat.of[0]:
        return Headline("The host has made no offer yet." if results.run.total else "", exact=exact)
    if not picked_goat.hits[0]:
        return Headline(f"You picked a car in all {games}, and switching won {after_car}.", exact=exact)
    return Headline(
        f"You picked a goat in {picked_goat.text(0)} of {games}, and switching won {after_goat}.",
        f"In the others you picked a car, and switching won {after_car}." if switching.of[1] else "",
        exact,
    )


def _of_those(estimates: Estimates, at: int) -> str:
    if estimates.hits[at] == estimates.of[at]:
        return "all of those"
    return f"{estimates.text(at)} of those" if estimates.hits[at] else "none of those"
