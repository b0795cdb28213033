"""The sentences of the pages that all games share give figures that are worked out apart from them."""

import json
import math
import re
from collections import Counter
from statistics import multimode

import numpy as np
import pytest
from scipy import stats

from gamesim_gui import api
from gamesim_gui.api import JaiAlai, MontyHall, Plinko
from tests.sentences import BINS_FROM, PRIZES, bayes_factor, reopened, saved, unevenness, win_chances
from tests.support import figures, wilson_coverage


@pytest.mark.parametrize(("games", "form"), [(100, ".0%"), (1000, ".1%")])
def test_convergence_gives_the_range_since_a_tenth_of_the_run(games, form):
    result = api.simulate(MontyHall(), games, seed=1)
    page = result.page("convergence", rate="switch")
    so_far = result.outcomes()["switch_wins"].cumsum() / np.arange(1, games + 1)
    late = [so_far[size - 1] for size in figures(page, "Trials") if size >= games / 10]
    assert page.note.startswith(
        f"Switching wins: {so_far[-1]:{form}} after {games:,} games."
        f" At every point on the chart since game {games // 10}, it has been"
        f" between {min(late):{form}} and {max(late):{form}}. In theory: 66.67%."
    )


def test_the_end_of_a_run_starts_at_a_three_hundredth_of_it_and_says_the_same():
    result = api.simulate(MontyHall(), 30_000, seed=1)
    end = result.page("convergence", span="end")
    assert (figures(end, "Trials")[0], end.note) == (100, result.page("convergence").note)


def test_convergence_gives_no_range_before_a_hundred_games():
    assert "every point" not in api.simulate(MontyHall(), 99, seed=1).page("convergence").note


def test_a_skewed_mean_waits_for_cochrans_number_of_trials():
    mean = BINS_FROM["A"] @ PRIZES
    variance, third = (BINS_FROM["A"] @ (PRIZES - mean) ** power for power in (2, 3))
    result = api.simulate(Plinko(), 100, seed=1, slot="A")
    note = result.page("convergence", rate="A mean prize").note
    assert note.startswith(f"Mean prize from A: ${result.outcomes()['prize'].mean():,.0f} after 100 disks.")
    assert note.endswith(
        f"In theory: ${mean:.2f}. A normal curve describes this mean only from about"
        f" {math.ceil(30 + 25 * third**2 / variance**3)} trials on."
    )


def test_the_fit_of_several_slots_adds_up_their_pearson_tests():
    result = api.simulate(Plinko(slots=3, rows=4), 400, seed=1)
    counts = np.reshape(list(result.tally.values()), (3, 3))
    expected = 50 * np.array([[3, 4, 1], [2, 4, 2], [1, 4, 3]])
    statistic = ((counts - expected) ** 2 / expected).sum()
    p = stats.chi2.sf(statistic, 6)
    assert result.page("fit").note == (
        f"Luck could explain the gap from theory. At a single look: χ² = {statistic:.1f}, 6 df, p = {p:.2f}."
    )


def test_a_pooled_chi_square_says_so():
    assert "df with rare outcomes pooled" in api.simulate(JaiAlai(), 500, seed=1).page("fit").note


def samples(settings, **choices):
    return api.simulate(settings, 0, seed=1).page("repeat", **choices).note


def test_samples_of_a_share_give_their_mean_sd_and_tail():
    wins = api.simulate(MontyHall(), 30 * 50, seed=1).outcomes()["switch_wins"].reshape(30, 50).sum(axis=1)
    high = (wins >= 35).sum()
    assert samples(MontyHall(), runs=30, size=50, tail=0.7) == (
        f"{high} of 30 sample shares ({high / 30:.0%}) were ≥ 70%."
        f" The shares of samples of 50 have an SD of {wins.std(ddof=1) / 50:.1%}."
        f" In theory the SD is {(2 / 9 / 50) ** 0.5:.1%}, around a mean of 66.7%."
        f" In theory the chance is {stats.binom.sf(34, 50, 2 / 3):.1%}."
    )


def test_samples_of_a_mean_give_sigma_over_root_n_at_each_size():
    prizes = api.simulate(Plinko(), 1000, seed=1, slot="E").outcomes()["prize"]
    means, mean = prizes.reshape(20, 50).mean(axis=1), BINS_FROM["E"] @ PRIZES
    sigma = (BINS_FROM["E"] @ (PRIZES - mean) ** 2) ** 0.5
    assert samples(Plinko(), rate="E mean prize", runs=20, size=50) == (
        f"The means of samples of 50 have an SD of ${means.std(ddof=1):,.0f}."
        f" In theory the SD is ${sigma / 50**0.5:,.0f}, around a mean of ${mean:,.0f}."
    )
    assert samples(Plinko(), rate="E mean prize", runs=20, size=50, earlier_size=4).endswith(
        f"the SDs are ${sigma / 2:,.0f} and ${sigma / 50**0.5:,.0f}, around the same mean of ${mean:,.0f}."
    )


def test_samples_that_tie_are_written_with_few_digits():
    board = Plinko(slots=3, rows=2, prizes=[0.1, 0.1, 0.1], multipliers=True)
    assert not re.search(r"\.\d{4}", samples(board, rate="B mean prize", runs=30, size=7))


def test_samples_with_no_offer_are_counted_apart():
    host = MontyHall(knowing=False)
    with_offer = api.simulate(host, 200, seed=1).outcomes()["offer"].reshape(100, 2).any(axis=1).sum()
    note = samples(host, rate="switch|offered", runs=100, size=2, tail=1)
    # One offer is as likely as two.
    assert f"the SD is {((1 / 4 + 1 / 8) / 2) ** 0.5:.0%}, around a mean of 50%." in note
    assert f" of {with_offer} sample shares (" in note
    assert note.endswith(f" {100 - with_offer} samples had no such games.")


def test_samples_of_unfairness_stand_beside_its_exact_value():
    winners = api.simulate(JaiAlai(), 21 * 50, seed=1).outcomes()["win"].reshape(21, 50)
    found = np.array([unevenness(np.bincount(sample - 1, minlength=8)) for sample in winners])
    assert samples(JaiAlai(), rate="unfairness", runs=21, size=50).startswith(
        f"The results of samples of 50 have an SD of {found.std(ddof=1):.1%}."
        f" In theory unfairness is {unevenness(win_chances()):.3%}."
    )


def test_the_intervals_that_caught_the_truth_are_counted_at_the_chosen_level():
    wins = api.simulate(MontyHall(), 40 * 20, seed=1).outcomes()["switch_wins"].reshape(40, 20).sum(axis=1)
    intervals = [stats.binomtest(hits, 20).proportion_ci(0.8, "wilson") for hits in range(21)]
    holds = np.array([low <= 2 / 3 <= high for low, high in intervals])
    assert samples(MontyHall(), runs=40, size=20, level=80, **{"repeat-view": "intervals"}).startswith(
        f"{holds[wins].sum()} of 40 intervals ({holds[wins].mean():.0%}) caught the exact value."
        f" In theory, {stats.binom.pmf(range(21), 20, 2 / 3) @ holds:.1%} of Wilson's intervals do"
    )


def test_the_coverage_of_a_conditional_share_is_weighed_by_each_samples_offers():
    host = MontyHall(knowing=False)
    offers = api.simulate(host, 50 * 4, seed=1).outcomes()["offer"].reshape(50, 4).sum(axis=1)
    coverage = np.mean([wilson_coverage(int(size), 1 / 2) for size in offers if size])
    assert f"In theory, {coverage:.1%} of Wilson" in api.repeat(host, "switch|offered", 50, 4, seed=1).note


def test_intervals_fall_clearly_short_of_their_level_only_past_the_bayes_factor():
    said = set()
    for seed in range(30):
        note = api.repeat(Plinko(), "E mean prize", 100, 8, seed=seed).note
        is_short = bayes_factor(int(note.split()[0]), 100, 0.95) >= 100
        assert ("clearly fewer than the 95%" in note) == is_short
        said.add(is_short)
    assert len(said) == 2


def test_with_no_exact_odds_the_team_most_often_alone_ahead_is_named():
    too_large = JaiAlai(teams=12, target=15)
    winners = api.simulate(too_large, 20 * 30, seed=1).outcomes()["win"].reshape(20, 30)
    leaders = [multimode(sample) for sample in winners]
    ((team, times),) = Counter(each[0] for each in leaders if len(each) == 1).most_common(1)
    note = api.repeat(too_large, "win 1", 20, 30, seed=1).note
    assert f"Most often ahead: team {team}, in {times} of 20." in note


def test_a_sweep_gives_its_extremes_and_where_they_are():
    page = api.sweep(MontyHall(), "switch", "doors", [3, 4, 6], 500, seed=1)
    three, six = (api.simulate(MontyHall(doors=doors), 500, seed=1).tally["switch"] / 500 for doors in (3, 6))
    assert page.note.startswith(
        f"Switching wins, in theory: lowest ({5 / 6 / 4:.2%}) when “Doors” is 6, and highest (66.67%) at 3."
        f" These runs gave from {six:.1%} to {three:.1%}. 500 games a point."
    )


def test_the_fairest_point_of_a_sweep_is_theorys_and_not_the_luckiest():
    exact = {point: api.exact_odds(JaiAlai(double_from=point))["unfairness"] for point in (5, 6, 7)}
    for seed in range(5):
        note = api.sweep(JaiAlai(), "unfairness", "double_from", list(exact), 50, seed=seed).note
        assert note.startswith(
            f"The game is fairest when the first doubled point is {min(exact, key=exact.get)}."
        )


def test_a_sweep_gives_no_theory_if_some_point_lacks_it():
    note = api.sweep(JaiAlai(teams=12), "mean points", "target", [2, 15], 50, seed=1).note
    assert "in these runs: lowest" in note
    assert "theory" not in note


def test_a_sweep_does_not_speak_for_a_point_that_has_no_value():
    note = api.sweep(MontyHall(offer_on_car=0), "switch|offered", "offer_on_goat", [0, 0.5, 1], seed=1).note
    assert "is 0.5 or 1." in note


def test_a_setting_to_sweep_may_be_spelled_with_a_dash():
    picks = {"compare-view": "sweep", "setting": "host-bias", "host-bias-range": "0:1:0.5", "sweep-size": 10}
    assert api.simulate(MontyHall(), 0).page("compare", **picks).table.rows == 3


def test_a_sweep_is_captioned_with_its_own_size_and_not_the_runs():
    result = api.simulate(MontyHall(), 777, seed=1)
    page = result.page("compare", **{"compare-view": "sweep", "sweep-size": 50})
    assert page.chart.subtitle.startswith("50 games a point.")
    assert "777" in result.page("tree").caption
    assert page.caption.startswith("Monty Hall: 50 games in each run, seed 1. Rules, but for the setting")


def test_a_seasons_caption_says_what_the_slip_is_worth():
    def caption(**settings):
        return api.simulate(JaiAlai(**settings), 10, seed=1).page("season", games=5).caption

    assert "a loss of 20.0%. On a bet with no payoff posted, the house" in caption()
    assert "a gain of" in caption(payoffs={"win 1": 10})


@pytest.mark.parametrize(
    ("settings", "page", "picks", "caption"),
    [
        (MontyHall(doors=4), "mystery", {"seen": "121"}, "Monty Hall: games with a mystery host."),
        (MontyHall(), "class", {"class-view": "guess"}, "Monty Hall: a show of hands. Rules: 3 doors"),
        (JaiAlai(), "bets", {}, "Jai-alai: the exact odds. Rules: 8 teams"),
        (JaiAlai(), "teams", {}, "Jai-alai: the teams' skills"),
        (Plinko(), "contestant", {}, "Plinko: the exact odds. Rules: 9 slots"),
    ],
)
def test_a_chart_that_owes_nothing_to_the_run_is_not_captioned_with_it(settings, page, picks, caption):
    assert api.simulate(settings, 777, seed=1).page(page, **picks).caption.startswith(caption)


def test_a_sweep_that_changes_nothing_gives_one_value():
    note = api.sweep(MontyHall(), "stay", "offer_on_goat", [0.2, 0.6, 1], seed=1).note
    assert "in theory: 33.33% at every point." in note


@pytest.mark.parametrize(("opens", "left_out"), [(7, "3, 4, 5, 6, 7 and 8"), (8, "7 values")])
def test_a_sweep_names_up_to_six_values_that_it_left_out(opens, left_out):
    note = api.sweep(MontyHall(doors=10, opens=opens), "switch", "doors", list(range(3, 11)), seed=1).note
    assert f"Left out: {left_out} (" in note


def compared(folder, kept, present):
    return reopened(present, folder, kept=saved(kept, folder)).page("compare").note


def test_compare_does_not_count_names_as_a_change(tmp_path):
    kept, present = (api.simulate(JaiAlai(teams=3, names=names), 100) for names in ([], ["", "Reds", ""]))
    assert "Names" not in compared(tmp_path, kept, present)


def test_compare_does_not_credit_a_preset_with_what_a_skill_did(tmp_path):
    kept = api.simulate(JaiAlai(double_from=0), 20_000, seed=1)
    present = api.simulate(JaiAlai(skills=[1, 2, 1, 1, 1, 1, 1, 1]), 20_000, seed=2)
    note = compared(tmp_path, kept, present)
    assert "is fairer" in note
    assert "Seven" not in note


def test_compare_gives_both_runs_figures_in_their_order(tmp_path):
    kept, present = api.simulate(MontyHall(doors=4), 1000, seed=1), api.simulate(MontyHall(), 2000, seed=2)
    before, now = kept.tally["switch"] / 1000, present.tally["switch"] / 2000
    assert compared(tmp_path, kept, present) == (
        f"Switching wins, given an offer: up from {before:.1%} to {now:.1%}."
        " The change makes a difference: that is more than luck would do."
        " In theory: 37.5% before, and 66.67% now. Doors: 4 → 3."
        " The kept run has 1,000 games, and this one 2,000 games."
    )


def test_compare_gives_the_unfairness_of_both_runs(tmp_path):
    runs = [api.simulate(JaiAlai(double_from=point), 1000, seed=1) for point in (8, 0)]
    before, now = (unevenness(np.bincount(run.outcomes()["win"] - 1)) for run in runs)
    doubled, straight = (unevenness(win_chances(each)) for each in ("jai-alai", "jai-alai --double-from 0"))
    note = compared(tmp_path, *runs)
    assert f"Unfairness: {before:.1%} before, and {now:.1%} now." in note
    assert f"In theory unfairness was {doubled:.3%} before, and {straight:.3%} now." in note


def test_two_shares_are_told_apart_only_past_newcombes_interval_at_robbinss_bound(tmp_path):
    z = (1020 * (math.log(51) + 2 * math.log(100)) / 1000) ** 0.5
    said = set()
    for seed in range(2, 12):
        runs = api.simulate(MontyHall(), seed=1), api.simulate(MontyHall(offer_on_goat=0.7), seed=seed)
        high, low = (stats.binomtest(run.tally["switch|offered"], run.tally["offered"]) for run in runs)
        reach = math.hypot(
            high.statistic - high.proportion_ci(0.95, "wilson").low,
            low.proportion_ci(0.95, "wilson").high - low.statistic,
        )
        is_clear = high.statistic - low.statistic > reach * z / 1.96
        assert ("more than luck would do" in compared(tmp_path, *runs)) == is_clear
        said.add(is_clear)
    assert len(said) == 2


@pytest.mark.parametrize(("games", "is_clear"), [(300, False), (600, True)])
def test_a_small_run_is_less_fair_only_past_its_margin_and_the_push_that_luck_gives(
    tmp_path, games, is_clear
):
    runs = api.simulate(JaiAlai(), 10**5, seed=1), api.simulate(JaiAlai(skills=[2] + [1] * 7), games, seed=2)
    before, now = (run.rate("unfairness").value for run in runs)
    reach = (4.21 / 1.96 + 0.4 * 7**0.5) / games**0.5
    assert (now - before, now - before > reach) == (pytest.approx(reach, rel=0.5), is_clear)
    assert compared(tmp_path, *runs).startswith("It is too early to say") != is_clear


@pytest.mark.parametrize(("disks", "is_clear"), [(9, False), (10, True)])
def test_two_means_are_not_told_apart_on_fewer_than_ten_trials(tmp_path, disks, is_clear):
    runs = [api.simulate(Plinko(walls=False, right=right), disks, seed=1) for right in (0.1, 0.9)]
    assert ("more than luck would do" in compared(tmp_path, *runs)) == is_clear


def test_the_speed_up_is_the_ratio_of_the_first_time_to_the_last(gamesim):
    said = json.loads(gamesim("plinko", "--speed-up", "--trials", 9000, "--json").stdout)
    seconds = [row["Seconds"] for row in said["rows"]]
    ratio = f"{len(seconds)} threads ran {seconds[0] / seconds[-1]:.2f} times as fast as one."
    assert said["note"].startswith(ratio if len(seconds) > 1 else "This computer has one core.")
    assert ("So short a run" in said["note"]) == (seconds[0] < 0.05)
