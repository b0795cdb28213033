"""The sentences of jai-alai's pages give figures that are worked out apart from them."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy import stats

from gamesim_gui import api
from gamesim_gui.api import JaiAlai
from gamesim_gui.games.catalogue import game_of
from tests.sentences import REFERENCE, bayes_factor, unevenness, win_chances
from tests.support import results_of

ORDERS = REFERENCE["jai-alai"]
WIN = win_chances()
RUN = api.simulate(JaiAlai(), 1000, seed=1)


def test_the_headline_names_the_teams_that_won_most_and_least():
    (best, most), *_, (worst, least) = Counter(RUN.outcomes()["win"]).most_common()
    assert RUN.headline.detail == (
        f"Of 1,000 games, team {best} won {most / 1000:.1%} and team {worst} won {least / 1000:.1%}."
    )


def test_the_length_of_games_has_its_mean_and_its_limits():
    assert RUN.page("length").note == (
        f"Games lasted {RUN.outcomes()['points'].mean():.1f} points on average."
        " In theory: 13.9029 on average, and from 7 to 28."
    )
    assert api.simulate(JaiAlai(target=1), 0).page("length").note == "In theory: always 1."


def test_the_most_skilled_team_stands_beside_a_fair_share():
    result = api.simulate(JaiAlai(ties="playoff", skills=[1, 1, 1, 1, 2, 1, 1, 0.5]), 1000, seed=1)
    chance = win_chances("jai-alai --ties playoff --skills 1,1,1,1,2,1,1,0.5")[4]
    assert result.page("teams").note == (
        f"Team 5, the most skilled, won {np.mean(result.outcomes()['win'] == 5):.1%} of games."
        f" A fair share would be 12.5%. In theory, Team 5 wins {chance:.2%}."
    )


def test_trifectas_above_the_average_are_counted_as_better_or_lucky():
    above = {order for order, hits in RUN.tally.items() if hits > 1000 / 336}
    better = {order for order, chance in ORDERS.items() if chance > 1 / 336}
    assert RUN.page("trifectas").note.startswith(
        f"{len(above)} trifectas beat the average count of 2.98."
        f" {len(above & better)} really are better, and {len(above - better)} were lucky."
        f" In theory, {len(better)} of the 336 are better than average."
    )


def test_with_no_exact_odds_a_trifecta_must_beat_one_per_cent_over_all_its_rivals():
    clear = next(hits for hits in range(100, 200) if bayes_factor(hits, 33_600, 1 / 336) >= 100 * 336)
    counts = np.full((1, 336), 100)
    counts[0, :6] = clear, clear - 1, clear - 1, 200 - clear, 201 - clear, 201 - clear
    game = game_of(JaiAlai())
    assert game.pages.find("trifectas").build(results_of(game, counts)).words == (
        "3 trifectas beat the average count of 100.00."
        " 1 of them did so by more than luck. The rest may just be lucky."
    )


def test_the_grid_names_the_commonest_and_the_likeliest_order_of_the_chosen_winner():
    def leaders(amounts):
        most = max(amounts[order] for order in amounts if order[0] == "3")
        return " and ".join(order for order in amounts if order[0] == "3" and amounts[order] == most), most

    (commonest, times), (likeliest, chance) = leaders(RUN.tally), leaders(ORDERS)
    assert RUN.page("heat-map", winner=3).note == (
        f"{commonest} came up most: {times} times in 1,000."
        f" In theory the best chance is {chance:.3%}, for {likeliest}."
    )


def test_the_break_even_payoff_is_for_the_chosen_ticket():
    chance = sum(chance for order, chance in ORDERS.items() if "2" in order)
    note = RUN.page("bets", bet="show", ticket=2).note
    assert f"a bet on team 2 to show must pay ${2 / chance:.2f} for $2." in note


def test_a_small_gain_is_not_called_breaking_even():
    one_point = JaiAlai(target=1, payoffs={"win 1": 2.002})  # team 1 wins half the games
    assert ": it gains 0.1%." in api.simulate(one_point, 0).page("bets").note


def test_a_slip_says_what_it_brought_back_before_its_cost():
    rules = JaiAlai(payoffs="win 1=7; exacta box 1-4=30", slip="win 1=5; exacta box 1-4=2; win 3=1")
    result = api.simulate(rules, 1000, seed=1)
    first, second = result.outcomes()["win"], result.outcomes()["place"]
    box = np.isin(first, (1, 4)) & np.isin(second, (1, 4))
    paid = np.sum(35 * (first == 1) + 60 * box + 0.8 / WIN[2] * (first == 3))
    worth = 35 * WIN[0] + 60 * sum(ORDERS[order] for order in ORDERS if order[:3] in ("1-4", "4-1")) + 0.8
    assert result.page("slip").note.startswith(
        f"Your slip costs $10 a game, and brought back ${paid / 1000:.2f} on average."
        f" Over 1,000 games, it cost $10,000 and brought back ${paid:,.2f}."
        f" In theory the slip brings back ${worth:.2f} a game, a loss of {1 - worth / 10:.1%}."
    )


@pytest.mark.parametrize(
    ("payoff", "theory"), [(2, "breaks even"), (2.01, "brings back $4.02 a game, a gain of 0.5%")]
)
def test_a_slip_breaks_even_only_at_the_fair_payoff(payoff, theory):
    one_point = JaiAlai(target=1, payoffs={"win 1": payoff}, slip={"win 1": 4})  # team 1 wins half the games
    note = api.simulate(one_point, 0).page("slip").note
    assert note == f"Your slip costs $4 a game. In theory the slip {theory}."


def test_a_season_counts_the_bettors_who_are_ahead_and_ruined_and_their_return():
    result = api.simulate(JaiAlai(payoffs="win 1=7", slip="win 1=3"), 20_000, seed=1)
    money, staked = np.full(1000, 20), 0
    for winners in result.outcomes()["win"].reshape(1000, 20).T:
        stakes = 3 * (money >= 3)
        money += stakes * (7 * (winners == 1) - 1)
        staked += stakes.sum()
    assert result.page("season", bankroll=20, games=20).note.startswith(
        f"After 20 games, {np.mean(money > 20):.1%} of bettors are ahead, and {np.mean(money < 3):.1%} are"
        f" ruined. Each began with $20. Their return on their stakes was {np.sum(money - 20) / staked:+.1%}."
        f" In theory the slip brings back ${21 * WIN[0]:.2f} a game, a gain of {7 * WIN[0] - 1:.1%}."
    )


@pytest.mark.parametrize(("payoff", "side"), [(2.2, "ahead"), (1.9, "behind"), (2.85, "ahead"), (2.87, None)])
def test_the_wait_for_nineteen_bettors_in_twenty_is_given_from_thirty_games_on(payoff, side):
    mean, spread = payoff / 2 - 1, payoff / 2  # team 1 wins half the games
    games = (stats.norm.ppf(0.95) * spread / mean) ** 2
    note = api.simulate(JaiAlai(target=1, payoffs={"win 1": payoff}), 0, seed=1).page("season", games=1).note
    assert (games >= 30) == bool(side) == ("would be" in note)
    assert note.endswith(f"95% of bettors would be {side} after {float(f'{games:.2g}'):,.0f} games.") == bool(
        side
    )


@pytest.mark.parametrize(("payoff", "is_given"), [(10, True), (11, False)])
def test_the_wait_is_given_only_if_the_total_is_then_nearly_symmetric(payoff, is_given):
    games = (stats.norm.ppf(0.95) * payoff * stats.bernoulli.std(WIN[0]) / (payoff * WIN[0] - 1)) ** 2
    assert stats.binom.stats(round(games), WIN[0], moments="s") == pytest.approx(0.2, abs=0.02)
    note = api.simulate(JaiAlai(payoffs={"win 1": payoff}), 0, seed=1).page("season", games=1).note
    assert (f"ahead after {games:.0f} games" in note) == is_given


def unfairness_of_three_teams(target, double_from):
    @cache
    def wins(queue, scores, point):
        if max(scores) >= target:
            return np.array(scores) >= target
        worth = 2 if 0 < double_from <= point else 1
        first, second, waiting = queue
        return sum(
            wins((won, waiting, lost), tuple(scores + worth * (np.arange(3) == won)), point + 1) / 2
            for won, lost in ((first, second), (second, first))
        )

    return unevenness(wins((0, 1, 2), (0, 0, 0), 1))


def test_the_fairest_rules_are_those_that_a_search_of_every_game_finds():
    found = {rules: unfairness_of_three_teams(*rules) for rules in product(range(2, 10), range(11))}
    target, point = min(found, key=found.get)
    assert api.simulate(JaiAlai(teams=3, target=2), 0).page("fairest").note == (
        f"The fairest on this map: target {target}, doubling from point {point}."
        f" Its unfairness is {found[target, point]:.4%}, against {found[2, 3]:.2%} under the present rules."
    )
