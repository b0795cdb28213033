"""The test of fit accepts the right model and rejects a wrong one."""

import numpy as np
import pytest
from scipy import stats

from gamesim_gui import api
from gamesim_gui.api import MontyHall, Plinko
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend, grow
from gamesim_gui.games.catalogue import game_of
from tests.support import fit_run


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
    ("stay", "switch", "verdict"), [(200, 200, "does not fit"), (4, 396, "fits"), (0, 5, "too few")]
)
def test_an_exact_test_takes_over_where_chi_square_has_no_freedom(stay, switch, verdict):
    fit = api.fit(MontyHall(doors=100, opens=98), f"stay,{stay}\nswitch,{switch}")
    assert fit.verdict == verdict


def test_the_exact_tests_p_value():
    fit = api.fit(MontyHall(doors=100, opens=98), "stay,9\nswitch,391")
    assert fit.p_value == pytest.approx(2 * stats.binom.sf(8, 400, 0.01))


def test_pooling_does_not_hide_a_glaring_count():
    counts = np.rint(stats.binom.pmf(range(21), 20, 0.5) * 1000).astype(int)
    table = "\n".join(f"A>{bin_},{count}" for bin_, count in enumerate([3, *counts[1:]], 1))
    assert api.fit(Plinko(walls=False, rows=20), table).verdict == "does not fit"


def test_overlapping_rates_are_corrected_for_their_number():
    fit = api.fit(MontyHall(), "Strategy,Wins,Of\nStay,44,100\nSwitch,66,100")
    assert fit.p_value == pytest.approx(2 * 2 * stats.binom.sf(43, 100, 1 / 3))
