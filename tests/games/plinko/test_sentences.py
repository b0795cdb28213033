"""The sentences of Plinko's pages give figures that are worked out apart from them."""

import numpy as np
from scipy import stats

from gamesim_gui import api
from gamesim_gui.api import Plinko
from tests.sentences import BINS_FROM, PRIZES, robbins_z

RUN = api.simulate(Plinko(), 1000, seed=1)
BINS = dict(zip("ABCDEFGHI", RUN.outcomes()["bin"].reshape(9, 1000), strict=True))
NUMBERS = np.arange(1, 10)


def test_the_headline_gives_the_leaders_mean_prize_and_its_big_money():
    assert RUN.headline[:2] == (
        f"E leads at ${PRIZES[BINS['E'] - 1].mean():,.0f} a disk, but D and F could be as good.",
        f"Of 1,000 disks from E, {np.mean(BINS['E'] == 5):.1%} hit the $10,000. It takes more disks to tell.",
    )


def test_the_headline_of_one_slot_gives_that_slots_figures():
    assert api.simulate(Plinko(), 1000, seed=1, slot="B").headline[:2] == (
        f"Slot B has paid ${PRIZES[BINS['B'] - 1].mean():,.0f} a disk.",
        f"Of 1,000 disks from B, {np.mean(BINS['B'] == 5):.1%} hit the $10,000.",
    )


def test_the_headline_counts_the_slots_that_could_be_as_good():
    assert api.simulate(Plinko(), 20, seed=1).headline.answer.endswith("but 8 other slots could be as good.")


def test_the_bound_on_even_slots_is_rounded_up_from_their_watched_intervals():
    result = api.simulate(Plinko(slots=3, rows=4, prizes=[0, 10, 0]), 30_000, seed=1)
    shares = np.array([result.tally[f"{slot}>2"] for slot in "ABC"]) / 30_000
    reach = robbins_z(30_000, comparisons=3) * np.sqrt(shares * (1 - shares) / 30_000)
    bound = np.ceil(100 * max(shares + reach) / min(shares - reach)) / 100
    assert result.headline.answer == f"About even: A, B and C pay about ${10 * max(shares):.2f} a disk."
    assert result.headline.detail.endswith(f"None of those pays more than {bound} times another.")


def test_a_slots_bins_have_their_mode_mean_sd_and_range():
    bins = BINS["B"][:50]
    exact = stats.rv_discrete(values=(NUMBERS, BINS_FROM["B"]))
    assert api.simulate(Plinko(), 50, seed=1).page("bins", slot="B", range="2:4").note == (
        f"Bin {stats.mode(bins).mode} has caught the most, out of 50 disks from B."
        f" Mean {bins.mean():.2f}, SD {bins.std(ddof=1):.2f}."
        f" In theory: mean bin {exact.mean():.2f}, SD {exact.std():.2f}."
        f" P(2 ≤ X ≤ 4): {np.isin(bins, (2, 3, 4)).mean():.0%} simulated,"
        f" {BINS_FROM['B'][1:4].sum():.2%} exact."
    )


def test_the_quincunx_counts_moves_to_the_right_from_zero():
    result = api.simulate(Plinko(walls=False, rows=10, right=0.3), 1000, seed=1)
    rights = result.outcomes()["right"]
    assert result.headline == (
        f"Moves to the right: mean {rights.mean():.2f}, SD {rights.std(ddof=1):.2f}.",
        f"Bin {stats.mode(rights).mode} has caught the most, out of 1,000 disks.",
        f"In theory: mean np = 3.00, SD √(np(1 − p)) = {2.1**0.5:.2f}.",
    )


def test_the_grid_gives_the_average_bin_from_each_edge():
    assert RUN.page("heat-map").note.startswith(
        f"The average bin was {BINS['A'].mean():.2f} from slot A, and {BINS['I'].mean():.2f} from slot I."
        f" In theory the two outer slots average bins"
        f" {BINS_FROM['A'] @ NUMBERS:.2f} and {BINS_FROM['I'] @ NUMBERS:.2f}."
    )


def test_big_money_names_the_best_slot_of_the_run_and_of_theory():
    shares = {slot: np.mean(bins[:20] == 5) for slot, bins in BINS.items()}
    most = max(shares.values())
    best = " and ".join(slot for slot, share in shares.items() if share == most)
    assert (
        api.simulate(Plinko(), 20, seed=1)
        .page("big-money")
        .note.startswith(
            f"Slot {best} hit the $10,000 most often, with {most:.0%} of its disks."
            f" In theory the best chance is {924 / 4096:.2%}, from E."
        )
    )


def test_a_contestant_has_the_mean_and_the_extremes_of_independent_disks():
    chances = BINS_FROM["C"]
    assert RUN.page("contestant", slot="C", disks=2).note == (
        f"In theory, 2 disks win ${2 * chances @ PRIZES:,.2f} on average."
        f" The chance of nothing is {chances[PRIZES == 0].sum() ** 2:.2%},"
        f" and of the maximum, $20,000, {chances[4] ** 2:.3%}."
    )


def test_a_contestant_cannot_win_nothing_if_every_bin_pays():
    note = api.simulate(Plinko(slots=3, rows=4, prizes=[1, 5, 1]), 0).page("contestant", disks=2).note
    assert note.endswith("The chance of nothing is 0%, and of the maximum, $10, 25%.")


def test_one_slots_doubling_gives_its_last_whole_round_and_its_hits_in_all_of_them():
    bins = BINS["C"][:635]  # rounds of 5, 10, … 320 disks
    assert (
        api.simulate(Plinko(), 1000, seed=1, slot="C")
        .page("doubling")
        .note.startswith(
            f"In the last round, of 320 disks, the average was ${PRIZES[bins[-320:] - 1].mean():,.2f}."
            f" In theory: ${BINS_FROM['C'] @ PRIZES:,.2f}."
            f" Big-money hits, over all rounds: C {np.mean(bins == 5):.1%}."
        )
    )


def test_doubling_names_the_slot_that_pays_most_in_theory_and_not_the_one_with_most_big_money():
    prizes = [9, 0, 0, 0, 10, 0, 0, 0, 0]
    best = max(BINS_FROM, key=lambda slot: BINS_FROM[slot] @ prizes)
    note = api.simulate(Plinko(prizes=prizes), 5, seed=1).page("doubling").note
    assert f"In theory, {best} pays most." in note
