"""The pages of results answer to clicks, drags and their controls."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from scipy.stats import binom, binomtest

from gamesim_gui import api
from tests.ui.user import set_choices


def pool_monty(user):
    tab = user.open_tab("monty-hall", seed=1)
    view = user.open_page("class")
    user.keys("6", "<Return>", "5", "<Return>", "19", "<Return>")
    user.open_view("class/results")
    user.paste("".join(f"Pair {n}\t{n % 2 + 3}\t10\t{n % 3 + 5}\t10\n" for n in range(30)))
    return tab, view


def test_a_guess_and_thirty_results_are_pooled_and_judged(user):
    tab, view = pool_monty(user)
    assert list(view.content.chart.series[0].values) == [105 / 300, 180 / 300]
    user.run(1000)
    assert "guessed right" not in tab.results.line.text()
    user.press("F4")
    user.settle()
    p_value = 2 * 2 * binom.cdf(180, 300, 2 / 3)
    assert p_value == pytest.approx(2 * binomtest(180, 300, 2 / 3).pvalue, rel=0.2)
    assert tab.results.answer.text() == (
        "We won 60% by switching and 35% by staying."
        " The gap from theory is unusual, but it is too early to rule out luck."
    )
    assert f"p = {p_value:.3f}." in tab.results.line.accessibleDescription()
    assert "5 of 30 in the class guessed right (Switch)." in tab.results.line.text()


def test_the_groups_and_the_belief_follow_from_the_classs_rows(user):
    tab, view = pool_monty(user)
    user.press("F4")
    user.open_page("groups")
    chart = view.content.chart
    assert list(chart.pile.values) == [(n % 3 + 5) / 10 for n in range(30)]
    (exact,) = chart.pile.curves
    assert exact.y == pytest.approx(30 * binom.pmf(exact.x.round(1) * 10, 10, 2 / 3))
    assert chart.tip(4).startswith("Pair 4")
    user.open_page("belief")
    assert tab.results.answer.text().endswith("how often would a class do as well as ours?")
    for button, classes in (("+1", 1), ("+10", 11), ("+1,000", 1011)):
        before = list(view.content.chart.pile.values)
        user.click(view.controls.widgets[button])
        user.settle()
        values = list(view.content.chart.pile.values)
        assert (len(values), values[: len(before)]) == (classes, before)
        assert tab.results.answer.text().startswith(f"0 of {classes} simulated class") == (classes < 100)
    assert tab.transport.count.text() == "1,011 simulated classes"
    assert tab.results.answer.text() == "Luck would hardly ever do this well, so switching helps."
    assert (
        f"In theory, p = {binom.sf(179, 300, 0.5):.5f} (one-sided)."
        in tab.results.line.accessibleDescription()
    )


def test_the_samples_start_at_the_classs_size_and_its_result(user):
    _, view = pool_monty(user)
    user.press("F4")
    user.open_page("repeat")
    user.click(view.controls.widgets["+10"])
    user.settle()
    chart = view.content.chart
    wins = np.diff([api.simulate(api.MontyHall(), 300 * runs, seed=1).tally["switch"] for runs in range(11)])
    assert list(chart.pile.values) == list(wins / 300)
    assert chart.marks[-1][:2] == ("Class: 60%", 0.6)
    assert not chart.cuts


def test_the_binomial_from_sliders_to_the_distribution_of_the_mean(user):
    tab = user.open_tab("plinko", seed=1)
    user.pick(tab.settings.preset, "Galton's quincunx")
    view = tab.results.page_view
    for name, value in (("rows", 10), ("right", 30)):
        tab.settings.form.sliders[name].setValue(value)
    exact = binom.pmf(range(11), 10, 0.3)
    user.until(
        lambda: (
            view.isVisible()
            and view.content.chart.curves
            and view.content.chart.curves[0].y == pytest.approx(exact)
        )
    )
    assert (view.content.chart.labels[0], view.content.chart.spread) == ("0", pytest.approx((3, 2.1**0.5)))
    assert [page.name for page in tab.model.pages.offered] == [
        "bins",
        "class",
        "groups",
        "belief",
        "repeat",
        "compare",
        "convergence",
        "fit",
        "speed-up",
    ]

    user.run(1000)
    user.drag(view.chart, 2.6 / 11.2, 4.6 / 11.2)
    share = tab.session.run.counts[0, 2:5].sum() / 1000
    assert (
        view.content.chart.subtitle == f"P(2 ≤ X ≤ 4): {share:.1%} simulated, {exact[2:5].sum():.2%} exact."
    )

    user.open_page("repeat")
    user.type(view.controls.widgets["size"].field, 25)
    user.click(view.controls.widgets["+1,000"])
    user.settle()
    assert f"SD is {(2.1 / 25) ** 0.5:.3f}" in tab.results.line.text()
    user.drag(view.chart, 0.2, 0.38)
    left_tail = np.floor(view.content.chart.cuts[0].value * 25 + 1e-9) / 25
    assert f"is {binom.cdf(round(left_tail * 25), 250, 0.3) * 100:.3g}%" in tab.results.line.text()
    in_tail = (view.content.chart.pile.values <= left_tail + 1e-9).sum()
    assert tab.results.answer.text().startswith(f"{in_tail} of 1,000")


def test_doubling_is_compared_and_swept(user):
    tab = user.open_tab("jai-alai", seed=1)
    user.run("1e4")
    user.press("Shift+F5")
    view = user.open_page("compare")
    user.click(view.controls.widgets["Keep this run"])
    user.pick(tab.settings.preset, "Straight Seven")
    user.press("F5")
    user.settle()
    user.relaunch()
    view = user.window.tab.results.page_view
    user.until(
        lambda: (
            user.window.tab.results.line.text() == "In theory unfairness was 8.985% before, and 8.237% now."
        )
    )
    kept, now = view.content.chart.series
    assert kept.values[7] == api.simulate(api.JaiAlai(), 10**5, seed=1).rate("win 8").share
    assert now.values[7] == api.simulate(api.JaiAlai(double_from=0), 10**5, seed=1).rate("win 8").share
    assert view.content.chart.subtitle.startswith("Double from point: 8 → never.")
    user.open_view("compare/sweep")
    user.settle()
    assert view.content.table.columns[-1].values[[0, 8]] == pytest.approx([0.0824, 0.0898], abs=1e-4)


def test_the_tree_opens_on_two_branches_in_proportion(user):
    user.open_tab("monty-hall")
    user.run("1e5")
    view = user.open_page("tree")
    box = view.chart.area.box
    tips = [view.chart.probe(QPointF(box.left() + 9, y)) for y in np.arange(box.top(), box.bottom())]
    goat, car = (
        sum(bool(tip) and tip.tip.startswith(f"Picks a {prize}") for tip in tips) for prize in ("goat", "car")
    )
    assert (len(view.content.chart.roots), goat / car) == (2, pytest.approx(2, abs=0.1))


def test_a_legend_entry_switches_its_layer(user):
    user.run(100)
    view = user.window.tab.results.page_view
    chart = view.chart
    points = (QPointF(x, y) for y in range(0, 80, 4) for x in range(0, 400, 8))
    user.click(chart.viewport(), next(point for point in points if chart.layer_at(point) == "Second"))
    assert view.content.chart.hidden == {"Third"}


def test_the_threads_are_set_on_the_speed_up_page(user):
    tab = user.open_tab("plinko")
    set_choices(tab.model, {"speed-size": "1000"})
    tab.model.pages.open("speed-up")
    user.settle()
    user.pick(tab.results.page_view.controls.widgets["threads"], "Run uses 1 thread")
    user.run("1e6")
    assert tab.session.run.threads == 1


def test_the_key_for_the_next_page_visits_every_view(user):
    user.open_tab("monty-hall")
    user.run(100)
    view = user.open_page("class")
    seen = []
    for _ in range(5):
        user.press("F9")
        user.settle()
        seen += [each.text() for each in view.controls.widgets["view"].buttons.values() if each.isChecked()]
    assert seen == ["Our results", "Groups", "Test", "Dots", "Intervals"]


def test_keeping_a_run_sets_its_size_beside_run_unless_that_is_nearly_there(user):
    tab = user.open_tab("monty-hall")
    user.press("Shift+F8")
    for expected in ("1000", "2,001"):
        user.run(1000)
        user.click(user.open_page("compare").controls.widgets["Keep this run"])
        assert tab.transport.trials.text() == expected


@pytest.mark.parametrize("is_sliding", [False, True])
def test_a_topic_goes_as_soon_as_new_rules_take_it_away(user, is_sliding):
    tab = user.open_tab("plinko")
    tab.display.exploring.set(is_sliding)
    assert tab.results.page_bar.buttons["Slots"].isVisible()
    tab.model.runs.configure(api.Plinko(walls=False))
    assert not tab.results.page_bar.buttons["Slots"].isVisible()
