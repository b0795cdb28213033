"""Bets and payoffs are read, priced and ranked."""

import json
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gamesim_gui import api
from gamesim_gui.api import JaiAlai
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.text.errors import InputError
from tests.support import DATA, drawn_results, figures


@pytest.mark.parametrize(
    ("text", "returns"),
    [
        ("3.5", 3.5),
        ("$3,50", 3.5),
        ("5/2", 3.5),
        ("5-2", 3.5),
        ("5 to 2", 3.5),
        ("+650", 7.5),
        ("-200", 1.5),
        ("1,000", 1000),
    ],
)
def test_a_payoff_may_be_odds(text, returns):
    assert JaiAlai(payoffs=f"win 1={text}").payoffs == {"win 1": returns}


@pytest.mark.parametrize("text", ["win 1=5; win 1=9", "quiniela 1-2=4; quiniela 2-1=8"])
def test_a_bet_has_one_payoff(text):
    with pytest.raises(InputError, match="more than one payoff"):
        JaiAlai.read({"payoffs": text})


def test_bets_are_ranked_by_return_and_claim_nothing_without_a_payoff():
    sheet = api.simulate(JaiAlai(payoffs="Win 7=12; win 1=5"), seed=1).page("bets")
    bets, *_, break_even, _, returns = (list(column.values) for column in sheet.table.columns)
    assert bets[:2] == ["win 7", "win 1"]
    assert (break_even[1], returns[1]) == pytest.approx((268435456 / 43786347, 5 * 43786347 / 268435456 - 1))
    assert np.isnan(returns[2:]).all()
    assert (
        "on team 1 or team 2 to win must pay $6.13 for $1"
        in api.simulate(JaiAlai(), seed=1).page("bets").note
    )


def test_prices_chart_the_break_even_payoff_beside_the_posted_one():
    chart = api.simulate(JaiAlai(payoffs="win 1=5"), 0).page("bets", bet="win", ticket=2).chart
    assert {series.name: series.values[0] for series in chart.series} == pytest.approx(
        {"Break-even": 2 * 268435456 / 43786347, "Posted": 10}
    )


def test_tied_bets_are_both_named():
    sheet = api.simulate(JaiAlai(payoffs="win 1=7; win 2=7; win 3=2"), seed=1).page("bets")
    assert "the best is win 1 or win 2: it gains 14.2%" in sheet.note


@pytest.mark.parametrize(
    ("payoff", "said"),
    [(1.5, "the best is win 1, but it still loses 25.0%"), (2, "only breaks even: win 1")],
)
def test_the_best_bet_is_not_praised_unless_it_gains(payoff, said):
    one_point = JaiAlai(target=1, payoffs={"win 1": payoff})  # so team 1 wins half of the games
    assert said in api.simulate(one_point, seed=1).page("bets").note


def test_a_sampled_return_gives_the_ends_of_its_interval():
    game = game_of(JaiAlai(payoffs={"win 1": 7}))
    results = drawn_results(game, game.exact(), 1000, 1)
    wins = int(results.run.counts[0, :42].sum())
    low, high = (7 * end - 1 for end in stats.binomtest(wins, 1000).proportion_ci(method="wilson"))
    assert f"({low:+.1%} to {high:+.1%})" in game.pages.find("bets").build(results).table.columns[-1].text(0)


REFERENCE = json.loads((DATA / "exact.json").read_text())["jai-alai"]
ORDERS = {tuple(map(int, name.split("-"))): chance for name, chance in REFERENCE.items()}
RESULT = api.simulate(api.JaiAlai(), 1000, seed=1)
TEAMS = st.sets(st.integers(1, 8), min_size=3, max_size=5)


def chance_of(wins):
    return pytest.approx(sum(chance for order, chance in ORDERS.items() if wins(order)), abs=1e-12)


@given(TEAMS, TEAMS, TEAMS)
def test_boxes_and_wheels_are_sums_over_the_reference(first, second, third):
    a, b, c = (",".join(map(str, teams)) for teams in (first, second, third))
    box = a.replace(",", "-")
    for name, wins in {
        f"trifecta box {box}": lambda order: first >= set(order),
        f"Perfecta box {box}": lambda order: first >= set(order[:2]),
        f"quinella box {box}": lambda order: first >= set(order[:2]),
        f"trifecta {a}/{b}/{c}": lambda order: order[0] in first and order[1] in second and order[2] in third,
        f"exacta all/{b}": lambda order: order[1] in second,
    }.items():
        assert RESULT.rate(name).exact == chance_of(wins)


def test_posted_bets_have_their_tickets_costs_and_returns():
    slip = "trifecta box 1-2-4=480 for $2; quiniela box 1-3-8=5/2; trifecta 1/all/all; exacta 1,2/1,2,3"
    page = api.simulate(api.JaiAlai(payoffs=slip), 0).page("bets", ticket=2)
    box = sum(ORDERS[order] for order in permutations((1, 2, 4)))
    assert (figures(page, "Tickets"), figures(page, "Cost")) == ([6, 3, 42, 4], [12, 6, 84, 8])
    assert (figures(page, "Break-even")[0], figures(page, "Return")[0]) == pytest.approx(
        (12 / box, box * 480 / 12 - 1)
    )


@pytest.mark.parametrize(
    "bet", ["trifecta box 1-2", "exacta 1/1", "win 1,2", "exacta 1/9", "trifecta 1/2", "parlay 1"]
)
def test_what_is_no_bet_is_refused(bet):
    with pytest.raises(ValueError, match="is not a bet"):
        api.JaiAlai(payoffs=f"{bet}=5")


def test_payoffs_alone_print_the_bets(gamesim):
    assert "+38.6%" in gamesim("jai-alai", "--payoffs", "win 3=10").stdout
    assert "Exacta box 1-2" in gamesim("jai-alai", "--repeat", 5, "--rate", "exacta box 1-2").stdout
