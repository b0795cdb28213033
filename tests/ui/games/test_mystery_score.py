"""The Mystery page gives the player's score by strategy."""

import json


def test_a_mystery_counts_the_games_stayed_switched_and_without_an_offer(user):
    # Door 1 is picked each time. The player stays twice, switches three times, and is twice not asked.
    mystery = {"token": "abc", "seen": "121 132 132 123 121 101 102", "ends": "1123311"}
    state = {"tab": "monty-hall", "tabs": {"monty-hall": {"memories": {"mystery": mystery}}}}
    user.home.mkdir()
    (user.home / "window.json").write_text(json.dumps(state))
    assert user.open_page("mystery").content.headline[:2] == (
        "You won 4 cars in 7 games.",
        "Staying won 1 of 2. Switching won 2 of 3. He made no offer in 2 games.",
    )
