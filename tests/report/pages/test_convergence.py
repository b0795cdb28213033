"""The Convergence page claims no more for its band and its line than is so."""

import numpy as np
import pytest

from gamesim_gui import api
from gamesim_gui.games.catalogue import game_of
from tests.support import JACKPOT_BOARD


@pytest.mark.parametrize("settings", [api.Plinko(), api.Plinko(preset="casino"), JACKPOT_BOARD])
def test_the_band_of_a_mean_holds_about_nineteen_runs_in_twenty_wherever_it_is_drawn(settings):
    band = (
        api.simulate(settings, 10**6, seed=1, slot="A")
        .page("convergence", rate="A mean prize")
        .chart.lines[0]
    )
    chances = game_of(settings).exact()[0]
    dice = np.random.default_rng(1)
    for at in (0, -1):
        means = dice.multinomial(int(band.x[at]), chances, 10_000) @ settings.bin_prizes / band.x[at]
        assert ((band.low[at] <= means) & (means <= band.high[at])).mean() == pytest.approx(0.95, abs=0.012)


def test_unfairness_is_not_promised_to_settle_from_above():
    note = api.simulate(api.JaiAlai(), 10_000, seed=1).page("convergence", rate="unfairness").note
    assert "Any one run may give less." in note
