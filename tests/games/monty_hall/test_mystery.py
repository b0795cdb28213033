"""Beliefs about the mystery host follow Bayes's rule."""

import random
from fractions import Fraction

import numpy as np
import pytest

from gamesim_gui.games.monty_hall.mystery import Sighting, hosts, posterior, sightings, switch_wins_next


def test_the_posterior_matches_a_calculation_by_hand():
    # Door 1 is picked twice. First it hides the car and door 2 is opened; then the car is at 2, and 3 is
    # opened.
    # Standard: 1/2 × 1. Ignorant: 1/2 × 1/2. Crawl: 1 × 1. The devil and the angel each refuse one game.
    beliefs = posterior(sightings("121 132"))
    assert beliefs == pytest.approx(np.array([2, 1, 4, 0, 0]) / 7)
    offers_on_goat = Fraction(6, 7) * Fraction(2, 3) + Fraction(1, 7) * Fraction(1, 3)
    assert switch_wins_next(beliefs) == pytest.approx(offers_on_goat / (offers_on_goat + Fraction(1, 3)))


def sighting(host, dice):
    """Play one game against the named host, with no help from the app's rules."""
    car, pick = dice.randint(1, 3), dice.randint(1, 3)
    goats = [door for door in (1, 2, 3) if door != pick and (door != car or host == "Ignorant")]
    refuses = {"Devil": car != pick, "Angel": car == pick}.get(host)
    return Sighting(pick, 0 if refuses else goats[0] if host == "Monty Crawl" else dice.choice(goats), car)


def test_the_posterior_is_calibrated():
    dice, names = random.Random(1), list(hosts())
    truths = dice.choices(names, k=4000)
    beliefs = np.array([posterior([sighting(host, dice) for _ in range(3)]) for host in truths])
    was = np.array([[name == host for name in names] for host in truths])
    for low, high in ((0, 0.2), (0.2, 0.5), (0.5, 0.9), (0.9, 1)):
        near = (beliefs >= low) & (beliefs <= high)
        assert was[near].mean() == pytest.approx(beliefs[near].mean(), abs=0.035)
