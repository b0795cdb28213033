"""The list of jai-alai's own pages, and its headline."""

from functools import partial

from gamesim_gui.games.jai_alai.measures import JaiAlaiRates
from gamesim_gui.games.jai_alai.pages import bets, fairest, finishes, season, slip, teams, trifectas
from gamesim_gui.games.jai_alai.prices import Slip
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.report.page import Page, Shows
from gamesim_gui.report.page_set import Report


def report_of(settings: JaiAlaiSettings, rates: JaiAlaiRates, bets_made: Slip) -> Report:
    pages = [
        finishes.finishes_page(rates, settings),
        Page("length", "Length", partial(finishes.length_content, rates), topic="Result"),
        Page(
            "teams",
            "Teams",
            partial(teams.teams_content, rates, settings),
            topic="Result",
            shows=Shows.OWN,
        ),
        trifectas.trifectas_page(rates),
        trifectas.heat_map_page(rates),
        bets.bets_page(rates, settings),
        slip.slip_page(settings, bets_made),
        season.season_page(settings, bets_made),
        fairest.fairest_page(settings),
    ]
    entered = {"bets": settings.payoffs, "slip": settings.slip}
    return Report(
        pages,
        headline=partial(finishes.headline, rates, skilled=settings.skills_differ),
        printed_pages=["finishes", *filter(entered.get, entered)],
        listing=partial(trifectas.listing, rates),
        swept_setting="double_from",
    )
