"""The sentences of Monty Hall's pages give figures that are worked out apart from them."""

import numpy as np
import pytest
from scipy import stats

from gamesim_gui import api
from gamesim_gui.api import MontyHall
from tests.sentences import robbins_z


@pytest.mark.parametrize(
    ("settings", "answer", "theory"),
    [
        (
            MontyHall(offer_on_goat=0.25),
            "Stay: it won {stay:.1%} of offers, and switching won {switch:.1%}.",
            "1/3 and staying 2/3",
        ),
        (
            MontyHall(knowing=False),
            "Too early to say: switching won {switch:.1%} of offers, and staying {stay:.1%}.",
            "1/2 and staying 1/2",
        ),
    ],
)
def test_the_headlines_shares_are_of_the_games_with_an_offer(settings, answer, theory):
    result = api.simulate(settings, 1000, seed=1)
    games = result.outcomes()
    stay, switch = (games[column][games["offer"] == 1] for column in ("stay_wins", "switch_wins"))
    assert result.headline.answer == answer.format(stay=stay.mean(), switch=switch.mean())
    assert result.headline.detail.startswith(
        f"Of {len(stay)} offers in 1,000 games, switching won {switch.sum()} and staying {stay.sum()}."
    )
    assert result.headline.exact == f"In theory, given an offer, switching wins {theory}."


def test_the_bound_on_even_strategies_is_rounded_up_from_their_watched_intervals():
    for games in range(40_000, 120_000, 5000):
        result = api.simulate(MontyHall(knowing=False), games, seed=1)
        offers = result.tally["offered"]
        level = 1 - 2 * stats.norm.sf(robbins_z(offers, comparisons=2))
        low, high = stats.binomtest(result.tally["switch|offered"], offers).proportion_ci(level, "wilson")
        bound = np.ceil(100 * max(high / (1 - high), (1 - low) / low)) / 100
        assert result.headline.detail.endswith(f"Neither chance is more than {bound} times the other.")


def test_with_no_offer_both_strategies_win_on_the_first_pick():
    result = api.simulate(MontyHall(doors=5, cars=2, offer_on_car=0, offer_on_goat=0), 0)
    assert result.headline.exact == "In theory the host never makes an offer, and both win 2/5."


def test_why_gives_the_share_that_switching_won_after_a_goat_and_after_a_car():
    result = api.simulate(MontyHall(doors=7, cars=2, opens=3), 1000, seed=1)
    games = result.outcomes()
    goat, won = games["stay_wins"] == 0, games["switch_wins"]
    assert result.page("tree").note == (
        f"You picked a goat in {goat.mean():.1%} of games, and switching won {won[goat].mean():.1%} of those."
        f" In the others you picked a car, and switching won {won[~goat].mean():.0%} of those."
        " In theory you pick a goat in 5/7 of games."
    )


@pytest.mark.parametrize(("bias", "theory"), [(0.5, "2/3 in every case"), (0.75, "from 4/7 to 4/5")])
def test_switching_ranges_over_the_picks_and_doors(bias, theory):
    # Switching wins 1 / (1 + q), where q is the chance that he opens that door of two goats.
    result = api.simulate(MontyHall(host_bias=bias), 1000, seed=1)
    games = result.outcomes()
    offers = 10 * games["pick"] + games["opened"]
    shares = [games["switch_wins"][offers == offer].mean() for offer in np.unique(offers)]
    note = result.page("offers").note
    assert note.startswith(
        f"Over the picks and doors, switching won from {min(shares):.0%} to {max(shares):.0%}."
        f" In theory switching wins {theory}."
    )
    assert ("gives something away" in note) == (bias != 0.5)


def test_staying_guarantees_the_share_of_doors_with_a_car():
    note = api.simulate(MontyHall(doors=7, cars=2, opens=3), 0).page("trickster").note
    assert "wins 4/7 of all games. From a random first pick, always staying wins 2/7 against any host" in note


def test_the_next_switch_is_weighed_over_the_hosts_who_could_have_played():
    # Standard, ignorant and crawling hosts stand at 2 : 1 : 4. All offer on a car, which is 1 pick in 3.
    on_goat = 6 / 7 * 2 / 3 + 1 / 7 * 1 / 3
    note = api.simulate(MontyHall(), 0).page("mystery", seen="121 132").note
    assert note.endswith(f"switching wins with a chance of {on_goat / (on_goat + 1 / 3):.0%}.")
