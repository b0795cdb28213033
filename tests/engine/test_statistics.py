import numpy as np
import pytest
from scipy import stats

from gamesim_gui import api
from gamesim_gui.analysis.fit import fit_run
from gamesim_gui.analysis.stats import binomial_band, binomial_surprise, chi_square, wilson
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend, grow
from gamesim_gui.text import words
from tests.support import game_of


@pytest.mark.parametrize(
    ("hits", "of"), [(0, 1), (0, 1000), (3, 1000), (667, 1000), (12, 12), (10**11, 10**12)]
)
def test_intervals_are_wilsons(hits, of):
    expected = stats.binomtest(hits, of, hits / of).proportion_ci(method="wilson")
    assert wilson(hits, of) == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize("chance", [0, 1e-30, 1e-6, 0.003, 0.3, 2 / 3, 0.999, 1])
def test_the_convergence_band_is_binomial_even_at_small_counts(chance):
    trials = np.array([1, 2, 3, 10, 31, 1000, 10**6, 10**9])
    for ours, level in zip(binomial_band(chance, trials), (0.025, 0.975), strict=True):
        assert np.rint(ours * trials).tolist() == stats.binom.ppf(level, trials, chance).tolist()


def test_surprise_is_twice_the_smaller_tail():
    assert binomial_surprise(0, 5, 2 / 3) == pytest.approx(2 / 3**5)
    assert binomial_surprise(5, 10, 0.5) == 1


def test_thin_cells_are_pooled():
    test = chi_square(np.array([1, 7, 42, 50]), np.array([2.0, 3.0, 45.0, 50.0]))
    assert (test.statistic, test.p_value) == pytest.approx(tuple(stats.chisquare([8, 42, 50], [5, 45, 50])))


@pytest.mark.parametrize(
    ("settings", "trials"), [(api.JaiAlai(), 1000), (api.Plinko(slots=3), 40), (api.MontyHall(), 200)]
)
def test_the_verdict_rejects_a_right_model_about_as_often_as_it_claims(settings, trials):
    game, runs = game_of(settings), 1000
    odds, goals = game.exact(), [trials] * len(game.rules)
    fits = [
        fit_run(list(grow(Run.empty(game, seed), goals, checkpoints=[0]))[-1], odds) for seed in range(runs)
    ]
    # The central 99.9% of Binomial(1000, 0.01), and of Binomial(1000, 0.2).
    assert 2 <= sum(fit.verdict == "does not fit" for fit in fits) <= 22
    assert 159 <= sum(fit.p_value < 0.2 for fit in fits) <= 243


def test_the_verdict_says_when_there_are_too_few_trials():
    game = game_of(api.JaiAlai())
    assert fit_run(extend(Run.empty(game, 1), [6]), game.exact()).verdict == "too few"


def test_the_verdict_rejects_the_wrong_model():
    run = extend(Run.empty(game_of(api.JaiAlai(double_from=9)), 1), [20_000])
    assert fit_run(run, game_of(api.JaiAlai()).exact()).verdict == "does not fit"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (words.percent(0.66712, 0.09), "67%"),
        (words.percent(0.66712, 0.029), "66.7%"),
        (words.percent(0.66712, 0.0009), "66.71%"),
        (words.percent(0.0004, 0.09), "<1%"),
        (words.percent(0.9996, 0.029), ">99.9%"),
        (words.money(0.001), "<$0.01"),
        (words.exact_percent(1 - 1e-7), "99.99999%"),
        (words.exact_percent(0.125), "12.5%"),
        (words.exact_percent(0.1), "10%"),
        (words.money(2478.3, 250), "$2,480"),
        (words.money(500, 9000), "$500"),
        (words.money(2557.912), "$2,557.91"),
        (words.short_fraction(924 / 4096), "231/1024"),
        (words.short_fraction(43786347 / 268435456), ""),
        (words.compact(999_999), "1M"),
    ],
)
def test_figures_have_the_digits_that_they_deserve(text, expected):
    assert text == expected
