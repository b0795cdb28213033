"""A class's result is tested against the belief that only luck matters, and its groups are charted."""

import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.stats import binom, multinomial

from gamesim_gui import api
from gamesim_gui.analysis.unevenness import theory_of_unevenness
from gamesim_gui.api import JaiAlai, MontyHall, Plinko
from gamesim_gui.classroom.classes import ClassWork, with_work


def page_of(name, settings, rows):
    results = api.simulate(settings, 0, seed=1)._results
    game = results.run.game
    work = ClassWork().with_rows(game, results.stream, [[str(cell) for cell in row] for row in rows])
    return game.pages.find(name).content(replace(results, classes=with_work({}, "Ours", game, work)))


def p_values(page):
    return [float(p) for p in re.findall(r"p = ([\d.]+\d)", page.words)]


@pytest.mark.parametrize(
    ("settings", "even", "wins", "conclusion"),
    [
        (MontyHall(), 1 / 2, 29, "hardly ever do this well, so switching helps"),
        (MontyHall(), 1 / 2, 26, "some evidence that switching helps"),
        (MontyHall(knowing=False), 1 / 2, 21, "we have not shown that switching helps"),
        (MontyHall(), 1 / 2, 10, "luck would hardly ever do this badly"),
        (MontyHall(doors=4), 1 / 3, 15, "we have not shown that switching helps"),
    ],
)
def test_switching_is_tested_against_all_shut_doors_being_alike(settings, even, wins, conclusion):
    page = page_of("belief", settings, [["A", 3, 10, wins - 10, 20], ["B", 4, 10, 10, 20]])
    simulated, exact = p_values(page)
    assert exact == pytest.approx(binom.sf(wins - 1, 40, even), rel=0.05)
    assert simulated == (page.chart.pile.values >= wins / 40).mean()
    low, high = binom.interval(0.999, 1000, exact)
    assert low <= simulated * 1000 <= high
    assert conclusion in page.headline.answer


@pytest.mark.parametrize(("outcomes", "size"), [(2, 7), (3, 12), (4, 9), (5, 3)])
def test_unevenness_has_the_distribution_that_listing_every_result_gives(outcomes, size):
    counts = np.array([each for each in product(range(size + 1), repeat=outcomes) if sum(each) == size])
    chances = multinomial.pmf(counts, size, [1 / outcomes] * outcomes)
    unevenness = np.abs(counts / size - 1 / outcomes).sum(axis=1) / 2
    cuts = np.unique(unevenness.round(12))
    found = theory_of_unevenness(outcomes, size).distribution
    assert found.chance_below(cuts) == pytest.approx([chances[unevenness < cut - 1e-9].sum() for cut in cuts])


def test_equal_teams_are_tested_by_unfairness():
    wins = np.array([22, 19, 15, 14, 9, 12, 8, 13])
    page = page_of("belief", JaiAlai(), [["All of us", *wins]])
    drawn = np.random.default_rng(1).multinomial(112, [1 / 8] * 8, 200_000)
    chance = (np.abs(drawn - 14).sum(axis=1) >= np.abs(wins - 14).sum()).mean()
    simulated, exact = p_values(page)
    assert (exact, simulated) == (pytest.approx(chance, abs=0.004), pytest.approx(chance, abs=0.05))


def test_a_class_of_three_games_has_a_column_at_each_value_that_it_can_take():
    chart = page_of("belief", JaiAlai(), [["All of us", 3]]).chart
    middles = (chart.pile.edges[:-1] + chart.pile.edges[1:]) / 2
    filled = middles[np.histogram(chart.pile.values, chart.pile.edges)[0] > 0]
    assert filled == pytest.approx([5 / 8, 6 / 8, 7 / 8], abs=1e-3)


def test_counts_that_theory_makes_certain_are_said_to_agree():
    devil = MontyHall(offer_on_goat=0)
    assert "exactly what theory predicts" in page_of("class", devil, [["A", 8, 8, 0, 9]]).headline.answer
    assert "is more than luck" in page_of("class", devil, [["A", 8, 8, 1, 9]]).headline.answer


@pytest.mark.parametrize("name", ["belief", "groups"])
@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([], "Type or paste"),
        ([["A", 3, 10, 11, 10]], "Row 1 has more Switch wins"),
        ([["A", 3, 10]], "Switch: 0 of 0"),
    ],
)
def test_there_is_no_verdict_without_sound_results(name, rows, reason):
    page = page_of(name, MontyHall(), rows)
    assert (page.chart, page.headline.answer) == (None, "")
    assert reason in page.note


def test_a_class_too_large_to_simulate_is_told_the_limit():
    assert "up to 100,000 games" in page_of("belief", MontyHall(), [["A", 1, 2, 600_000, 10**6]]).note


def test_groups_of_unlike_sizes_lie_under_the_mixture_of_their_distributions():
    page = page_of("groups", MontyHall(), [["A", "", "", 3, 5], ["B", "", "", 14, 20], ["C", 1, 5]])
    edges = page.chart.pile.edges
    expected = sum(np.diff(binom.cdf(np.floor(edges * size), size, 2 / 3)) for size in (5, 20))
    assert page.chart.pile.curves[0].y == pytest.approx(expected)
    assert f"an SD of {(2 / 9 * (1 / 5 + 1 / 20) / 2) ** 0.5:.0%}" in page.headline.exact
    assert page.note.startswith("No dot for C")


def test_a_group_of_the_quincunx_has_its_mean():
    page = page_of("groups", Plinko(walls=False, rows=2), [["A", 1, 2, 1], ["B", 0, 1, 3]])
    assert list(page.chart.pile.values) == [1, 1.75]


def test_each_score_that_a_group_of_twenty_can_get_has_a_column_of_its_own():
    edges = page_of(
        "groups", MontyHall(), [[name, "", "", 10 + name, 20] for name in range(6)]
    ).chart.pile.edges
    scores = 20 * (edges[1:] + edges[:-1]) / 2
    assert scores == pytest.approx(np.arange(round(scores[0]), 21), abs=0.01)
