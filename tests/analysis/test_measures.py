"""Means and unfairness, and their distributions over samples."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from gamesim_gui import api
from gamesim_gui.analysis.measures import Mean, values_in
from gamesim_gui.analysis.sampling_distribution import theory_of
from gamesim_gui.games.catalogue import game_of
from tests.support import JACKPOT_BOARD, figures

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
    return theory_of(game.measures.find(name), game.exact(), size).distribution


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


def test_a_sum_is_exact_when_only_its_likely_totals_are_worked_out():
    found = distribution(api.Plinko(walls=False, rows=10, right=0.3), "mean right", 10**7)
    totals = 3 * 10**7 + np.array([-9000, 0, 4000])
    assert found.chance_below(totals / 10**7) == pytest.approx(binom.cdf(totals - 1, 10**8, 0.3), rel=1e-5)


@pytest.mark.parametrize("size", [30, 100, 2000])
@pytest.mark.parametrize(
    ("settings", "name", "most"),
    [
        (api.Plinko(walls=False), "mean right", 0.96),
        (api.Plinko(walls=False, rows=200), "mean right", 0.96),
        (api.Plinko(slots=26), "A mean bin", 0.96),
        (api.JaiAlai(), "mean points", 0.96),
        (api.Plinko(), "E mean prize", 0.96),
        (api.JaiAlai(), "win 8", 0.975),
        (api.MontyHall(knowing=False), "switch|offered", 0.96),
        # Where a sample often has no jackpot at all, no interval can be both honest and tight.
        (api.Plinko(), "A mean prize", 0.985),
        (api.Plinko(preset="casino"), "A mean prize", 0.985),
        (JACKPOT_BOARD, "A mean prize", 0.985),
    ],
)
def test_the_charts_intervals_catch_the_truth_about_nineteen_times_in_twenty(settings, name, most, size):
    game = game_of(settings)
    measure = game.measures.find(name)
    odds = game.exact()
    dice = np.random.default_rng(size)
    parts = np.split(odds[measure.stream], np.cumsum(game.rules[0].partitions)[:-1])
    counts = np.hstack([dice.multinomial(size, part / part.sum(), 4000) for part in parts])
    # The coverage of a share jumps about with the size, since counts are whole.
    assert (
        (0.925 if isinstance(measure, Mean) else 0.91)
        < 1 - values_in(measure, counts, size, odds).missed.mean()
        < most + 0.005
    )
