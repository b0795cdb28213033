"""Means and unfairness, and their distributions over repeated runs."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from gamesim_gui import api
from gamesim_gui.analysis.sampling_distribution import sampling_distribution
from tests.support import figures, game_of

FROM_E = np.array([66, 232, 496, 792, 924, 792, 496, 232, 66]) / 4096
PRIZES = np.array([100, 500, 1000, 0, 10000, 0, 1000, 500, 100])


@pytest.mark.parametrize(
    ("settings", "name", "exact"),
    [
        (api.JaiAlai(), "unfairness", 0.08985),
        (api.JaiAlai(), "mean points", 13.9029),
        (api.Plinko(), "E mean prize", FROM_E @ PRIZES),
        (api.Plinko(walls=False, rows=20, right=0.3), "mean right", 6),
    ],
)
def test_a_measure_goes_wherever_a_rate_does(settings, name, exact):
    result = api.simulate(settings, 10**6, seed=1)
    assert api.exact_odds(settings)[name] == result.rate(name).exact == pytest.approx(exact, rel=1e-4)
    assert result.rate(name).value == pytest.approx(exact, rel=0.02)
    assert figures(result.page("convergence", rate=name), "Estimate")[-1] == result.rate(name).value
    first = api.simulate(settings, 50, seed=1).rate(name).value
    assert figures(api.repeat(settings, name, 3, 50, seed=1), "Value")[0] == pytest.approx(first)


def distribution(settings, name, size):
    game = game_of(settings)
    return sampling_distribution(game.measures.find(name), game.exact(), size)


def test_the_distribution_of_a_mean_prize_is_that_of_every_three_disks():
    bins = np.array(list(product(range(9), repeat=3)))
    means, chances = PRIZES[bins].mean(axis=1), FROM_E[bins].prod(axis=1)
    cuts = np.unique(means)
    found = distribution(api.Plinko(), "E mean prize", 3)
    assert found.chance_below(cuts) == pytest.approx([chances[means < cut].sum() for cut in cuts], abs=1e-9)


def test_the_distribution_of_a_conditional_rate_mixes_binomials():
    offers = np.arange(1, 11)
    weights = binom.pmf(offers, 10, 2 / 3) / (1 - 3**-10)
    found = distribution(api.MontyHall(knowing=False), "switch|offered", 10)
    assert found.chance_below(np.array([0.5]))[0] == pytest.approx(
        weights @ binom.cdf((offers - 1) // 2, offers, 0.5)
    )


def test_intervals_of_a_mean_catch_it_about_nineteen_times_in_twenty():
    runs = api.repeat(api.Plinko(), "E mean prize", 2000, 200, seed=1)
    low, high = (np.array(figures(runs, f"95% {end}")) for end in ("low", "high"))
    assert 0.935 < ((low < FROM_E @ PRIZES) & (high > FROM_E @ PRIZES)).mean() < 0.975
