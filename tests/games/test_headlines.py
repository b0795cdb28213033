"""Headlines hold their level however often a person looks. Counts are drawn by numpy from the exact odds."""

import re
from itertools import accumulate

import numpy as np
import pytest

from gamesim_gui import api
from gamesim_gui.analysis.watching import even_within
from gamesim_gui.api import JaiAlai, MontyHall, Plinko
from gamesim_gui.games.catalogue import game_of
from tests.support import results_of

FAIR_JAI_ALAI = JaiAlai(teams=4, target=2, double_from=3)
LOOKS = [10] * 30 + [100] * 17 + [2000] * 4 + [10**5] * 3


def answers(settings, seed, looks, cache={}):  # noqa: B006 (the odds are worked out once)
    """Yield the headline after each batch of trials, where `looks` has the batches' sizes."""
    if (key := repr(settings)) not in cache:
        cache[key] = (game := game_of(settings), game.exact())
    game, odds = cache[key]
    chances, dice = odds[:, : game.rules[0].partitions[0]], np.random.default_rng(seed)
    for counts in accumulate(
        dice.multinomial(size, chances / chances.sum(1, keepdims=True)) for size in looks
    ):
        yield game.report.headline(results_of(game, counts))


def share_of_seeds(settings, looks, opening, seeds=400):
    return np.mean(
        [
            any(re.match(opening, said.answer) for said in answers(settings, seed, looks))
            for seed in range(seeds)
        ]
    )


@pytest.mark.parametrize(
    ("settings", "false_claim"),
    [
        (MontyHall(knowing=False), "Switch:|Stay:"),
        (FAIR_JAI_ALAI, "No,"),
        (Plinko(slots=3, rows=4, prizes=[0, 10, 0]), "Drop from"),
        (Plinko(slots=2, rows=2, prizes=[0, 10]), "Drop from"),
    ],
)
def test_a_watched_headline_seldom_names_a_false_winner(settings, false_claim):
    # 10 of 400 is the 99.7% point of Binomial(400, 0.01).
    assert share_of_seeds(settings, LOOKS, false_claim) <= 10 / 400


@pytest.mark.parametrize(("settings", "answer"), [(JaiAlai(), "No,"), (MontyHall(), "Switch:")])
def test_the_default_thousand_games_get_their_answer(settings, answer):
    assert share_of_seeds(settings, [1000], answer, seeds=1000) >= 0.95


@pytest.mark.parametrize(
    "settings",
    [
        MontyHall(doors=100, opens=50),
        MontyHall(doors=8),
        MontyHall(doors=30, cars=28),
        JaiAlai(),
        Plinko(slots=3, rows=4, prizes=[5, 0, 20]),
    ],
)
def test_rivals_that_are_far_apart_are_never_about_even(settings):
    assert share_of_seeds(settings, [500, 500, 2000, 7000], "About even", seeds=200) == 0


@pytest.mark.parametrize(
    "settings", [FAIR_JAI_ALAI, MontyHall(knowing=False), Plinko(slots=2, rows=2, prizes=[0, 10])]
)
def test_a_fair_game_is_called_even_once_that_is_known_and_not_before(settings):
    early, late = answers(settings, 1, [300, 10**9])
    assert not early.answer.startswith("About even")
    assert late.answer.startswith("About even")
    assert 1 < float(re.search(r"more than ([\d.]+) times", " ".join(late))[1]) < 1.002


def test_the_stated_bound_on_even_rivals_is_true():
    settings, true_ratio = MontyHall(offer_on_goat=0.52), 2 * 0.52
    bounds = [
        float(bound[1])
        for seed in range(300)
        for said in answers(settings, seed, [4000] * 10)
        if (bound := re.search(r"more than ([\d.]+) times", said.detail))
    ]
    assert len(bounds) > 30
    assert true_ratio <= min(bounds) <= max(bounds) <= 1.1


@pytest.mark.parametrize(
    ("settings", "counts", "answer"),
    [
        (
            Plinko(slots=2, rows=2),
            [[1, 1], [0, 0]],
            "Bins 1 and 2 are tied for the most, out of 2 disks from A.",
        ),
        (Plinko(slots=2, rows=2), [[1, 2], [0, 0]], "Bin 2 has caught the most, out of 3 disks from A."),
        (
            Plinko(slots=2, rows=2, prizes=[0, 10]),
            [[1, 0], [1, 0]],
            "No slot leads yet: A and B are tied at $0.00 a disk.",
        ),
        (
            Plinko(slots=2, rows=2, prizes=[0, 10]),
            [[1, 0], [0, 1]],
            "B leads at $10 a disk, but A could be as good.",
        ),
    ],
)
def test_a_tie_is_not_a_win(settings, counts, answer):
    game = game_of(settings)
    assert game.report.headline(results_of(game, np.array(counts))).answer == answer


@pytest.mark.parametrize(
    ("settings", "exact"),
    [
        (JaiAlai(), "In theory, teams 1 and 2 each win 16.31% of games, and team 7 wins 8.878%."),
        (FAIR_JAI_ALAI, "In theory, every team wins 25% of games."),
        (Plinko(), "In theory, E is best, at $2,557.91 a disk, with a 22.56% chance of $10,000."),
        (MontyHall(offer_on_goat=0), "In theory, given an offer, switching wins 0% and staying 100%."),
    ],
)
def test_the_exact_line(settings, exact):
    assert api.simulate(settings, 0).headline.exact == exact


def test_the_headlines_figures_are_the_runs_own():
    result = api.simulate(MontyHall(), 1000, seed=1)
    stay, switch = result.tally["stay"], result.tally["switch"]
    assert result.headline[:2] == (
        f"Switch: it won {switch / 10:.1f}% of games, and staying won {stay / 10:.1f}%.",
        f"Of 1,000 games, switching won {switch} and staying won {stay}.",
    )


def test_the_bound_on_even_teams_is_rounded_up_from_the_watched_intervals():
    assert even_within(np.array([1, 1.01]), np.array([1.02, 1.031])) == "1.04"
    game, counts = game_of(FAIR_JAI_ALAI), np.full((1, 24), 2500)
    # 15,000 wins in 60,000 are 25% ± 0.76 points at z = 4.31, and 25.76 / 24.24 is 1.063.
    assert "1.07 times" in game.report.headline(results_of(game, counts)).answer


@pytest.mark.parametrize(("lead", "clear"), [(630, False), (670, True)])
def test_a_leading_slot_must_beat_eight_rivals(lead, clear):
    # A lead of 630 hits in 40,000 is z = 4.46. One rival would need 4.10, and eight need 4.58.
    game, counts = game_of(Plinko(prizes=[0, 0, 0, 0, 1, 0, 0, 0, 0])), np.zeros((9, 9), int)
    counts[:, 4] = 20_000 + lead * (np.arange(9) == 4)
    counts[:, 0] = 40_000 - counts[:, 4]
    said = game.report.headline(results_of(game, counts)).answer
    assert said.startswith("Drop from E") == clear


@pytest.mark.parametrize(
    ("settings", "says", "does_not_say"),
    [
        (JaiAlai(), "double from point 8", "skill"),
        (JaiAlai(double_from=0), "worth the same", "double"),
        (JaiAlai(double_from=100), "worth the same", "double"),
        (JaiAlai(teams=3, skills=[1, 2, 3]), "skill", "even out"),
        (Plinko(walls=False), "Where will it land", "slot"),
        (Plinko(slots=5), "Where will it land", "pays"),
        (MontyHall(knowing=False), "at random", "knows"),
        (MontyHall(doors=100, opens=98), "opens 98 others", "another"),
        (MontyHall(offer_on_goat=0), "only when you have picked a car", "random"),
    ],
)
def test_the_question_follows_the_rules(settings, says, does_not_say):
    assert says in game_of(settings).wording.question
    assert does_not_say not in game_of(settings).wording.question
