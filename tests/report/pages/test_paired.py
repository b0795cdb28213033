"""Compare's headline says which rules are fairer, and seldom says so falsely."""

from dataclasses import replace

import numpy as np
import pytest

from gamesim_gui import api
from gamesim_gui.api import JaiAlai, Plinko
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.report.pages.paired import paired_content
from tests.support import results_of


def compared(sides, seeds):
    """Yield Compare's content for pairs of drawn runs, where each side is some settings and a size."""
    games = [game_of(settings) for settings, _ in sides]
    chances = [game.exact()[:, : game.rules[0].partitions[0]] for game in games]
    for seed in range(seeds):
        dice = np.random.default_rng(seed)
        kept, present = (
            results_of(game, dice.multinomial(size, each / each.sum()))
            for game, each, (_, size) in zip(games, chances, sides, strict=True)
        )
        yield paired_content(replace(present, odds=None), kept.run, None)


def test_the_fairer_rules_are_named_beside_the_fair_share():
    (content,) = compared([(JaiAlai(), 10**6), (JaiAlai(double_from=0), 10**6)], 1)
    assert content.headline.answer == "Straight Seven is fairer."
    assert content.chart.level == ("Fair share", 1 / 8)


@pytest.mark.parametrize("sizes", [(100, 100), (100, 10**6), (10**5, 10**5)])
@pytest.mark.parametrize("target", [2, 4])
def test_rules_that_are_equally_fair_are_seldom_told_apart(sizes, target):
    # Doubling that starts after any game has ended changes the settings, and not the odds.
    rules = [JaiAlai(teams=4, target=target, double_from=point) for point in (0, 100)]
    answers = [content.headline.answer for content in compared(list(zip(rules, sizes, strict=True)), 200)]
    # 7 of 200 is the 99.9% point of Binomial(200, 0.01).
    assert sum("too early" not in answer for answer in answers) <= 7


def kept_beside_present(then, now):
    kept, present = (api.simulate(settings, size, seed=seed)._results for settings, size, seed in (then, now))
    return paired_content(present, kept.run, None).headline


def test_runs_that_share_their_trials_are_not_told_that_luck_parts_them():
    richer = Plinko(prizes=[100, 500, 1000, 0, 10100, 0, 1000, 500, 100])
    answer, detail, _ = kept_beside_present((Plinko(), 100, 1), (richer, 300, 1))
    first = api.simulate(Plinko(), 100, seed=1)
    before = first.rate("E mean prize").value
    assert answer == "On the same 100 disks, the change alone made the difference."
    assert detail == (
        f"Mean prize from E: ${before:,.0f} before, and ${before + first.tally['E>5']:,.0f} now."
        " The bars show the whole of each run."
    )
    assert "too early" in kept_beside_present((Plinko(), 100, 1), (richer, 100, 2)).answer


@pytest.mark.parametrize(("seed", "ending"), [(1, "very same games."), (2, "any difference is luck.")])
def test_a_change_that_does_not_affect_play_is_called_that(seed, ending):
    answer = kept_beside_present((JaiAlai(), 500, 1), (JaiAlai(payoffs={"win 1": 5}), 500, seed)).answer
    assert answer.startswith("The change does not affect play")
    assert answer.endswith(ending)


def test_a_clear_difference_is_given_with_its_direction():
    answer = kept_beside_present((Plinko(), 10_000, 1), (Plinko(right=0.9), 10_000, 2)).answer
    assert answer.startswith("Mean prize from E: down from $2,")


def test_slots_that_were_not_played_have_no_exact_value():
    results = api.simulate(Plinko(), 100, seed=1, slot="C")._results
    for series in paired_content(results, results.run, results.odds).chart.series:
        assert np.flatnonzero(~np.isnan(series.exact)).tolist() == [2]
