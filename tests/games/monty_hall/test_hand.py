"""Games that are played by hand keep an honest score."""

import pytest

from gamesim_gui.api import MontyHall
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.games.monty_hall.hand import Hand, HandScore, Record


def test_by_hand_the_car_never_moves_and_the_score_expects_the_true_odds():
    game, score, wins = game_of(MontyHall()), HandScore(), 0
    for _ in range(30):
        dealt = Hand.deal(game)
        offer = dealt.choose(0)
        assert offer.choose(offer.scene.opened[0]) is offer
        end = offer.choose(3 - offer.scene.opened[0])
        assert dealt.scene.cars == offer.scene.cars == end.scene.cars
        score, wins = score.plus(end), wins + (dealt.scene.cars != (0,))
    assert (score.switched.games, score.switched.cars, score.stayed.games) == (30, wins, 0)
    assert score.switched.expected == pytest.approx(20)


def test_surprise_at_a_score():
    assert str(Record(games=10, cars=7, expected=20 / 3)) == "won 7 of 10, with 6.7 expected: no surprise"
    assert str(Record(games=6, cars=6, expected=3)).endswith("1 time in 32")
    assert "<0.1 expected" in str(Record(games=1, cars=0, expected=0.01))
