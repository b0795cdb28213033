"""Monty Hall's pages agree with figures that are worked out apart from them."""

import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from scipy import stats

from gamesim_gui import api
from gamesim_gui.api import MontyHall
from tests.games.monty_hall.brute_force import every_game
from tests.support import figures, monty_hall_settings


def test_a_rate_whose_condition_never_happens_says_so():
    result = api.simulate(MontyHall(offer_on_car=0, offer_on_goat=0), seed=1)
    assert result.rate("switch|offered") == (0, 0, None)
    shares = next(column for column in result.page("strategies").table.columns if column.title == "Share")
    assert shares.text(3) == "no such games"


@pytest.mark.parametrize(
    ("settings", "trials", "opening"),
    [
        (MontyHall(), 3, "Too early to say"),
        (MontyHall(), 1000, "Switch:"),
        (MontyHall(knowing=False), 100_000, "About even"),
        (MontyHall(offer_on_goat=0), 1000, "Stay:"),
    ],
)
def test_the_headline(settings, trials, opening):
    assert api.simulate(settings, trials, seed=1).headline.answer.startswith(opening)


def best_by_brute_force(settings):
    """Return the chance of a win for a player who ends on the door that is likeliest, given what he saw."""
    won, weights = 0, {}
    for chance, cars, pick, opened in every_game(settings):
        if opened and not set(opened) & set(cars):
            weights.setdefault((pick, opened), Counter()).update(dict.fromkeys(cars, chance))
        else:
            won += chance * (pick in cars)
    return won + sum(max(doors.values()) for doors in weights.values())


@given(monty_hall_settings(most_doors=6))
def test_no_strategy_beats_the_best_reply(settings):
    said = re.search(r"reply wins (\d+/\d+|[\d.]+%)", api.simulate(settings, 0).page("trickster").note)[1]
    wins = float(said[:-1]) / 100 if said.endswith("%") else np.divide(*map(int, said.split("/")))
    assert wins == pytest.approx(best_by_brute_force(settings), abs=1e-4)


@pytest.mark.parametrize(
    ("settings", "reply"),
    [
        (
            MontyHall(),
            "to switch. Standard host: He always offers a switch. In theory your best reply wins 2/3",
        ),
        (
            MontyHall(offer_on_goat=0.25),
            "to stay. Your custom host: He opens a door for 100% of car picks and 25% of goat picks.",
        ),
        (MontyHall(offer_on_goat=0.5), "to stay or to switch"),
        (
            MontyHall(car_weights=[8, 1, 1]),
            "to stay if you picked door 1, and otherwise to switch. Your custom host: He always offers a"
            " switch. In theory your best reply wins 13/15",
        ),
        (
            MontyHall(host_bias=0, offer_on_goat=0.5),
            "to stay if you picked door 1 and he opened door 2, or if",
        ),
    ],
)
def test_the_best_reply(settings, reply):
    assert f"best reply is {reply}" in api.simulate(settings, 0).page("trickster").note


@pytest.mark.parametrize("page", ["mystery", "trickster"])
def test_games_that_were_seen_are_weighed_in_the_terminal(gamesim, page):
    printed = gamesim("monty-hall", "--page", page, "--show", "seen=121 132").stdout
    assert re.search(r"Monty Crawl +57\.1", printed)  # 4/7, as worked out in test_mystery
    assert "The likeliest host is Monty Crawl." in printed


def test_the_worst_host_punishes_every_switch():
    sheet = api.simulate(MontyHall(), 0).page("trickster")
    assert figures(sheet, "The worst host") == pytest.approx([1 / 3, 1 / 4, 1 / 6, 1 / 12, 0])
    assert figures(sheet, "This host") == pytest.approx([1 / 3, 5 / 12, 1 / 2, 7 / 12, 2 / 3])


def test_a_table_gives_the_ends_of_each_interval():
    sheet = api.simulate(MontyHall(offer_on_car=0), 1, seed=1).page("strategies")
    hits = figures(sheet, "Count")[1]
    assert (figures(sheet, "95% low")[1], figures(sheet, "95% high")[1]) == pytest.approx(
        stats.binomtest(hits, 1).proportion_ci(method="wilson")
    )


def test_what_the_host_did_is_counted_under_the_right_words():
    result = api.simulate(MontyHall(knowing=False, offer_on_goat=0.3), seed=1)
    offers, shown, unopened = (result.rate(name).hits for name in ("offered", "car shown", "no offer"))
    stay, switch = (result.rate(f"{name}|offered").hits for name in ("stay", "switch"))
    assert re.findall(r"\d+", result.page("strategies").note) == [str(offers), str(shown), str(unopened)]
    assert f"switching won {switch} and staying {stay}" in result.headline.detail


def test_a_host_who_always_offers_gets_just_two_rows():
    assert api.simulate(MontyHall(), 10).page("strategies").table.rows == 2


@pytest.mark.parametrize(
    ("settings", "shares", "theory"),
    [
        (MontyHall(), [66.7, 100, 0], "2/3 of games."),
        (MontyHall(doors=4), [75, 50, 0], "3/4 of games."),
        (MontyHall(knowing=False), [50, 100, 0], "1/2 of the games with an offer."),
        (MontyHall(offer_on_goat=0), [100, 0], "0% of the games with an offer."),
        (MontyHall(offer_on_car=0), [100, 100], "100% of the games with an offer."),
    ],
)
def test_why_says_how_switching_did_after_each_kind_of_pick(settings, shares, theory):
    sampled, _, exact = api.simulate(settings, 10**5, seed=1).page("tree").note.partition("In theory")
    found = [
        float({"all": 100, "none": 0}.get(each, each))
        for each in re.findall(r"[\d.]+(?=%)|all|none", sampled)
    ]
    assert found == pytest.approx(shares, abs=1)
    assert exact == f" you pick a goat in {theory}"
