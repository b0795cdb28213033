"""Jai-alai's headline and its page of trifectas claim no more than a run shows."""

from gamesim_gui import api
from gamesim_gui.api import JaiAlai
from gamesim_gui.games.catalogue import game_of
from tests.support import drawn_results


def test_the_headline_claims_no_more_than_the_sample_shows():
    assert api.simulate(JaiAlai(), 20, seed=1).headline.answer.startswith("Too early")
    assert api.simulate(JaiAlai(), 10_000, seed=1).headline.answer == "No, the scoring does not even out."


def test_better_than_average_is_strict_and_luck_is_told_apart():
    result = api.simulate(JaiAlai(), 336 * 3, seed=1)
    table = result.page("trifectas").table
    assert set(table.rates) == {name for name, hits in result.tally.items() if hits > 3}
    lucky = {
        name
        for name, verdict in zip(table.rates, table.columns[-1].values, strict=True)
        if verdict == "Only luck"
    }
    assert lucky == {name for name in table.rates if result.rate(name).exact < 1 / 336} != set()


def test_with_exact_odds_hidden_luck_is_not_called_clear():
    game = game_of(JaiAlai())
    odds, exact, false, true = game.exact(), api.exact_odds(JaiAlai()), 0, 0
    for seed in range(200):
        table = game.pages.find("trifectas").build(drawn_results(game, odds, 2000, seed)).table
        clear = [
            name
            for name, said in zip(table.rates, table.columns[-1].values, strict=True)
            if "Clearly" in said
        ]
        false += any(exact[name] <= 1 / 336 for name in clear)
        true += bool(clear)
    assert false <= 3
    assert true > 100
