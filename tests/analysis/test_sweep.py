"""A sweep runs each value of one setting."""

import pytest

from gamesim_gui import api
from gamesim_gui.analysis.sweep import points_in
from tests.support import figures


def test_a_sweep_has_the_formula_and_the_runs_of_each_setting():
    sheet = api.sweep(api.MontyHall(), "switch", "doors", [3, 4, 10], seed=4)
    assert figures(sheet, "Exact") == pytest.approx([2 / 3, 3 / 8, 9 / 80])
    assert figures(sheet, "Count")[2] == api.simulate(api.MontyHall(doors=10), seed=4).rate("switch").hits


def test_a_sweep_names_the_values_that_it_leaves_out():
    sheet = api.sweep(api.JaiAlai(target=3), "win 5", "teams", [3, 4, 5], seed=1)
    assert figures(sheet, "Teams") == [5]
    assert "Left out: 3 and 4" in sheet.note


@pytest.mark.parametrize("span", ["9:3", "2:5", "3:101", "3:9:0", "3:9:0.5"])
def test_a_bad_range_is_refused(span):
    with pytest.raises(api.InputError):
        points_in(span, api.MontyHall().scales()["doors"])


def test_one_teams_skill_can_be_swept():
    swept = api.sweep(api.JaiAlai(teams=3, target=1), "win 2", "skill-2", [0.5, 3])
    assert figures(swept, "Exact") == pytest.approx([1 / 3, 3 / 4])


def test_a_host_who_opens_all_follows_a_sweep_of_doors():
    swept = api.sweep(api.MontyHall(opens="all"), "switch", "doors", [3, 10, 100])
    assert figures(swept, "Exact") == pytest.approx([2 / 3, 9 / 10, 99 / 100])
