"""Sentences that the three views of betting share."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.games.jai_alai.prices import HOUSE_KEEPS
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.games.jai_alai.slip import Slip
from gamesim_gui.text import words

_LONGEST_WITH_NAMES = 50


def some_bets(settings: JaiAlaiSettings, bets: Sequence[str], joiner: str = "and") -> str:
    """List the first few bets, with their teams' names if that is not too long to read out."""
    named = words.some([settings.bet_label(bet) for bet in bets], 3, joiner)
    return named if len(named) <= _LONGEST_WITH_NAMES else words.some(bets, 3, joiner)


def opening(sentence: str) -> str:
    """Capitalise a sentence's first letter, and leave the rest as it is."""
    return sentence[:1].upper() + sentence[1:]


def in_theory(gain: float, cost: float) -> str:
    """Say what a slip brings back in a game, given its cost and its mean gain."""
    if abs(gain) < cost * 1e-9:
        return "In theory the slip breaks even."
    side = "gain" if gain > 0 else "loss"
    share = words.fixed_percent(abs(gain) / cost, 1)
    returned = max(0, round(cost + gain, 9))
    return f"In theory the slip brings back {words.money(returned)} a game, a {side} of {share}."


def assumptions(settings: JaiAlaiSettings, slip: Slip, odds: Floats) -> str:
    """Name the bets that can never win, and say what is assumed of any others that have no payoff."""
    prices = slip.prices
    can_win = prices.rates.exact(odds) > 0
    hopeless = list(compress(prices.bets, ~can_win))
    said = []
    if hopeless:
        said.append(opening(f"{some_bets(settings, hopeless)} can never win under these rules."))
    if np.isnan(prices.posted[can_win]).any():
        which = "any other bet" if hopeless else "a bet"
        said.append(f"On {which} with no payoff posted, the house is taken to keep {HOUSE_KEEPS:.0%}.")
    return words.sentences(*said)
