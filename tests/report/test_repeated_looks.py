"""Each page's claims hold their level however often a person looks. Counts are drawn by numpy.

`tests/games/test_headlines.py` does the same for the games' own questions.
"""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy import stats

from gamesim_gui.analysis.watching import clearly_above
from gamesim_gui.api import JaiAlai, MontyHall, Plinko, exact_odds
from gamesim_gui.classroom.classes import ClassWork, with_work
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.report.pages.paired import paired_content
from tests.support import results_of

RUN_SIZES = [10, 30, 100, 300, 1000, 3000, 10**4, 10**5, 10**6, 10**9]
GROUP_SIZES = [10] * 6 + [30] * 3 + [100]


@pytest.fixture
def seeds(request):
    return request.config.getoption("--looks-seeds")


@cache
def played(settings_type, as_json):
    game = game_of(settings_type.model_validate_json(as_json))
    return game, game.exact()


def growing(settings, dice):
    """Yield the results of one run at each of the sizes."""
    game, odds = played(type(settings), settings.model_dump_json())
    chances = odds[:, : game.rules[0].partitions[0]]
    counts = 0
    for more in np.diff(RUN_SIZES, prepend=0):
        counts = counts + dice.multinomial(more, chances / chances.sum(axis=1, keepdims=True))
        yield replace(results_of(game, counts), odds=odds)


def said_on(page, results):
    return results.run.game.pages.find(page).build(results).headline


def assert_seldom(is_ever_false, seeds, record_property):
    false = sum(bool(is_ever_false(np.random.default_rng(seed))) for seed in range(seeds))
    record_property("false", f"{false} of {seeds}")
    assert false <= seeds / 100


@pytest.mark.parametrize("settings", [JaiAlai(teams=5, target=4), Plinko(slots=4, rows=9), MontyHall()])
def test_fit(settings, seeds, record_property):
    def is_ever_false(dice):
        return any("more than luck" in said_on("fit", each).answer for each in growing(settings, dice))

    assert_seldom(is_ever_false, seeds, record_property)


@pytest.mark.parametrize("is_kept_fixed", [False, True])
@pytest.mark.parametrize(
    ("then", "now"),
    [
        (MontyHall(), MontyHall(host_bias=0)),
        (Plinko(prizes=[0, 0, 0, 0, 0, 0, 0, 5, 9000]), Plinko(prizes=[9000, 5, 0, 0, 0, 0, 0, 0, 0])),
        (JaiAlai(teams=4, target=4, double_from=0), JaiAlai(teams=4, target=4, double_from=100)),
    ],
)
def test_compare_of_rules_that_are_equally_good(then, now, is_kept_fixed, seeds, record_property):
    def is_ever_false(dice):
        kept = [replace(each.run, seed=2) for each in growing(then, dice)]
        for at, results in enumerate(growing(now, dice)):
            said = paired_content(
                replace(results, odds=None), kept[4 if is_kept_fixed else at], None
            ).headline
            if "more than luck" in said.detail or (
                "fairer" in said.answer and "too early" not in said.answer
            ):
                return True
        return False

    assert_seldom(is_ever_false, seeds, record_property)


@pytest.mark.parametrize(("kind", "returned"), [("win", 1), ("exacta", 1), ("exacta", 0.8)])
def test_prices_without_exact_odds(kind, returned, seeds, record_property):
    rules = {"teams": 6, "target": 4}
    chances = {name: chance for name, chance in exact_odds(JaiAlai(**rules)).items() if name.startswith(kind)}
    settings = JaiAlai(
        **rules, payoffs={name: returned / chance for name, chance in chances.items() if chance}
    )
    false_claims = ["gains by", "every posted bet loses"] if returned == 1 else ["gains by"]

    def is_ever_false(dice):
        answers = [said_on("bets", replace(each, odds=None)).answer for each in growing(settings, dice)]
        assert returned == 1 or "every posted bet loses" in answers[-1]
        return any(claim in answer for answer in answers for claim in false_claims)

    assert_seldom(is_ever_false, seeds, record_property)


def test_prices_find_the_one_bet_that_gains():
    settings = JaiAlai(teams=4, target=2, double_from=3, payoffs={"win 1": 3.5, "win 2": 4.4})
    *_, results = growing(settings, np.random.default_rng(1))
    assert "a bet on win 2 gains" in said_on("bets", replace(results, odds=None)).answer


@pytest.mark.parametrize(
    ("rivals", "chance"), [(336, 1 / 336), (1, 0.05), (1, 0.2)], ids=["trifectas", "misses at 95%", "at 80%"]
)
def test_a_count_that_is_clearly_above_its_chance(rivals, chance, seeds, record_property):
    def is_ever_false(dice):
        hits = dice.binomial(np.diff(RUN_SIZES, prepend=0), chance, (rivals, len(RUN_SIZES))).cumsum(axis=1)
        return clearly_above(hits, RUN_SIZES, chance, rivals).any()

    assert_seldom(is_ever_false, seeds, record_property)


@pytest.mark.parametrize("claim", ["from theory", "between the classes"])
@pytest.mark.parametrize("settings", [MontyHall(), Plinko(walls=False, rows=4)])
def test_classes_as_their_rows_are_typed(settings, claim, seeds, record_property):
    empty = next(growing(settings, np.random.default_rng(0)))
    game = empty.run.game

    def group(dice, size):
        if isinstance(settings, MontyHall):
            wins = dice.binomial(size, 2 / 3)  # scored both ways, which is the least independent
            return [size - wins, size, wins, size]
        return dice.multinomial(size, stats.binom.pmf(range(5), 4, 0.5))

    def is_ever_false(dice):
        rows = {"A": [], "B": []}
        for at, size in enumerate(GROUP_SIZES):
            classes = {}
            for name, theirs in rows.items():
                theirs.append([f"Group {at}", *map(str, group(dice, size))])
                classes = with_work(classes, name, game, ClassWork().with_rows(game, 0, theirs))
            said = said_on("class", replace(empty, classes=classes, picks={"shared.classes": "pooled"}))
            if f"The gap {claim} is more than luck" in " ".join(said):
                return True
        return False

    assert_seldom(is_ever_false, seeds, record_property)


def test_fit_finds_a_small_fault_in_a_long_run():
    *_, results = growing(MontyHall(host_bias=0.501), np.random.default_rng(1))
    fair_odds = played(MontyHall, MontyHall().model_dump_json())[1]
    assert said_on("fit", replace(results, odds=fair_odds)).answer == "The gap from theory is more than luck."
