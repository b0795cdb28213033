"""The Repeat page says how often runs catch the truth."""

import pytest

from gamesim_gui import api
from gamesim_gui.api import MontyHall
from tests.support import figures, wilson_coverage


@pytest.mark.parametrize(
    ("settings", "rate", "chance", "trials"),
    [
        (MontyHall(doors=100), "stay", 0.01, 17),
        (MontyHall(), "stay", 1 / 3, 1),
        (MontyHall(), "switch", 2 / 3, 100),
    ],
)
def test_repeat_states_the_exact_coverage(settings, rate, chance, trials):
    note = api.repeat(settings, rate, 50, trials, seed=1).note
    assert f"In theory, {wilson_coverage(trials, chance):.1%} do" in note


def test_a_run_that_is_tied_does_not_find_the_best():
    sheet = api.repeat(MontyHall(), "switch", 200, 2, seed=1)
    assert f"matched in {sum(hits < 2 for hits in figures(sheet, 'Count'))} of 200" in sheet.note
