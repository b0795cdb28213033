"""A failure names the likely mistake, and a pass says what it could have missed."""

import random
import re

import pytest

from gamesim_gui import api
from gamesim_gui.api import MontyHall


def test_a_known_mistake_bears_out_a_reading_with_a_strange_word():
    found = api.fit(MontyHall(), "Timid stayer: 331 of 1000\nBold switcher: 502 of 1000")
    assert "switching picks again at random" in found.feedback


def table_of(rules, trials, pattern, seed=1, **where):
    result = api.simulate(rules, trials, seed=seed, **where)
    tally = result.tally | {
        f"win {team}": result.rate(f"win {team}").hits for team in range(1, 9) if "win" in pattern
    }
    return {name: hits for name, hits in tally.items() if re.fullmatch(pattern, name)}


@pytest.mark.parametrize(
    ("played", "claimed", "pattern", "mistake"),
    [
        (api.JaiAlai(double_from=9), api.JaiAlai(), r"win \d", "starts late"),
        (api.JaiAlai(double_from=0), api.JaiAlai(), r"win \d", "never double"),
        (api.JaiAlai(ties="playoff"), api.JaiAlai(), r"\d-\d-\d", "ties are played off"),
        (api.Plinko(walls=False, rows=11), api.Plinko(walls=False, rows=10), r"A>\d+", "a row too many"),
    ],
)
def test_the_likely_bug_is_named(played, claimed, pattern, mistake):
    counts = table_of(played, 50_000, pattern)
    text = "\n".join(f"{name.removeprefix('A>')}: {count}" for name, count in counts.items())
    assert re.search(f"Likely mistake: [^;]*{mistake}", api.fit(claimed, text).words)


def test_an_ignorant_host_and_flat_walls_are_named():
    assert "a door at random" in api.fit(api.MontyHall(), "stay 330/1000\nswitch 338/1000").words
    coins, bins = random.Random(1), [0] * 9
    for _ in range(5000):
        x = 0
        for _ in range(12):
            x = min(16, max(0, x + coins.choice([-1, 1])))
        bins[x // 2] += 1
    assert "walls stop a disk" in api.fit(api.Plinko(), str(bins), slot="A").words


@pytest.mark.parametrize("pattern", [r"win \d", r"\d-\d-\d"])
def test_a_pass_says_what_it_could_have_missed_and_how_many_games_would_catch_it(pattern):
    said = api.fit(api.JaiAlai(), table_of(api.JaiAlai(), 1000, pattern)).words
    needed = int(re.search(r"more than 7 to win \(about ([\d,]+) would", said)[1].replace(",", ""))

    def caught(games):
        tables = (table_of(api.JaiAlai(target=8), games, pattern, seed) for seed in range(15))
        return sum(api.fit(api.JaiAlai(), table).verdict == "does not fit" for table in tables)

    assert caught(1000) < 12 <= caught(needed) + 1
    assert caught(needed // 3) < 12
