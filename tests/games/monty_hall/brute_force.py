"""Monty Hall's games, listed one by one with no help from the app's rules."""

from itertools import combinations, product


def every_game(settings):
    """Yield each possible game's chance, cars, pick and opened doors. With no offer, no door is opened."""
    doors = range(settings.doors)
    placings = {
        cars: settings.car_weights[cars[0]] if settings.car_weights else 1
        for cars in combinations(doors, settings.cars)
    }
    for (cars, weight), pick in product(placings.items(), doors):
        chance = weight / sum(placings.values()) / settings.doors
        goes_on = settings.offer_on_car if pick in cars else settings.offer_on_goat
        yield chance * (1 - goes_on), cars, pick, ()
        allowed = [door for door in doors if door != pick and not (settings.knowing and door in cars)]
        ways = list(combinations(allowed, settings.opens))
        shares = (
            [1 - settings.host_bias, settings.host_bias] if len(ways) == 2 else [1 / len(ways)] * len(ways)
        )
        for opened, share in zip(ways, shares, strict=True):
            yield chance * goes_on * share, cars, pick, opened
