"""The Fit page says how far each count is from what was expected."""

import pytest
from scipy import stats

from gamesim_gui import api
from gamesim_gui.analysis.fit import fit_run
from gamesim_gui.api import JaiAlai, MontyHall
from gamesim_gui.report.pages.fit import furthest_off
from tests.support import drawn_results, figures, game_of


def test_a_right_run_seldom_shows_a_row_past_four_deviations_and_never_expects_nothing():
    game = game_of(JaiAlai())
    odds, far = game.exact(), 0
    for seed in range(200):
        sheet = furthest_off(fit_run(drawn_results(game, odds, 1000, seed).run, odds), 10)
        far += abs(figures(sheet, "Off by (SD)")[0]) > 4
        assert "0.0" not in [sheet.table.columns[2].text(row) for row in range(10)]
    assert far <= 5


def test_a_deviation_is_the_exact_tail_on_the_normal_scale():
    sheet = furthest_off(api.fit(MontyHall(doors=100, opens=98), "stay,9\nswitch,391").fit)
    z = stats.norm.isf(stats.binom.sf(8, 400, 0.01))
    assert sorted(figures(sheet, "Off by (SD)")) == pytest.approx([-z, z])
