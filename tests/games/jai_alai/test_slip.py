"""A slip is kept apart from the posted payoffs, and says what it costs and wins."""

import json

import pytest

from gamesim_gui import api
from gamesim_gui.api import JaiAlai
from gamesim_gui.engine.run import Run
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.report.results import Results
from tests.support import DATA, figures

WIN_1 = 43786347 / 268435456
FINISH = [int(api.simulate(JaiAlai(), 1, seed=1).outcomes()[key][0]) for key in ("win", "place", "show")]


def last_caption(**settings):
    return api.replay(JaiAlai(**settings), 1, seed=1).steps[-1].narration.caption


def test_with_no_slip_given_every_payoff_is_on_it(tmp_path):
    old = api.load(DATA / "saved-2" / "jai-alai.gamesim")
    assert old.settings.stakes == dict.fromkeys(old.settings.payoffs, 2) != {}
    old.save(tmp_path / "again.gamesim")
    assert json.loads((tmp_path / "again.gamesim").read_text())["settings"]["slip"] is None


def test_an_empty_slip_is_saved_as_empty(tmp_path):
    api.simulate(JaiAlai(payoffs="win 1=5", slip="none"), 1).save(tmp_path / "a.gamesim")
    assert api.load(tmp_path / "a.gamesim").settings.stakes == {}


def test_bets_that_an_earlier_release_set_aside_come_back_to_the_slip():
    entries = JaiAlai(teams=7).entries({"payoffs": {"win 8": 9}})
    assert JaiAlai().with_entries(entries).stakes == {"win 8": 2}


@pytest.mark.parametrize("slip", ["win 1=0", "win 1=5/2", "win 9=2", "win 1=2; Win 1=3", {"win 1": -1}])
def test_what_is_no_slip_is_refused(slip):
    with pytest.raises(api.InputError, match="slip"):
        JaiAlai.read({"slip": slip})


def test_a_slip_totals_its_stakes_and_not_the_other_prices():
    rules = JaiAlai(payoffs="win 1=7; win 2=9; exacta 1/all=30", slip="win 1=5; exacta 1/all=1")
    result = api.simulate(rules, 100, seed=1)
    page = result.page("slip")
    assert figures(page, "Cost") == [5, 7]
    assert f"it cost $1,200 and brought back ${65 * result.rate('win 1').hits:,}." in page.note
    assert f"brings back ${65 * WIN_1:.2f} a game, a loss of {1 - 65 * WIN_1 / 12:.1%}." in page.note


def test_a_bet_with_no_payoff_says_which_one_is_assumed():
    game = game_of(JaiAlai(target=1, slip={"win 1": 2}))  # team 1 wins half of the games, so $2 is fair
    (row,) = game.pages.find("slip").build(Results(Run.empty(game, 1), game.exact())).grid.rows
    assert row[-1] == "-20% at $1.60 for $1"


def test_a_game_says_what_the_slip_won():
    win, place, show = FINISH
    payoffs = {f"place {place}": 3, f"place {show}": 4, f"quiniela {win}-{place}": 10}
    assert "slip" not in last_caption(payoffs=payoffs, slip={})
    assert last_caption(payoffs=payoffs).endswith("Your $6 slip pays $26.")
    assert last_caption(payoffs=payoffs, slip=f"place {show}=5").endswith("Your $5 slip pays nothing.")
    assert last_caption(slip=f"win {win}").endswith(f"with win {win} (no payoff posted).")


def test_names_are_in_captions_and_bets_but_not_in_the_log():
    names = "ABCDEFGH"
    rules = JaiAlai(names=list(names), payoffs="exacta 4-1=90")
    trial = api.replay(rules, 1, seed=1)
    win, place, show = (f"{names[team - 1]} ({team})" for team in FINISH)
    assert trial.steps[0].narration.caption == "Game 1: A (1) and B (2) start."
    assert f"{win} wins, {place} is second and {show} third." in trial.steps[-1].narration.caption
    assert trial.log == api.replay(JaiAlai(), 1, seed=1).log
    result = api.simulate(rules, 0)
    assert "exacta 4-1 (D, A)" in result.page("bets").note
    assert figures(result.page("slip"), "Teams") == ["D, A"]
