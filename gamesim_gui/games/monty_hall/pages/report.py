"""The list of Monty Hall's own pages, and its headline."""

from functools import partial

from gamesim_gui.games.monty_hall.branches import BranchRates
from gamesim_gui.games.monty_hall.measures import MontyHallRates
from gamesim_gui.games.monty_hall.pages import mystery, strategies, tree, trickster
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.page import Page
from gamesim_gui.report.page_set import Report


def report_of(
    settings: MontyHallSettings, rates: MontyHallRates, brief_tree: BranchRates, full_tree: BranchRates
) -> Report:
    offers = partial(strategies.offers_content, rates, settings)
    pages = [
        Page("strategies", "Result", partial(strategies.strategies_content, rates, settings)),
        tree.tree_page(rates, settings.always_offers, brief_tree, full_tree),
        Page("offers", "By pick and door", offers, topic="Why", applies=bool(rates.offers)),
        mystery.mystery_page(settings),
        trickster.trickster_page(rates, settings),
    ]
    return Report(
        pages, headline=partial(strategies.headline, rates, settings.always_offers), swept_setting="doors"
    )
