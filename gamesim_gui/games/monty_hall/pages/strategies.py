"""The headline and pages on whether to stay or to switch."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gamesim_gui.analysis.rates import Rates
from gamesim_gui.analysis.stats import wilson
from gamesim_gui.analysis.watching import even_within, watched_z
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.games.monty_hall.measures import MontyHallRates
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.charts import Bars, Hue, Series
from gamesim_gui.report.page import Headline, PageContent, TooClose
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import rate_table
from gamesim_gui.text import words

_STRATEGIES = (("Stay", Hue.ONE_RIVAL), ("Switch", Hue.OTHER_RIVAL))
_BY_DOOR = "Does it matter which door you pick, or which he opens?"


def headline(rates: MontyHallRates, always_offers: bool, results: Results) -> Headline:
    offer = results.read(rates.given_offer)
    overall = results.read(rates.overall)
    exact = ""
    if results.odds is not None:
        both = words.fraction_or_percent(overall.exact[0])
        exact = f"In theory the host never makes an offer, and both win {both}."
        if not np.isnan(offer.exact[0]):
            staying, switching = map(words.fraction_or_percent, offer.exact)
            given = "" if always_offers else ", given an offer"
            exact = f"In theory{given}, switching wins {switching} and staying {staying}."
    if not (games := results.run.total):
        return Headline("", exact=exact)
    stay, switch = overall.hits.tolist()
    detail = f"Of {words.counted(games, 'game')}, switching won {switch:,} and staying won {stay:,}."
    if not offer.of[0]:
        if results.odds is not None and np.isnan(offer.exact[0]):
            return Headline("This host never offers a switch.", detail, exact)
        return TooClose("The host has made no offer yet.", detail, exact)
    if offer.of[0] < games:
        stay, switch = offer.hits.tolist()
        offers = words.counted(offer.of[0], "offer")
        detail = f"Of {offers} in {games:,} games, switching won {switch:,} and staying {stay:,}."
    # Both strategies play the same games, so only the games that they disagree on count (McNemar's test).
    stay, switch = results.read(rates.only_winner).hits.tolist()
    among = "offers" if offer.of[0] < games else "games"
    if abs(switch - stay) <= watched_z(switch + stay) * math.sqrt(switch + stay):
        figures = f"switching won {offer.text(1)} of {among}, and staying {offer.text(0)}."
        low, high = wilson(offer.hits, offer.of, watched_z(offer.of, comparisons=2))
        # 96% is not much like 93%, which loses nearly twice as often.
        losses_alike = even_within(1 - high, 1 - low) or (offer.hits == offer.of).all()
        if losses_alike and (times := even_within(low, high)):
            return Headline(
                f"About even: {figures}",
                f"{detail} Neither chance is more than {times} times the other.",
                exact,
            )
        return TooClose(f"Too early to say: {figures}", f"{detail} It takes more games to tell.", exact)
    answer = f"Switch: it won {offer.text(1)} of {among}, and staying won {offer.text(0)}."
    if stay > switch:
        answer = f"Stay: it won {offer.text(0)} of {among}, and switching won {offer.text(1)}."
    return Headline(answer, detail, exact)


def strategies_content(rates: MontyHallRates, settings: MontyHallSettings, results: Results) -> PageContent:
    estimates = results.read(Rates([*rates.overall, *rates.given_offer, *rates.host]))
    offers, no_offer, cars_shown = estimates.hits[4:].tolist()
    chart = Bars(
        title="Stay against switch",
        y_title="Share of games won",
        labels=["Games with an offer", "All games"],
        series=[
            Series.of(name, estimates, [2 + at, at], colour=hue) for at, (name, hue) in enumerate(_STRATEGIES)
        ],
    )
    note = f"Offers: {offers:,}. Car shown by the host: {cars_shown:,}. No door opened: {no_offer:,}."
    if settings.always_offers:
        bars = Series.of("", estimates, [0, 1])
        series = [bars.only(np.arange(2) == at, name, hue) for at, (name, hue) in enumerate(_STRATEGIES)]
        chart = replace(chart, labels=["Stay", "Switch"], series=series, grouped=False)
        note = ""
    # With a host who always offers, the other rows would repeat these two, or say nothing.
    rows = range(2 if settings.always_offers else len(estimates.hits))
    table = rate_table("Result", estimates, rows, estimates.rates.labels[: len(rows)])
    return PageContent(chart, table, note if results.run.total else "")


def offers_content(rates: MontyHallRates, settings: MontyHallSettings, results: Results) -> PageContent:
    if not rates.offers:
        return PageContent(
            None, note="Results are split by door only when there are three doors.", question=_BY_DOOR
        )
    estimates = results.read(rates.by_offer)
    chart = Bars(
        title="By the pick and the door opened",
        x_title="Your pick → the door that the host opened",
        y_title="Share of such offers won",
        labels=[f"{pick + 1} → {opened + 1}" for pick, opened in rates.offers],
        series=[
            Series.of(name, estimates, range(first, 12, 2), colour=hue)
            for first, (name, hue) in enumerate(_STRATEGIES)
        ],
    )
    telling = settings.host_bias != 0.5 and settings.offer_on_car and settings.offer_on_goat
    note = (
        "A host who favours one door gives something away, though it averages out over all offers."
        if telling
        else ""
    )
    table = rate_table("Result", estimates, labels=estimates.rates.labels)
    sampled = _span(estimates.value[1::2], lambda share: words.percent(share, estimates.margin))
    exact = _span(estimates.exact[1::2], words.fraction_or_percent)
    said = Headline(
        f"Over the picks and doors, switching won {sampled}." if sampled else "",
        exact=f"In theory switching wins {exact}." if exact else "",
    )
    return PageContent(chart, table, note, headline=said, question=_BY_DOOR)


def _span(shares: Floats, text: Callable[[float], str]) -> str:
    """Write the range of some shares, as in `from 1/2 to 100%` or `2/3 in every case`."""
    if np.isnan(shares).all():
        return ""
    least, most = text(np.nanmin(shares)), text(np.nanmax(shares))
    return f"{least} in every case" if least == most else f"from {least} to {most}"
