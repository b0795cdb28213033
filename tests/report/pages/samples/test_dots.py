"""The dots of the Samples page have true tails, and columns that respect them."""

import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from gamesim_gui import api
from gamesim_gui.api import JaiAlai, MontyHall, Plinko
from tests.support import JACKPOT_BOARD, figures

FROM_E = np.array([66, 232, 496, 792, 924, 792, 496, 232, 66]) / 4096
PRIZES = np.array([100, 500, 1000, 0, 10000, 0, 1000, 500, 100])


def samples(settings, runs=200, **choices):
    return api.simulate(settings, 0, seed=1).page("repeat", runs=runs, **choices)


def chance_in(page):
    return float(re.search(r"the chance is (?:about )?([\d.]+)%", page.note)[1]) / 100


@pytest.mark.parametrize(
    ("typed", "label", "most"),
    [("0.257", "24.2%", 15), ("0.258", "25.8%", 16), ("0.2581", "25.8%", 16), ("25.8%", "25.8%", 16)],
)
def test_a_cut_off_is_labelled_with_a_value_that_a_sample_can_take(typed, label, most):
    page = samples(MontyHall(), rate="stay", size=62, tail=typed)
    assert f"≤ {label}." in page.note
    assert chance_in(page) == pytest.approx(binom.cdf(most, 62, 1 / 3), rel=5e-3)
    assert (
        "No sample lies between 24.2% and 25.8%, so the tail from 0.257 starts at 24.2%." in page.note
    ) == (most == 15)


@pytest.mark.parametrize(
    ("size", "typed", "least"),
    [(3, "66.7%", 2), (30, "66.67%", 20), (30, "0.767", 23), (49, "80%", 40), (3, "0.7", 3)],
)
def test_a_rounded_value_means_that_value_and_a_round_number_means_itself(size, typed, least):
    page = samples(MontyHall(), size=size, tail=typed, side="right")
    assert chance_in(page) == pytest.approx(binom.sf(least - 1, size, 2 / 3), rel=5e-3)


@pytest.mark.parametrize(
    ("typed", "side", "label"), [("3333.33", "left", "≤ $3,333"), ("6667", "right", "≥ $6,667")]
)
def test_a_rounded_mean_prize_means_that_prize(typed, side, label):
    assert f"{label}." in samples(Plinko(), rate="E mean prize", size=3, tail=typed, side=side).note


@pytest.mark.parametrize(
    ("typed", "side", "ending"),
    [
        ("0", "right", "the chance is 100%."),
        ("100%", "left", "the chance is 100%."),
        ("2/3", "both", "the chance is 100%."),
        (
            "25",
            "right",
            "the chance is 0%. A sample always gives from 0% to 100%. For a percentage, type 25%.",
        ),
    ],
)
def test_a_tail_of_everything_or_of_nothing_has_no_doubt(typed, side, ending):
    assert samples(MontyHall(), size=30, tail=typed, side=side).note.endswith(ending)


@pytest.mark.parametrize(
    ("side", "chance"),
    [
        ("left", binom.cdf(75, 100, 2 / 3)),
        ("right", binom.sf(74, 100, 2 / 3)),
        ("both", binom.sf(74, 100, 2 / 3) + binom.cdf(58, 100, 2 / 3)),
    ],
)
def test_a_tail_may_be_on_either_side_or_both(side, chance):
    assert chance_in(samples(MontyHall(), tail=0.75, side=side)) == pytest.approx(chance, rel=5e-3)


def test_the_cut_off_of_a_mean_skips_the_totals_that_no_prizes_make():
    page = samples(Plinko(), rate="E mean prize", size=2, tail=3000)
    pairs = np.array(list(product(range(9), repeat=2)))
    assert "≥ $5,000." in page.note
    assert chance_in(page) == pytest.approx(
        FROM_E[pairs].prod(axis=1) @ (PRIZES[pairs].mean(axis=1) >= 3000), rel=5e-3
    )


@given(
    st.sampled_from(
        [
            (MontyHall(), "switch"),
            (MontyHall(knowing=False), "switch|offered"),
            (Plinko(), "E mean prize"),
            (Plinko(walls=False), "mean right"),
            (JaiAlai(teams=4, target=3), "unfairness"),
        ]
    ),
    st.sampled_from([1, 3, 10, 62, 500]),
    st.sampled_from(["left", "right", "both"]),
    st.floats(0, 1),
)
def test_no_column_straddles_a_cut_off_and_the_dots_beyond_it_are_those_counted(measured, size, side, part):
    settings, rate = measured
    values = samples(settings, rate=rate, size=size).chart.values
    values = values[np.isfinite(values)]
    typed = values.min() + part * np.ptp(values)
    page = samples(settings, rate=rate, size=size, side=side, tail=typed)
    edges = page.chart.edges
    assert (np.diff(edges) > 0).all()
    assert edges[0] < values.min() <= values.max() < edges[-1]
    beyond = [(values > fence.x) == fence.is_upper for fence in page.chart.fences]
    assert f" {np.sum(beyond):,} of {len(values)} samples" in page.note
    columns = np.searchsorted(edges, values)
    for tail in beyond:
        assert not set(columns[tail]) & set(columns[~tail])
    if side != "both":
        assert list(beyond[0]) == list(values >= typed - 1e-9 if side == "right" else values <= typed + 1e-9)


@pytest.mark.parametrize(("rate", "share"), [("stay|offered", "100%"), ("switch|offered", "0%")])
def test_a_certain_event_is_certain(rate, share):
    page = samples(MontyHall(preset="devil"), runs=30, rate=rate, size=20_000)
    assert page.note.endswith(f"30 of 30 samples (100%) were ≥ {share}. In theory the chance is 100%.")


def test_a_certain_mean_is_certain():
    page = samples(Plinko(walls=False, right=1), size=20)
    assert page.note.endswith("200 of 200 samples (100%) were ≥ 12. In theory the chance is 100%.")


def test_a_large_conditional_sample_has_its_exact_tail():
    page = samples(MontyHall(knowing=False), runs=2, rate="switch|offered", size=20_000, tail=0.51)
    offers = np.arange(12_000, 15_000)
    chance = binom.pmf(offers, 20_000, 2 / 3) @ binom.sf(np.ceil(0.51 * offers - 1e-9) - 1, offers, 0.5)
    assert chance_in(page) == pytest.approx(chance, rel=5e-3)


def test_the_tail_of_a_rare_jackpot_has_its_true_chance():
    page = samples(JACKPOT_BOARD, runs=10_000, rate="A mean prize", size=500, tail=2.5)
    found = (np.array(figures(page, "Value")) >= 2.5).sum()
    low, high = binom.interval(0.999, 10_000, chance_in(page))
    assert 100 < low <= found <= high


def test_a_tail_that_cannot_be_worked_out_gets_no_figure():
    board = Plinko(walls=False, rows=16, prizes=[1e6, *[0.01, 1] * 7, 0.01, 1e6])
    page = samples(board, rate="A mean prize", size=500)
    assert "chance" not in page.note
    assert page.chart.expected is None


def test_an_earlier_size_stays_in_outline_on_the_same_axis_with_both_sds():
    board = Plinko(walls=False)
    before = samples(board, runs=1000, size=25)
    after = samples(board, runs=1000, size=100, **{"earlier-size": 25})
    spreads = [np.std(figures(page, "Value"), ddof=1) for page in (before, after)]
    assert after.note.startswith(
        f"The SD was {spreads[0]:.3f} at n = 25, and is {spreads[1]:.3f} at n = 100."
        f" In theory the SDs are {(3 / 25) ** 0.5:.3f} and {(3 / 100) ** 0.5:.3f}"
    )
    assert after.chart.edges[[0, -1]] == pytest.approx(before.chart.edges[[0, -1]], abs=0.1)
    outline = after.chart.outline
    area = np.diff(outline.x) @ outline.y[1:]
    assert area == pytest.approx(1000 * np.diff(after.chart.edges)[0])


@pytest.mark.parametrize("earlier", [1, 2, 3, 500])
def test_an_outline_holds_all_its_dots_and_stays_on_the_axis(earlier):
    chart = samples(MontyHall(), size=57, **{"earlier-size": earlier}).chart
    assert chart.edges[0] <= chart.outline.x.min() <= chart.outline.x.max() <= chart.edges[-1]
    assert np.diff(chart.outline.x) @ chart.outline.y[1:] == pytest.approx(200 * np.diff(chart.edges)[0])


def test_both_tails_start_on_their_own_sides_of_the_mean_under_a_far_wider_outline():
    page = samples(Plinko(), rate="E mean prize", size=20_000, runs=40, side="both", **{"earlier-size": 2})
    lower, upper = sorted(fence.x for fence in page.chart.fences)
    assert lower < FROM_E @ PRIZES < upper
    assert lower + upper == pytest.approx(2 * FROM_E @ PRIZES, abs=0.1)


def test_the_insets_show_the_population_and_the_picked_sample():
    population, sample = samples(Plinko(), rate="E mean prize", size=20, sample=3).chart.insets
    bins = api.simulate(Plinko(), 60, seed=1, slot="E").outcomes()["bin"][40:]
    prizes = PRIZES[bins - 1]
    counts = np.array([(prizes == prize).sum() for prize in sample.places])
    assert (sample.mean, list(sample.heights)) == (prizes.mean(), list(counts / counts.max()))
    assert population.title == "Population: mean $2,558, SD $4,036"
    assert population.mean == pytest.approx(FROM_E @ PRIZES)
    assert population.heights == pytest.approx(np.array([1584, 132, 464, 992, 924]) / 1584)


@pytest.mark.parametrize("tail", ["3.536", "3.75", "3.39", "4.2"])
def test_two_tails_leave_a_bell_with_one_peak(tail):
    board = Plinko(walls=False, rows=10, right=0.3)
    chart = samples(board, size=28, side="both", tail=tail, **{"earlier-size": 7}).chart
    rises = np.diff(chart.expected.y[chart.expected.y > 0.01]) > 0
    assert np.count_nonzero(np.diff(rises)) == 1
