"""Bets, seasons, fair rules, multipliers, threads and the mystery host."""

import json
import random
import re
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from gamesim_gui import api
from gamesim_gui.games.monty_hall.mystery import Sighting, hosts, posterior, sightings, switch_wins_next
from tests.support import DATA, figures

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


def test_a_slip_has_its_tickets_costs_and_returns():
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


def test_a_share_of_points_is_not_taken_for_a_skill():
    assert api.JaiAlai(teams=3, skills="60%, 50%, 2").skills == (1.5, 1, 2)


def test_one_teams_skill_can_be_swept():
    swept = api.sweep(api.JaiAlai(teams=3, target=1), "win 2", "skill-2", [0.5, 3])
    assert figures(swept, "Exact") == pytest.approx([1 / 3, 3 / 4])


def test_a_season_is_played_on_the_runs_own_games_and_its_mean_is_the_exact_return():
    rules, games = api.JaiAlai(payoffs={"win 1": 7}), 400
    page = api.simulate(rules, 0, seed=3).page("season", bankroll=10**6, stake=2, games=games)
    gains, chance = np.array(figures(page, "Final bankroll")) - 10**6, 43786347 / 268435456
    assert gains[0] == 14 * api.simulate(rules, games, seed=3).rate("win 1").hits - 2 * games
    error = 14 * (games * chance * (1 - chance) / len(gains)) ** 0.5
    assert gains.mean() == pytest.approx(games * (14 * chance - 2), abs=3 * error)
    assert (gains > 0).mean() == pytest.approx(binom.sf(games / 7, games, chance), abs=0.04)
    needed = int(page.note.split("about ")[1].split()[0].replace(",", ""))
    assert binom.sf(needed / 7, needed, chance) == pytest.approx(0.95, abs=0.015)


def test_a_ruined_bettor_stops_and_the_house_keeps_its_share():
    page = api.simulate(api.JaiAlai(), 0, seed=3).page("season", bankroll=2, stake=2, games=3)
    chance = 43786347 / 268435456
    assert np.mean(np.array(figures(page, "Games played")) == 1) == pytest.approx(1 - chance, abs=0.04)
    assert min(figures(page, "Final bankroll")) == 0
    assert re.search("are ruined.* -20.0% exactly", page.note)


def test_the_map_of_fairness_has_the_known_values_and_marks_what_is_simulated():
    page = api.simulate(api.JaiAlai(), 0).page("fairest")
    keys = zip(figures(page, "Target"), figures(page, "Double from"), strict=True)
    found = dict(zip(keys, zip(figures(page, "Unfairness"), figures(page, "How"), strict=True), strict=True))
    assert found[7, 8] == (pytest.approx(0.0898, abs=1e-4), "exact")
    assert found[7, 0][0] == pytest.approx(0.0824, abs=0.002)
    assert len(page.chart.dotted) == figures(page, "How").count("simulated") > 0
    assert page.chart.square(5, 7)[1].settings == {"target": 7, "double_from": 8}


def test_multipliers_give_a_return_in_per_cent():
    rules = api.Plinko(walls=False, rows=8, prizes="5.6x, 2.1x, 1.1x, 1x, 0.5x, 1x, 1.1x, 2.1x, 5.6x")
    result = api.simulate(rules, 1000, seed=1)
    assert f"{(2 * (5.6 + 8 * 2.1 + 28 * 1.1 + 56) + 35) / 256:.3%}" in result.headline.exact
    pages = [result.page(name) for name in ("slots", "doubling", "contestant", "big-money")]
    cells = [column.text(0) for page in pages for column in page.table.columns]
    assert "$" not in " ".join([*result.headline, *cells, *(page.note + page.chart.title for page in pages)])
    with pytest.raises(ValueError, match="every prize"):
        api.Plinko(slots=3, prizes="1x, 2, 3x")


def test_the_speed_up_times_one_run_on_each_number_of_threads(gamesim):
    rows = json.loads(gamesim("plinko", "--speed-up", "--trials", 300_000, "--json").stdout)["rows"]
    assert [row["Threads"] for row in rows] == list(range(1, len(rows) + 1))
    assert len({row["Checksum of the counts"] for row in rows}) == 1
    assert rows[-1]["Efficiency"] == pytest.approx(rows[0]["Seconds"] / rows[-1]["Seconds"] / len(rows))
    assert " on 1 thread." in gamesim("plinko", "--threads", 1, "--trials", 300_000).stdout


def test_a_host_who_opens_all_follows_a_sweep_of_doors():
    swept = api.sweep(api.MontyHall(opens="all"), "switch", "doors", [3, 10, 100])
    assert figures(swept, "Exact") == pytest.approx([2 / 3, 9 / 10, 99 / 100])


def test_the_posterior_matches_a_calculation_by_hand():
    # Door 1 is picked twice. First it hides the car and door 2 is opened; then the car is at 2, and 3 is
    # opened.
    # Standard: 1/2 × 1. Ignorant: 1/2 × 1/2. Crawl: 1 × 1. The devil and the angel each refuse one game.
    beliefs = posterior(sightings("121 132"))
    assert beliefs == pytest.approx(np.array([2, 1, 4, 0, 0]) / 7)
    offers_on_goat = Fraction(6, 7) * Fraction(2, 3) + Fraction(1, 7) * Fraction(1, 3)
    assert switch_wins_next(beliefs) == pytest.approx(offers_on_goat / (offers_on_goat + Fraction(1, 3)))


def sighting(host, dice):
    """A game against a host, written afresh."""
    car, pick = dice.randint(1, 3), dice.randint(1, 3)
    goats = [door for door in (1, 2, 3) if door != pick and (door != car or host == "Ignorant")]
    refuses = {"Devil": car != pick, "Angel": car == pick}.get(host)
    return Sighting(pick, 0 if refuses else goats[0] if host == "Monty Crawl" else dice.choice(goats), car)


def test_the_posterior_is_calibrated():
    dice, names = random.Random(1), list(hosts())
    truths = dice.choices(names, k=4000)
    beliefs = np.array([posterior([sighting(host, dice) for _ in range(3)]) for host in truths])
    was = np.array([[name == host for name in names] for host in truths])
    for low, high in ((0, 0.2), (0.2, 0.5), (0.5, 0.9), (0.9, 1)):
        near = (beliefs >= low) & (beliefs <= high)
        assert was[near].mean() == pytest.approx(beliefs[near].mean(), abs=0.035)
