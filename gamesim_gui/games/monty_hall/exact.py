"""Monty Hall's odds by counting, since 100 doors have too many arrangements to walk."""

from collections.abc import Collection
from math import comb

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, NO_OFFER, OFFER, DoorsOutcome, all_cells, index_of
from gamesim_gui.games.monty_hall.rules import car_chances
from gamesim_gui.games.monty_hall.settings import MontyHallSettings


def counted_odds(settings: MontyHallSettings) -> Floats:
    """Return the exact chance of each cell of the tally, without telling one door from another.

    A random pick makes the car's weights irrelevant.
    """
    doors = settings.doors
    opens = settings.opened
    odds = np.zeros(len(all_cells(doors)))
    for on_car in (False, True):
        picked = settings.cars / doors if on_car else 1 - settings.cars / doors
        goes_on = settings.offer_on_car if on_car else settings.offer_on_goat
        cars_left = settings.cars - on_car
        all_goats = 1 if settings.knowing else comb(doors - 1 - cars_left, opens) / comb(doors - 1, opens)
        finds_car = min(1, cars_left / (doors - 1 - opens))
        for host, switch_wins, chance in (
            (NO_OFFER, on_car, 1 - goes_on),
            (CAR_SHOWN, on_car, goes_on * (1 - all_goats)),
            (OFFER, True, goes_on * all_goats * finds_car),
            (OFFER, False, goes_on * all_goats * (1 - finds_car)),
        ):
            odds[index_of(DoorsOutcome(0, 0, 0, host, on_car, switch_wins), doors)] += picked * chance
    return odds


def best_with_weights(settings: MontyHallSettings) -> float:
    """Return how often a player wins who knows the car's weights, and ends on the likeliest door."""
    prior = car_chances(settings)
    others = settings.doors - 1
    shut = others - settings.opened
    # The chance that he leaves a particular set of doors shut: if the car is picked, and if it is among them.
    if_picked = settings.offer_on_car / comb(others, shut)
    if_shut = settings.offer_on_goat / (
        comb(others - 1, shut - 1) if settings.knowing else comb(others, shut)
    )
    sets_led_by_rank = np.array([comb(others - 1 - rank, shut - 1) for rank in range(others)], np.float64)
    won = 0.0
    for pick, chance in enumerate(prior):
        ranked = -np.sort(-np.delete(prior, pick))
        won += chance * (1 - settings.offer_on_car)
        won += sets_led_by_rank @ np.maximum(chance * if_picked, ranked * if_shut)
    return won / settings.doors


def players_odds(
    settings: MontyHallSettings,
    pick: int | None,
    going_on: bool | None,
    goats: Collection[int],
    cars: Collection[int],
) -> Floats:
    """Return each door's chance of a car, given only what the player has seen. Doors count from 0."""
    prior = car_chances(settings)
    if pick is None or going_on is None:
        return prior
    doors = settings.doors
    hidden = settings.cars - len(cars)
    shut = [door for door in range(doors) if door != pick and door not in goats and door not in cars]

    def evidence(on_car: bool) -> float:
        """Return a weight in proportion to the chance of what was seen, for one arrangement of the cars."""
        goes_on = settings.offer_on_car if on_car else settings.offer_on_goat
        if not going_on or not goats or not settings.knowing:
            return goes_on if going_on else 1 - goes_on
        if on_car and doors == 3:
            return goes_on * (settings.host_bias if max(goats) > shut[0] else 1 - settings.host_bias)
        return goes_on / comb(doors - 1 - settings.cars + on_car, len(goats))

    odds = np.zeros(doors)
    if hidden and settings.cars == 1:
        odds[shut] = prior[shut] * evidence(False)
        odds[pick] = prior[pick] * evidence(True)
        odds /= odds.sum()
    elif hidden:
        on_car = comb(len(shut), hidden - 1) * evidence(True)
        on_goat = comb(len(shut), hidden) * evidence(False)
        odds[pick] = on_car / (on_car + on_goat)
        odds[shut] = (hidden - odds[pick]) / len(shut)
    odds[list(cars)] = 1
    return odds
