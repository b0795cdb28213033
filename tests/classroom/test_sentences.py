"""The sentences of the class's pages give figures that are worked out apart from them."""

import re

import numpy as np
import pytest
from scipy import stats

from gamesim_gui.api import JaiAlai, MontyHall, Plinko
from tests.sentences import BINS_FROM, PRIZES, bayes_factor, unevenness, win_chances, with_classes
from tests.support import figures


def switching(*groups):
    """Return a row for each group that only switched, given its wins and games."""
    return [[f"Group {at}", "", "", wins, games] for at, (wins, games) in enumerate(groups, 1)]


@pytest.mark.parametrize(
    ("settings", "stream", "guesses", "count", "answer"),
    [
        (MontyHall(), "all", {"Stay": 9, "Switch": 4, "No difference": 17}, "4 of 30", "Switch"),
        (MontyHall(knowing=False), "all", {"Stay": 3, "No difference": 4}, "4 of 7", "No difference"),
        (JaiAlai(), "all", {"1": 9, "2": 4, "8": 3}, "13 of 16", "1 or 2"),
        (Plinko(), "E", {"A": 4, "E": 9}, "9 of 13", "E"),
        # The middle bin of four rows has a chance of 6/16.
        (Plinko(walls=False, rows=4), "A", {"20–40%": 3, "40–60%": 4}, "3 of 7", "20–40%"),
    ],
)
def test_the_hands_for_the_right_answer_are_counted(tmp_path, settings, stream, guesses, count, answer):
    note = with_classes(settings, tmp_path, stream, Ours=guesses).page("class").note
    assert re.fullmatch(rf"{count} in the class [a-z ]+ \({answer}\)\.", note)


def test_pooled_classes_add_up_their_hands(tmp_path):
    result = with_classes(MontyHall(), tmp_path, A={"Stay": 9, "Switch": 4}, B={"Stay": 1, "Switch": 7})
    assert result.page("class", classes="pooled").note == "11 of 21 in all classes guessed right (Switch)."


def test_pooled_wins_by_team_get_pearsons_test(tmp_path):
    first, second = [22, 9, 15, 14, 19, 12, 8, 13], [2, 1, 5, 4, 9, 2, 8, 3]
    result = with_classes(JaiAlai(), tmp_path, A=[["Ann", *first]], B=[["Bo", *second]])
    statistic, p = stats.chisquare(np.add(first, second), 146 * win_chances())
    assert result.page("class", classes="pooled").note == (
        "The commonest winning team was 5, with 28 of our 146 games."
        " The gap from theory is unusual, but it is too early to rule out luck."
        " Luck could explain the gap between the classes."
        f" At a single look: χ² = {statistic:.1f}, 7 df, p = {p:.3f}."
    )


def test_two_strategies_get_a_binomial_test_each_and_the_worse_counts_double(tmp_path):
    page = with_classes(MontyHall(), tmp_path, Ours=[["Ann", 9, 20, 9, 15], ["Bo", 10, 20, 8, 15]]).page(
        "class"
    )
    p = 2 * 2 * stats.binom.sf(18, 40, 1 / 3)
    assert page.note.endswith(f"the worst of 2 exact binomial tests, p = {p:.2f}.")


def test_a_class_hears_what_it_found_and_never_that_it_is_close(tmp_path):
    note = with_classes(MontyHall(), tmp_path, Ours=[["Ann", 16, 30, 14, 30]]).page("class").note
    assert note.startswith(
        "We won 47% by switching and 53% by staying. Luck could explain the gap from theory."
    )


@pytest.mark.parametrize("wins", range(17, 30))
def test_a_gap_is_unusual_below_five_per_cent_and_more_than_luck_past_the_bayes_factor(tmp_path, wins):
    verdict = "is unusual" if 2 * stats.binom.cdf(wins, 50, 2 / 3) < 0.05 else "Luck could explain"
    if bayes_factor(wins, 50, 2 / 3) >= 2 * 100:
        verdict = "is more than luck"
    assert verdict in with_classes(MontyHall(), tmp_path, Ours=switching((wins, 50))).page("class").note


@pytest.mark.parametrize(
    ("wins", "verdict"), [(23, "is more than luck"), (50, "is unusual"), (51, "could explain")]
)
def test_classes_side_by_side_are_compared_with_each_other(tmp_path, wins, verdict):
    pearson = stats.chi2_contingency([[57, 3], [wins, 60 - wins]], correction=False).pvalue
    assert (pearson < 0.05) == (wins < 51)
    result = with_classes(
        MontyHall(), tmp_path, A=switching((57, 60)), B=switching((wins - 15, 40), (15, 20))
    )
    headline, _, together = result.page("class", classes="side-by-side").note.partition(" All together: ")
    assert verdict in headline
    assert "between the classes" in headline
    assert together.startswith(f"We won {(57 + wins) / 120:.0%} by switching.")
    chart = result.page("groups", classes="side-by-side").chart
    assert list(chart.pile.colours) == [chart.kinds[name] for name in "ABB"]
    assert chart.kinds["A"] != chart.kinds["B"]


def test_a_small_class_has_its_whiskers(tmp_path):
    bars = with_classes(MontyHall(), tmp_path, Ours=[["Ann", 11, 32, 5, 8]]).page("class").chart.series[0]
    assert (bars.low[1], bars.high[1]) == pytest.approx(
        tuple(stats.binomtest(5, 8).proportion_ci(method="wilson"))
    )


def test_groups_that_tie_are_written_with_few_digits(tmp_path):
    note = with_classes(MontyHall(), tmp_path, Ours=switching(*[(7, 10)] * 7)).page("groups").note
    assert note.startswith("Every group got 70%. In theory, luck alone scatters them around 67%")


def test_groups_say_when_they_cannot_give_the_rate_that_was_asked_for(tmp_path):
    result = with_classes(JaiAlai(), tmp_path, Ours=[["Ann", 3, 2], ["Bo", 1, 4]])
    assert (
        "cannot give “Mean length in points”, so this is “Team 8 wins”"
        in result.page("groups", rate="mean points").note
    )
    assert "cannot give" not in result.page("groups").note


def test_the_first_row_in_doubt_is_named_and_the_others_are_counted(tmp_path):
    result = with_classes(MontyHall(), tmp_path, Ours=switching((7, 10), (11, 10), (12, 10), (13, 10)))
    assert result.page("class").note.startswith(
        "Row 2 has more Switch wins than games. Also in doubt: 2 more rows."
    )


@pytest.mark.parametrize(
    "groups",
    [[(5, 10), (9, 10), (6, 10), (7, 10)], [(2, 5), (4, 5), (3, 5), (29, 40)]],
    ids=["alike", "unlike"],
)
def test_every_group_counts_toward_the_sd_that_luck_gives(tmp_path, groups):
    wins, games = np.transpose(groups)
    shares = wins / games
    assert with_classes(MontyHall(), tmp_path, Ours=switching(*groups)).page("groups").note == (
        f"Our groups got from {shares.min():.0%} to {shares.max():.0%},"
        f" with an SD of {shares.std(ddof=1):.0%}."
        f" In theory, luck alone scatters them around 67% with an SD of {np.mean(2 / 9 / games) ** 0.5:.0%}."
    )


def test_groups_mean_prizes_scatter_by_sigma_over_root_n(tmp_path):
    disks = np.array([[0, 1, 2, 4, 6, 3, 2, 1, 1], [1, 2, 3, 5, 2, 4, 3, 0, 0], [0, 0, 4, 3, 5, 5, 1, 2, 0]])
    rows = [[name, *counts] for name, counts in zip(("Ann", "Bo", "Cy"), disks, strict=True)]
    means, prize = disks @ PRIZES / 20, BINS_FROM["E"] @ PRIZES
    spread = (BINS_FROM["E"] @ (PRIZES - prize) ** 2 / 20) ** 0.5
    assert with_classes(Plinko(), tmp_path, "E", Ours=rows).page("groups", rate="E mean prize").note == (
        f"Our groups got from ${min(means):,.0f} to ${max(means):,.0f},"
        f" with an SD of ${means.std(ddof=1):,.0f}."
        f" In theory, luck alone scatters them around ${prize:,.0f} with an SD of ${spread:,.0f}."
    )


def test_groups_that_cannot_differ_are_given_no_sd(tmp_path):
    result = with_classes(MontyHall(offer_on_car=0), tmp_path, Ours=switching((5, 5), (8, 8)))
    assert result.page("groups").note == "Every group got 100%. In theory, every group gets 100%."


@pytest.mark.parametrize(
    ("wins", "games", "level", "conclusion"),
    [
        (36, 54, 0.01, "Luck would hardly ever do this well, so switching helps."),
        (23, 32, 0.01, "Luck would seldom do this well, which is some evidence that switching helps."),
        (20, 30, 0.05, "Luck would seldom do this well, which is some evidence that switching helps."),
        (39, 64, 0.05, "Luck could match our result, so we have not shown that switching helps."),
        (9, 32, 0.01, "Luck could match our result, so we have not shown that switching helps."),
        (
            18,
            54,
            0.01,
            "We have not shown that switching helps. In fact, luck would hardly ever do this badly.",
        ),
    ],
)
def test_the_conclusion_changes_at_one_and_at_five_per_cent(tmp_path, wins, games, level, conclusion):
    assert stats.binom.cdf(min(wins, games - wins), games, 1 / 2) == pytest.approx(level, rel=0.04)
    note = with_classes(MontyHall(), tmp_path, Ours=switching((wins, games))).page("belief").note
    assert note.startswith(conclusion)


def test_the_test_of_switching_counts_its_games_and_its_simulated_classes(tmp_path):
    rows = [["Ann", 3, 10, 9, 20], ["Bo", 4, 15, 8, 20]]
    page = with_classes(MontyHall(doors=4), tmp_path, Ours=rows).page("belief")
    reached = sum(wins >= 17 for wins in figures(page, "Count"))
    assert page.note.endswith(
        f" {reached} of 1,000 simulated classes reached our 17 wins in 40 Switch games"
        f" (p = {reached / 1000:.3f})."
        f" In theory, p = {stats.binom.sf(16, 40, 1 / 3):.3f} (one-sided)."
        " The test uses only our 40 Switch games. In each simulated game, the chance of a win is 1/3."
    )


@pytest.mark.parametrize(("games", "exact"), [(19, f"p = {2**-19:.7f}"), (20, "p < 0.000001")])
def test_a_result_that_no_simulated_class_reaches_is_given_bounds(tmp_path, games, exact):
    note = with_classes(MontyHall(), tmp_path, Ours=switching((games, games))).page("belief").note
    assert f"Switch games (p < 0.001). In theory, {exact} (one-sided)." in note


@pytest.mark.parametrize(
    ("games", "said"), [(100_000, "our 50,000 wins in 100,000"), (100_001, "and ours has 100,001.")]
)
def test_the_largest_class_that_is_simulated_has_a_hundred_thousand_games(tmp_path, games, said):
    assert said in with_classes(MontyHall(), tmp_path, Ours=switching((50_000, games))).page("belief").note


def test_the_test_of_equal_bins_gives_the_unevenness_of_the_class(tmp_path):
    disks = [4, 10, 20, 18, 21, 14, 16, 6, 1]
    note = with_classes(Plinko(), tmp_path, "E", Ours=[["Ann", *disks]]).page("belief").note
    assert float(re.search(r"reached our unevenness of ([\d.]+)%", note)[1]) == pytest.approx(
        100 * unevenness(disks), abs=0.05
    )


def test_samples_take_the_size_of_the_class(tmp_path):
    result = with_classes(MontyHall(), tmp_path, Ours=switching((5, 10), (6, 10)))
    assert result.page("repeat", runs=100).note.startswith("The shares of samples of 20 have")


def test_swapped_columns_in_a_small_class_are_more_than_luck(tmp_path):
    assert (
        "is more than luck"
        in with_classes(MontyHall(), tmp_path, Ours=[["Ann", 12, 12, 0, 12]]).page("class").note
    )
