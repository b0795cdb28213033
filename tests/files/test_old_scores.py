import pytest

from gamesim_gui.api import MontyHall
from gamesim_gui.classroom.classes import ClassGame
from gamesim_gui.files.migrations.saved_classes import with_scores_by_rules

KNOWS = "The host opens one other door, knowing that it hides a goat."
STANDARD = f"3 doors hide 1 car. {KNOWS}"


@pytest.mark.parametrize(
    ("sentence", "rules"),
    [
        (STANDARD, {}),
        (f"{STANDARD} He does so only when you have picked a car.", {"preset": "devil"}),
        (f"{STANDARD} He does so only when you have picked a goat.", {"preset": "angel"}),
        (f"{STANDARD} Of two goats he shows the higher-numbered 12.5% of the time.", {"host_bias": 0.125}),
        (
            f"{STANDARD} He does so for 66.67% of car picks and 0% of goat picks.",
            {"offer_on_car": 2 / 3, "offer_on_goat": 0},
        ),
        (f"3 doors hide 1 car, placed by weights 1e-05, 1, 2.5. {KNOWS}", {"car_weights": (1e-5, 1, 2.5)}),
        (
            "9 doors hide 2 cars. The host opens 7 other doors at random,"
            " and makes no offer if he shows a car.",
            {"doors": 9, "cars": 2, "knowing": False, "opens": "all"},
        ),
    ],
)
def test_a_score_under_a_released_sentence_joins_that_of_its_rules(sentence, rules):
    key = MontyHall(**rules).host_key
    saved = ClassGame(scores={sentence: {"no_offer": 2}, key: {"no_offer": 3}})
    scores = with_scores_by_rules({"Class 1": {"monty-hall": saved}})["Class 1"]["monty-hall"].scores
    assert {host: score["no_offer"] for host, score in scores.items()} == {key: 5}
