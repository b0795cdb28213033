"""The dots of the Samples page have true tails and curves, in panels on one axis."""

import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import find_peaks
from scipy.stats import binom, norm, skew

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
    ("size", "typed", "label", "least"),
    [
        (3, "2/3", "66.67%", 2),
        (3, "66.7%", "66.67%", 2),
        (30, "0.767", "76.667%", 23),
        (3, "70%", "70%", 3),
        (49, "80", "80%", 40),
        (30, "0.75", "75%", 23),
    ],
)
def test_a_tail_starts_at_the_typed_number_or_the_value_that_is_written_so(size, typed, label, least):
    page = samples(MontyHall(), size=size, tail=typed, side="right")
    assert f"≥ {label}." in page.note
    assert chance_in(page) == pytest.approx(binom.sf(least - 1, size, 2 / 3), rel=5e-3)


@pytest.mark.parametrize(
    ("typed", "side", "chance"), [("0", "right", "100%"), ("100%", "left", "100%"), ("120%", "right", "0%")]
)
def test_a_tail_of_everything_or_of_nothing_has_no_doubt(typed, side, chance):
    assert samples(MontyHall(), size=30, tail=typed, side=side).note.endswith(f"the chance is {chance}.")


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


def test_the_tail_of_a_mean_has_the_chance_of_its_pairs_of_prizes():
    page = samples(Plinko(), rate="E mean prize", size=2, tail=3000)
    pairs = np.array(list(product(range(9), repeat=2)))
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
    st.floats(0, 1),
)
def test_a_tail_that_is_dragged_to_a_dot_starts_there_and_moves_no_column(measured, size, part):
    settings, rate = measured
    chart = samples(settings, rate=rate, size=size).chart
    values = chart.pile.values[np.isfinite(chart.pile.values)]
    assert chart.axis.low <= chart.pile.edges[0] < values.min() <= values.max() < chart.pile.edges[-1]
    dot = np.quantile(values, part, method="nearest")
    typed = chart.drag(0, dot).changes[-1].text
    page = samples(settings, rate=rate, size=size, tail=typed)
    (cut,) = page.chart.cuts
    assert list(page.chart.pile.edges) == list(chart.pile.edges)
    if rate in ("switch", "mean right") and size < 100:
        assert cut.value == pytest.approx(dot)
    assert abs(cut.value - dot) <= max(chart.axis.width / 50, 1 / size)
    beyond = values >= cut.value - 1e-9 if cut.is_upper else values <= cut.value + 1e-9
    assert page.note.startswith(f"{beyond.sum():,} of {len(values)} sample ")


@pytest.mark.parametrize(
    ("settings", "rate", "value"),
    [
        (MontyHall(preset="devil"), "stay|offered", "100%"),
        (MontyHall(preset="devil"), "switch|offered", "0%"),
        (Plinko(walls=False, right=1), "mean right", "12"),
    ],
)
def test_a_certain_event_is_certain(settings, rate, value):
    note = samples(settings, runs=30, rate=rate, size=200, tail=value).note
    assert re.match(rf"30 of 30 sample \w+ \(100%\) were ≥ {value}\.", note)
    assert note.endswith("In theory the chance is 100%.")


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
    page = samples(board, rate="A mean prize", size=500, tail=100)
    assert "chance" not in page.note
    assert [curve.name for curve in page.chart.pile.curves] == ["Normal curve"]


def test_the_panels_have_the_population_the_picked_sample_and_the_means():
    chart = samples(Plinko(), rate="E mean prize", size=20, sample=3).chart
    population, sample = chart.strips
    prizes = api.simulate(Plinko(), 200 * 20, seed=1, slot="E").outcomes()["prize"].reshape(200, 20)
    mu = FROM_E @ PRIZES
    sigma = (FROM_E @ (PRIZES - mu) ** 2) ** 0.5
    lean = FROM_E @ (PRIZES - mu) ** 3 / sigma**3
    assert population.heading.figures == f"μ = $2,558, σ = $4,036, skew {lean:.2f}"
    assert population.heights == pytest.approx(np.array([1584, 132, 464, 992, 924]) / 4096)
    assert list(sample.heights) == [(prizes[2] == prize).sum() for prize in sample.places]
    assert sample.heading.figures == f"x̄ = ${prizes[2].mean():,.0f}, s = ${prizes[2].std(ddof=1):,.0f}"
    means = prizes.mean(axis=1)
    assert chart.pile.heading.figures == (
        f"mean ${means.mean():,.0f}, SD ${means.std(ddof=1):,.0f} (σ/√n = ${sigma / 20**0.5:,.0f}),"
        f" skew {skew(means):.2f}"
    )
    normal = chart.pile.curves[-1]
    width = np.diff(chart.pile.edges)[0]
    assert normal.y == pytest.approx(200 * width * norm.pdf(normal.x, mu, sigma / 20**0.5))


@pytest.mark.parametrize(("size", "is_zoomed"), [(1, False), (100, False), (1000, True)])
def test_the_means_share_the_populations_axis_until_they_are_too_narrow(size, is_zoomed):
    chart = samples(Plinko(), rate="E mean prize", size=size).chart
    assert chart.strips_axis.low <= 0 < 10_000 <= chart.strips_axis.high
    assert (chart.axis != chart.strips_axis) == is_zoomed


def test_the_axis_leaves_out_a_thin_tail_but_never_a_rare_jackpot():
    assert samples(Plinko(walls=False, right=0.05), size=25).chart.strips_axis.high == 4
    board = Plinko(walls=False, rows=16, prizes=[1e6, *[1] * 16])
    assert samples(board, rate="A mean prize", size=25).chart.strips_axis.high == 1e6


@pytest.mark.parametrize("earlier", ["", 2, 25, 500])
def test_the_exact_curve_has_a_hump_for_each_number_of_jackpots_whatever_came_before(earlier):
    pile = samples(Plinko(), rate="E mean prize", size=30, earlier_size=earlier).chart.pile
    exact = pile.curves[0]
    humps, _ = find_peaks(exact.y, prominence=exact.y.max() / 10)
    others = (FROM_E @ PRIZES - 10_000 * FROM_E[4]) / (1 - FROM_E[4])
    jackpots = np.arange(3, 12)
    assert exact.x[humps] == pytest.approx((10_000 * jackpots + others * (30 - jackpots)) / 30, abs=20)
    assert np.diff(pile.edges)[0] < (10_000 - others) / 30 / 4


@pytest.mark.parametrize(
    ("settings", "rate", "size"), [(Plinko(), "E mean prize", 100), (Plinko(walls=False), "mean right", 28)]
)
def test_the_bell_arrives(settings, rate, size):
    exact, normal = samples(settings, rate=rate, size=size).chart.pile.curves
    assert exact.y == pytest.approx(np.interp(exact.x, normal.x, normal.y), abs=normal.y.max() / 15)
