"""Stay or switch?"""

import math

import numpy as np

from gamesim_gui.engine import words
from gamesim_gui.engine.charts import Bars, Line, Lines, Series
from gamesim_gui.engine.evidence import NEEDS_EXACT
from gamesim_gui.engine.rates import Rates
from gamesim_gui.engine.report import Column, Headline, Results, Sheet, Table, percent_column, rate_table
from gamesim_gui.engine.stats import critical_z
from gamesim_gui.games.monty_hall.exact import counted_odds
from gamesim_gui.games.monty_hall.rates import MontyHallRates
from gamesim_gui.games.monty_hall.settings import MontyHallSettings

_NARROW_MARGIN = 0.02
"""Once the intervals are this tight, no lead means that there is little in it."""


def _exact(share: float) -> str:
    fraction = words.short_fraction(share)
    return fraction if 0 < share < 1 and 0 < len(fraction) <= 7 else words.exact_percent(share)


def headline(rates: MontyHallRates, results: Results) -> Headline:
    offer, overall, exact = results.read(rates.given_offer), results.read(rates.overall), ""
    if results.odds is not None:
        exact = f"Exact: the host never makes an offer, and both win {_exact(overall.exact[0])}."
        if not np.isnan(offer.exact[0]):
            staying, switching = map(_exact, offer.exact)
            exact = f"Exact, given an offer: switching wins {switching}, staying {staying}."
    if not (games := results.run.total):
        return Headline("", exact=exact)
    stay, switch = overall.hits.tolist()
    detail = f"Of {words.counted(games, 'game')}, switching won {switch:,} and staying won {stay:,}."
    if not offer.of[0]:
        return Headline("The host has made no offer yet.", detail, exact)
    if offer.of[0] < games:
        stay, switch = offer.hits.tolist()
        offers = words.counted(offer.of[0], "offer")
        detail = f"Of {offers} in {games:,} games, switching won {switch:,} and staying {stay:,}."
    # Both strategies play the same games, so only the games that they disagree on count (McNemar's test).
    stay, switch = results.read(rates.only_winner).hits.tolist()
    given = " of offers" if offer.of[0] < games else ""
    if abs(switch - stay) <= critical_z(1) * math.sqrt(switch + stay) + 1:
        opening = "About even"
        if offer.margin.max() >= _NARROW_MARGIN:
            opening, detail = "No clear winner yet", f"{detail} Run more to narrow it down."
        return Headline(
            f"{opening}: switching {offer.percent(1)}, staying {offer.percent(0)}{given}.", detail, exact
        )
    winner, better = ("Switching", 1) if switch > stay else ("Staying", 0)
    answer = f"{winner} wins: {offer.percent(better)}{given}, against {offer.percent(1 - better)}."
    return Headline(answer, detail, exact)


def strategies_sheet(rates: MontyHallRates, results: Results) -> Sheet:
    reading = results.read(Rates([*rates.overall, *rates.given_offer, *rates.host]))
    offers, no_offer, shown = reading.hits[4:].tolist()
    chart = Bars(
        title="Stay against switch",
        x_title="Counted out of",
        y_title="Share of games won",
        labels=["All games", "Games with an offer"],
        series=[Series.of("Stay", reading, [0, 2]), Series.of("Switch", reading, [1, 3])],
    )
    note = f"Offers: {offers:,}. Car shown by the host: {shown:,}. No door opened: {no_offer:,}."
    return Sheet(
        chart, rate_table("Result", reading, labels=reading.rates.labels), note if results.run.total else ""
    )


def offers_sheet(rates: MontyHallRates, results: Results) -> Sheet:
    if not rates.offers:
        return Sheet(None, note="Results are split by door only when there are three doors.")
    reading = results.read(rates.by_offer)
    chart = Bars(
        title="By the pick and the door opened",
        x_title="The pick → the door that the host opened",
        y_title="Share of such offers won",
        labels=[f"{pick + 1} → {opened + 1}" for pick, opened in rates.offers],
        series=[
            Series.of(name, reading, range(first, 12, 2)) for first, name in enumerate(("Stay", "Switch"))
        ],
    )
    note = "A host who favours one door gives something away, though it averages out over all offers."
    return Sheet(chart, rate_table("Result", reading, labels=reading.rates.labels), note)


def trickster_sheet(rates: MontyHallRates, settings: MontyHallSettings, results: Results) -> Sheet:
    if results.odds is None:
        return Sheet(None, note=NEEDS_EXACT)
    reading = results.read(rates.overall)
    stay, switch = reading.exact.tolist()
    # Winning is linear in his offer rates, so the worst host has each at 0 or 1.
    hosts = [
        settings.changed(offer_on_car=on_car, offer_on_goat=on_goat)
        for on_car in (0, 1)
        for on_goat in (0, 1)
    ]
    worst = min(float(rates.overall.exact(counted_odds(host)[None])[1]) for host in hosts)
    switching = np.linspace(0, 1, 5)
    against_him, against_worst = stay + switching * (switch - stay), stay + switching * (worst - stay)
    low, high = reading.interval
    chart = Lines(
        title="Your best reply to a host who chooses his offers",
        x_title="How often you switch, when offered",
        x_unit="share",
        y_title="Share of all games won",
        y_range=(0, 1),
        lines=[
            Line("This host (exact)", switching, against_him, colour=0),
            Line("The worst host (exact)", switching, against_worst, "dashed", 3),
            Line("Simulated", np.array([0.0, 1.0]), reading.share, "dots", 0, low, high),
        ],
    )
    reply = (
        "either: they are equal"
        if math.isclose(stay, switch)
        else "to switch"
        if switch > stay
        else "to stay"
    )
    note = (
        f"This host goes on for {words.exact_percent(settings.offer_on_car)} of car picks and "
        f"{words.exact_percent(settings.offer_on_goat)} of goat picks (see More settings). "
        f"Your best reply is {reply}, which wins {_exact(max(stay, switch))}. "
        f"Never switching wins {_exact(stay)} against any host, and no strategy guarantees more."
    )
    columns = [
        Column("You switch", switching, lambda row: f"{switching[row]:.0%}"),
        percent_column("This host", against_him),
        percent_column("The worst host", against_worst),
    ]
    return Sheet(chart, Table(columns), note)
