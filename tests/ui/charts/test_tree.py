"""The tree has the chance on each branch, and says what each box counts."""

from collections import Counter

import pytest

from gamesim_gui import api
from tests.ui.user import set_choices


def test_each_branch_has_its_chance_given_its_parent(user, written):
    tab = user.open_tab("monty-hall", seed=5)
    user.run(1000)
    chart = user.open_page("tree").chart
    cars = int(tab.session.run.counts[0, list(tab.session.game.measures.class_rates(0)["Stay"].hits)].sum())

    def texts():
        user.settle()
        tab.results.refresh()
        return Counter(line.text for line in written(chart))

    assert texts()[f"In all, stay wins: {cars} games, {cars / 10:.1f}%. In theory 1/3"]
    set_choices(tab.model, {"branches": "full"})
    # There are 3 cars and 9 picks. The host has a choice after 3 picks, and none after the other 6.
    assert [texts()[chance] for chance in ("1/3", "1/2", "always")] == [3 + 9, 6, 6 + 12]
    set_choices(tab.model, {"branches": "brief"})
    tab.display.toggle_answers()
    hidden = texts()
    assert (hidden[f"{cars / 1000:.0%}"], hidden["100%"]) == (1, 2)
    assert not [text for text in hidden if "/" in text or "theory" in text]


def test_every_branch_and_total_is_drawn_to_scale(user):
    tab = user.open_tab("monty-hall", seed=5)
    tab.model.commands.edit({"doors": 50, "opens": "all"})
    user.run(10_000)
    view = user.open_page("tree").chart
    hits = view.chart.estimates.hits
    boxes = view._plot._boxes(view.area)
    stay, switch = (box for box in boxes if box.fork is None)
    assert stay.filled.width() / switch.filled.width() == pytest.approx(hits[-2] / hits[-1])
    assert hits[-2] / hits[-1] == pytest.approx(1 / 49, abs=0.005)
    heights = [box.filled.height() / hits[box.node.rate] for box in boxes if box.fork is not None]
    assert heights == pytest.approx([heights[0]] * len(heights), rel=0.01)


def test_a_rare_leaf_has_a_line_for_its_words_under_its_fill(user):
    tab = user.open_tab("monty-hall", seed=5)
    tab.model.commands.edit({"doors": 100})
    user.run(10_000)
    view = user.open_page("tree").chart
    rare = [box for box in view._plot._boxes(view.area) if box.fork is not None and box.filled.height() < 10]
    assert len(rare) == 3
    assert min(box.place.bottom() - box.filled.bottom() for box in rare) >= view._plot.text_size


def test_the_totals_count_the_games_that_both_strategies_win():
    chart = api.simulate(api.MontyHall(doors=6, cars=3, opens=1), 100, seed=1).page("tree").chart
    # A switcher has 4 doors, which hide 2 cars after picking a car and 3 after picking a goat.
    assert [chart.estimates.exact[total.rate] for total in chart.totals] == pytest.approx([1 / 2, 5 / 8])
