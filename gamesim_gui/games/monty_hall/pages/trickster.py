"""The page on the best reply to a host who chooses when to offer."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.settings import preset_title
from gamesim_gui.games.monty_hall.exact import best_with_weights, counted_odds
from gamesim_gui.games.monty_hall.measures import MontyHallRates
from gamesim_gui.games.monty_hall.mystery import can_be_played
from gamesim_gui.games.monty_hall.pages.mystery import GAMES_SEEN, TOPIC, clues_content, habits_of
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.charts import Hue, Line, Lines
from gamesim_gui.report.page import Headline, Page, PageContent, Shows, why_no_odds
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, percent_column
from gamesim_gui.text import words

_PAGE = "trickster"
_GAMES_SEEN = replace(GAMES_SEEN, page=_PAGE)
_QUESTION = "If you know the host's rules, what is your best reply?"
_ROUNDING = 1e-12


def trickster_page(rates: MontyHallRates, settings: MontyHallSettings) -> Page:
    content = partial(_content, rates, settings)
    return Page(_PAGE, "Best reply", content, (_GAMES_SEEN,), topic=TOPIC, shows=Shows.OWN)


def _best_reply(rates: MontyHallRates, settings: MontyHallSettings, odds: Floats) -> tuple[str, float]:
    """Return the best play in words, given the pick and the doors opened, and the share that it wins."""
    stay, switch = rates.overall.exact(odds).tolist()
    if rates.offers:
        staying, switching = np.reshape(
            [odds[0, list(rate.hits)].sum() for rate in rates.by_offer], (-1, 2)
        ).T
        best = stay + float(np.maximum(switching - staying, 0).sum())
        mixed = _exceptions(rates.offers, staying, switching)
    else:
        best = best_with_weights(settings) if settings.car_weights else max(stay, switch)
        mixed = "to end on whichever shut door is likeliest, given the weights and what he has done"
    if best > max(stay, switch) + _ROUNDING:
        return mixed, best
    if math.isclose(stay, switch):
        return "to stay or to switch: they are equal", best
    return "to switch" if switch > stay else "to stay", best


def _exceptions(offers: list[tuple[int, int]], staying: Floats, switching: Floats) -> str:
    """Describe the play that switches except after the offers at which staying wins more."""
    cases = []
    for pick in range(3):
        possible = [at for at, offer in enumerate(offers) if offer[0] == pick and staying[at] + switching[at]]
        stays = [at for at in possible if staying[at] > switching[at] + _ROUNDING]
        if stays:
            opened = "" if stays == possible else f" and he opened door {offers[stays[0]][1] + 1}"
            cases.append(f"you picked door {pick + 1}{opened}")
    return f"to stay if {', or if '.join(cases)}, and otherwise to switch"


def _content(rates: MontyHallRates, settings: MontyHallSettings, results: Results) -> PageContent:
    if can_be_played(settings) and (seen := results.value(_GAMES_SEEN)):
        return clues_content(seen)
    if results.odds is None:
        return PageContent(None, note=why_no_odds(results), controls=[], question=_QUESTION)
    estimates = results.read(rates.overall)
    stay, switch = estimates.exact.tolist()
    # Winning is linear in his offer rates, so the worst host has each at 0 or 1.
    hosts = [
        settings.changed(offer_on_car=on_car, offer_on_goat=on_goat)
        for on_car in (0, 1)
        for on_goat in (0, 1)
    ]
    worst = min(float(rates.overall.exact(counted_odds(host)[None])[1]) for host in hosts)
    switching = np.linspace(0, 1, 5)
    against_him = stay + switching * (switch - stay)
    against_worst = stay + switching * (worst - stay)
    low, high = (estimates.low, estimates.high)
    chart = Lines(
        title="What switching wins against this host, and against the worst",
        x_title="How often you switch, when offered",
        x_unit="share",
        y_title="Share of all games won",
        y_range=(0, 1),
        lines=[
            Line("This host (exact)", switching, against_him),
            Line("The worst host (exact)", switching, against_worst, "dashed", Hue.THEORY),
            Line("Simulated", np.array([0.0, 1.0]), estimates.value, "dots", Hue.SIMULATED, low, high),
        ],
    )
    reply, best = _best_reply(rates, settings, results.odds)
    headline = Headline(
        f"Your best reply is {reply}.",
        f"{preset_title('monty-hall', settings) or 'Your custom host'}: {habits_of(settings)}",
        f"In theory your best reply wins {words.fraction_or_percent(best)} of all games.",
    )
    note = (
        f"From a random first pick, always staying wins {words.fraction_or_percent(stay)} against any host,"
        " and nothing guarantees more."
    )
    columns = [
        Column("You switch", switching, lambda row: f"{switching[row]:.0%}"),
        percent_column("This host", against_him),
        percent_column("The worst host", against_worst),
    ]
    return PageContent(chart, Table(columns), note, controls=[], headline=headline, question=_QUESTION)
