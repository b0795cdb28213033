"""Grading Monty Hall: the hosts and miscounts of mistaken programs, and the assignment."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import settings_of
from gamesim_gui.games.monty_hall.cells import OFFER, DoorsOutcome, all_cells, index_of
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.grading.games.parts import Grading, Mistake, table_request
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text.errors import InputError


def grading(game: WordedModel) -> Grading:
    return Grading(partial(_usual_mistakes, game), _assignment(settings_of(game, MontyHallSettings)))


def _usual_mistakes(game: WordedModel) -> Mapping[str, Mistake]:
    settings = settings_of(game, MontyHallSettings)
    picking_again = partial(_picking_again, settings.doors, settings.doors - settings.opened)
    swapped = partial(_swapped, settings.doors)
    found = {
        "switching picks again at random, and may keep the first door": Mistake(game, picking_again),
        "the two strategies are swapped": Mistake(game, swapped, is_like_a_misreading=True),
    }
    host = "the host opens a door at random" if settings.knowing else "the host knows where the car is"
    with suppress(InputError):  # the other host may be unable to open so many doors
        found[host] = Mistake(type(game)(settings.changed(knowing=not settings.knowing, host_bias=0.5)))
    return found


def _moved(odds: Floats, cells: Iterable[DoorsOutcome], doors: int) -> Floats:
    """Return the odds of a program that miscounts, by tallying the game's ith cell as the ith of `cells`."""
    places = [int(index_of(cell, doors)) for cell in cells]
    return np.bincount(places, odds[0], len(places))[None].astype(np.float64)


def _swapped(doors: int, odds: Floats) -> Floats:
    cells = (
        cell._replace(stay_wins=cell.switch_wins, switch_wins=cell.stay_wins) for cell in all_cells(doors)
    )
    return _moved(odds, cells, doors)


def _picking_again(doors: int, shut: int, odds: Floats) -> Floats:
    """Return the odds if a switch goes to any of the `shut` doors, the first pick among them."""
    kept = (
        cell._replace(switch_wins=cell.stay_wins) if cell.host == OFFER else cell for cell in all_cells(doors)
    )
    return _moved(odds, kept, doors) / shut + odds * (1 - 1 / shut)


def _assignment(settings: MontyHallSettings) -> str:
    no_offer = (
        ""
        if settings.always_offers
        else " With no offer, both keep the first pick, and the game still counts."
    )
    rows = "a line for `stay` and one for `switch`, each with its wins and its number of games"
    return (
        "Simulate 10,000 games of Monty Hall in which the player picks a door at random and stays with it,"
        " and 10,000 in which the player then switches to another shut door. The rules are that"
        f" {settings.describe()} He never opens the player's door.{no_offer} "
        + table_request(rows, "stay,WINS,10000")
    )
