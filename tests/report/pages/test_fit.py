"""The Fit page says how far each count is from what was expected."""

import numpy as np
import pytest
from scipy import stats

from gamesim_gui import api
from gamesim_gui.api import JaiAlai, MontyHall
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.report.page import PageContent
from gamesim_gui.report.pages.fit import furthest_off
from tests.support import drawn_results, figures, fit_run


def test_a_right_run_seldom_shows_a_row_past_four_deviations_and_never_expects_nothing():
    game = game_of(JaiAlai())
    odds, far = game.exact(), 0
    for seed in range(200):
        sheet = PageContent(None, furthest_off(fit_run(drawn_results(game, odds, 1000, seed).run, odds), 10))
        far += abs(figures(sheet, "Off by (SD)")[0]) > 4
        assert "0.0" not in [sheet.table.columns[2].text(row) for row in range(10)]
    assert far <= 5


def test_a_rare_outcomes_deviation_is_the_exact_tail_on_the_normal_scale():
    sheet = PageContent(None, furthest_off(api.fit(MontyHall(doors=100, opens=98), "stay,9\nswitch,391").fit))
    z = stats.norm.isf(stats.binom.sf(8, 400, 0.01))
    assert sorted(figures(sheet, "Off by (SD)")) == pytest.approx([-z, z])


def test_the_dots_are_standardised_residuals_as_in_the_table():
    result = api.simulate(api.Plinko(walls=False, rows=4), 200, seed=1)
    counts = np.array(list(result.tally.values()))
    chances = stats.binom.pmf(range(5), 4, 0.5)
    residuals = sorted((counts - 200 * chances) / np.sqrt(200 * chances * (1 - chances)))
    page = result.page("fit")
    assert sorted(page.chart.lines[1].y) == pytest.approx(residuals)
    assert sorted(figures(page, "Off by (SD)")) == pytest.approx(residuals)


def test_rare_outcomes_are_pooled_so_that_the_dots_are_about_normal():
    dots = np.concatenate(
        [api.simulate(JaiAlai(), 1000, seed=seed).page("fit").chart.lines[1].y for seed in range(5)]
    )
    assert not (dots == 0).any()
    assert (dots.std(), (np.abs(dots) < 2).mean()) == pytest.approx((1, 0.955), abs=0.06)
