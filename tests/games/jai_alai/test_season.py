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
    needed = int(page.note.split("about ")[1].split()[0].replace(",", ""))
    assert binom.sf(needed / 7, needed, chance) == pytest.approx(0.95, abs=0.015)


def test_a_ruined_bettor_stops_and_the_house_keeps_its_share():
    page = api.simulate(api.JaiAlai(), 0, seed=3).page("season", bankroll=2, stake=2, games=3)
    chance = 43786347 / 268435456
    assert np.mean(np.array(figures(page, "Games played")) == 1) == pytest.approx(1 - chance, abs=0.04)
    assert min(figures(page, "Final bankroll")) == 0
    assert re.search("are ruined.* -20.0% exactly", page.note)
