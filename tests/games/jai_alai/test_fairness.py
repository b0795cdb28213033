"""Unfairness has its known values, on the pages and in the explanation."""

from importlib.resources import files

import pytest

from gamesim_gui import api
from gamesim_gui.api import JaiAlai
from tests.support import ROOT, figures


@pytest.mark.parametrize(("double_from", "unfairness"), [(0, "8.24%"), (8, "8.98%")])
def test_unfairness(double_from, unfairness):
    result = api.simulate(JaiAlai(double_from=double_from), 1000, seed=1)
    to_hand_over = sum(max(0, result.rate(f"win {team}").hits - 125) for team in range(1, 9))
    assert result.page("finishes").note.endswith(
        f"{to_hand_over / 10:.1f}% in this run and {unfairness} in theory."
    )


def test_the_explanation_says_whom_doubling_hurts():
    doubled, straight = (api.exact_odds(JaiAlai(double_from=point)) for point in (8, 0))
    assert [team for team in range(1, 9) if doubled[f"win {team}"] < straight[f"win {team}"]] == [
        3,
        4,
        5,
        6,
        7,
    ]
    for page in (files("gamesim_gui.resources").joinpath("jai-alai.md"), ROOT / "README.md"):
        text = " ".join(page.read_text("utf-8").split())
        assert all(part in text for part in ("less fair", "hurts teams 3 to 7", "8.24%", "8.98%"))


def test_the_map_of_fairness_has_the_known_values_and_marks_what_is_simulated():
    page = api.simulate(api.JaiAlai(), 0).page("fairest")
    keys = zip(figures(page, "Target"), figures(page, "Double from"), strict=True)
    found = dict(zip(keys, zip(figures(page, "Unfairness"), figures(page, "How"), strict=True), strict=True))
    assert found[7, 8] == (pytest.approx(0.0898, abs=1e-4), "exact")
    assert found[7, 0][0] == pytest.approx(0.0824, abs=0.002)
    assert len(page.chart.dotted) == figures(page, "How").count("simulated") > 0
    assert page.chart.square(5, 7)[1].values == {"target": 7, "double_from": 8}
