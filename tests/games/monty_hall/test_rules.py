"""Monty Hall's rules and odds agree with brute force."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given

from gamesim_gui import api
from gamesim_gui.api import MontyHall
from gamesim_gui.engine.replay import replay
from gamesim_gui.engine.rules.exhaustive import exact_odds
from gamesim_gui.engine.settings import SettingsError
from gamesim_gui.games.catalogue import game_of
from tests.games.monty_hall.brute_force import every_game
from tests.support import monty_hall_settings, seeds

UP_TO_SEVEN_DOORS = [
    MontyHall(doors=doors, cars=cars, opens=opens, knowing=knowing, offer_on_car=0.8, offer_on_goat=0.35)
    for doors in range(3, 8)
    for cars, opens, knowing in product(range(1, doors), range(1, doors - 1), (True, False))
    if not knowing or opens <= doors - cars - 1
] + [
    MontyHall(doors=5, knowing=False, opens=2, car_weights=(4, 0, 1, 2, 3)),
    MontyHall(host_bias=0.2, car_weights=(5, 3, 2)),
]


@pytest.mark.parametrize(
    "settings", UP_TO_SEVEN_DOORS, ids=lambda s: f"{s.doors}-{s.cars}-{s.opens}-{s.knowing}"
)
def test_the_formulas_and_the_rules_equal_brute_force(settings):
    expected = Counter()
    for chance, cars, pick, opened in every_game(settings):
        offered = bool(opened) and not set(opened) & set(cars)
        finals = set(range(settings.doors)) - {pick, *opened} if offered else {pick}
        expected["offered"] += chance * offered
        expected["stay"] += chance * (pick in cars)
        expected["switch"] += chance * len(finals & set(cars)) / len(finals)
    odds, game = api.exact_odds(settings), game_of(settings)
    assert {name: odds[name] for name in expected} == pytest.approx(expected, abs=1e-12)
    assert exact_odds(game.rules[0]) == pytest.approx(game.exact()[0], abs=1e-12)


@given(monty_hall_settings(most_doors=6), seeds)
def test_live_odds_are_what_the_player_can_know(settings, seed):
    game, games = game_of(settings), list(every_game(settings))
    for trial in replay(game, seed, 0, range(1, 4)):
        for index, step in enumerate(trial.steps[:-1]):
            scene, weights = step.narration.scene, np.zeros(settings.doors)
            for chance, cars, pick, opened in games:
                same_prizes = all((door in cars) == (door in scene.cars) for door in scene.opened)
                if scene.pick in (None, pick) and set(scene.opened) <= set(opened) and same_prizes:
                    weights[list(cars)] += chance
            assert game.live_odds(trial, index) == pytest.approx(weights / weights.sum() * settings.cars)


@given(monty_hall_settings(most_doors=100), seeds)
def test_narrated_games_keep_the_hosts_rules(settings, seed):
    for trial in replay(game_of(settings), seed, 0, range(1, 31)):
        end = trial.steps[-1].narration.scene
        assert len(end.cars) == settings.cars
        assert all(step.narration.scene.cars == end.cars for step in trial.steps[1:])
        assert len(end.opened) == (settings.opens if end.going_on else 0)
        assert end.pick not in end.opened
        car_shown = bool(set(end.opened) & set(end.cars))
        assert not (settings.knowing and car_shown)
        assert (end.switch is not None) == (end.going_on and not car_shown)
        assert end.switch not in (end.pick, *end.opened)
        assert max(*end.cars, *end.opened, end.pick, end.switch or 0) < settings.doors


def test_a_hundred_doors():
    assert api.exact_odds(MontyHall(doors=100, opens=98))["switch"] == pytest.approx(0.99)
    assert api.simulate(MontyHall(doors=100, cars=40, opens=30), 50_000, seed=1).rate(
        "switch"
    ).share == pytest.approx(40 * 99 / (100 * 69), abs=0.01)


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"cars": 3}, "cars"),
        ({"opens": 2}, "opens"),
        ({"doors": 5, "cars": 3, "opens": 2}, "opens"),
        ({"doors": 4, "host_bias": 0}, "host_bias"),
        ({"car_weights": "0,0,0"}, "car_weights"),
        ({"car_weights": "1,2"}, "car_weights"),
        ({"doors": 5, "cars": 2, "car_weights": "1,1,1,1,1"}, "car_weights"),
    ],
)
def test_an_impossible_setting_is_explained_at_its_field(values, field):
    with pytest.raises(SettingsError) as refusal:
        MontyHall.read(values)
    assert list(refusal.value.problems) == [field]
