"""A bettor's season is played on the run's own games."""

import re

import numpy as np
import pytest
from scipy.stats import binom

from gamesim_gui import api
from tests.support import figures


def test_a_season_is_played_on_the_runs_own_games_and_its_mean_is_the_exact_return():
    rules, games = api.JaiAlai(payoffs={"win 1": 7}), 400
    page = api.simulate(rules, 0, seed=3).page("season", bankroll=10**6, stake=2, games=games)
    gains, chance = np.array(figures(page, "Final bankroll")) - 10**6, 43786347 / 268435456
    assert gains[0] == 14 * api.simulate(rules, games, seed=3).rate("win 1").hits - 2 * games
    error = 14 * (games * chance * (1 - chance) / len(gains)) ** 0.5
    assert gains.mean() == pytest.approx(games * (14 * chance - 2), abs=3 * error)
    assert (gains > 0).mean() == pytest.approx(binom.sf(games / 7, games, chance), abs=0.04)
    needed = int(re.search(r"95% of bettors would be ahead after ([\d,]+)", page.note)[1].replace(",", ""))
    assert binom.sf(needed / 7, needed, chance) == pytest.approx(0.95, abs=0.015)


def test_a_ruined_bettor_stops_and_the_house_keeps_its_share():
    page = api.simulate(api.JaiAlai(), 0, seed=3).page("season", bankroll=2, stake=2, games=3)
    chance = 43786347 / 268435456
    assert np.mean(np.array(figures(page, "Games played")) == 1) == pytest.approx(1 - chance, abs=0.04)
    assert min(figures(page, "Final bankroll")) == 0
    assert re.search("are ruined.* a loss of 20.0%.* keep 20%", page.note)


def test_a_bettor_is_ahead_only_with_more_than_the_bankroll():
    page = api.simulate(api.JaiAlai(payoffs="win 1=6"), 0, seed=3).page("season", bankroll=100, games=6)
    ahead, ruined = map(float, re.findall(r"([\d.]+)% (?:of bettors )?are", page.note))
    # One win in six games only breaks even, and everybody has money left.
    assert (ahead / 100, ruined) == (pytest.approx(binom.sf(1, 6, 43786347 / 268435456), abs=0.04), 0)


def test_no_wait_is_promised_that_ruin_cuts_short():
    result = api.simulate(api.JaiAlai(), 0, seed=3)
    assert "would be behind" not in result.page("season", bankroll=10, games=50).note
    assert "With unlimited credit, about 95%" in result.page("season", bankroll=1000, games=50).note


def test_no_wait_is_promised_where_the_normal_curve_fails():
    rules = api.JaiAlai(payoffs="trifecta 1-2-3=3000")  # 95% are behind until the first few have won
    assert "would be" not in api.simulate(rules, 0, seed=3).page("season", games=5).note


def test_the_house_keeps_all_of_an_impossible_bet():
    note = api.simulate(api.JaiAlai(payoffs="trifecta 5-6-7"), 0, seed=3).page("season", games=5).note
    assert re.search("a loss of 100.0%.*Trifecta 5-6-7 can never win", note)
    assert "20%" not in note


@pytest.mark.parametrize(("shown", "first", "third"), [({}, 5, 1), ({"stake": 3}, 3, 3)])
def test_a_season_plays_the_slips_stakes_unless_given_another(shown, first, third):
    rules = api.JaiAlai(payoffs="win 1=7; win 2=9; win 3=10", slip="win 1=5; win 3=1")
    result = api.simulate(rules, 20, seed=3)
    paid = 7 * first * result.rate("win 1").hits + 10 * third * result.rate("win 3").hits
    page = result.page("season", games=20, **shown)
    assert figures(page, "Final bankroll")[0] == 200 + paid - 20 * (first + third)
