"""The list of Plinko's own pages, and its headline."""

from functools import partial

from gamesim_gui.engine.model import Model
from gamesim_gui.games.plinko.measures import PlinkoRates
from gamesim_gui.games.plinko.pages import bins, contestant, doubling, slots
from gamesim_gui.report.page import Page
from gamesim_gui.report.page_set import Report
from gamesim_gui.report.shared_choices import stream_choice


def report_of(game: Model, rates: PlinkoRates) -> Report:
    slot = stream_choice(game)
    has_slots = rates.settings.walls
    has_prizes = bool(rates.settings.bin_prizes)
    can_compare = has_slots and has_prizes
    pages = [
        bins.bins_page(rates, slot),
        Page("heat-map", "Grid", partial(bins.heat_map_content, rates), topic="Bins", applies=has_slots),
        Page("slots", "Mean prize", partial(slots.slots_content, rates), topic="Slots", applies=can_compare),
        Page(
            "big-money",
            "Big money",
            partial(slots.big_money_content, rates),
            topic="Slots",
            applies=can_compare,
        ),
        contestant.contestant_page(rates, slot),
        doubling.doubling_page(rates, slot),
    ]
    return Report(
        pages,
        headline=partial(slots.headline if has_prizes else bins.headline, rates),
        opening_page=lambda trials: "slots" if can_compare and min(trials) > 0 else "bins",
        printed_pages=["bins", "slots"] if can_compare else ["bins"],
        swept_setting="right",
    )
