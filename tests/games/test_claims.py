"""What the pages say, held to values from outside the code that says it."""

import re
from collections import Counter
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gamesim_gui import api
from gamesim_gui.analysis.fit import fit_run
from gamesim_gui.api import JaiAlai, MontyHall, Plinko
from gamesim_gui.games.monty_hall.hand import Record
from gamesim_gui.report.pages.fit import fit_content
from tests.games.test_monty_hall import every_game
from tests.support import ROOT, any_settings, figures, game_of, monty_hall_settings, results_of


def drawn(game, odds, trials, seed):
    chances = odds[:, : game.rules[0].partitions[0]]
    return results_of(game, np.random.default_rng(seed).multinomial(trials, chances))


def wilson_coverage(trials, chance):
    holds = [
        low <= chance <= high
        for low, high in (
            stats.binomtest(hits, trials).proportion_ci(method="wilson") for hits in range(trials + 1)
        )
    ]
    return stats.binom.pmf(np.flatnonzero(holds), trials, chance).sum()


@pytest.mark.parametrize(("double_from", "unfairness"), [(0, "8.24%"), (8, "8.98%")])
def test_unfairness(double_from, unfairness):
    result = api.simulate(JaiAlai(double_from=double_from), 1000, seed=1)
    to_hand_over = sum(max(0, result.rate(f"win {team}").hits - 125) for team in range(1, 9))
    assert result.page("finishes").note.endswith(
        f"{to_hand_over / 10:.1f}% in this sample, {unfairness} exactly."
    )


def test_the_explanation_says_whom_doubling_hurts():
    doubled, straight = (api.exact_odds(JaiAlai(double_from=point)) for point in (8, 0))
    assert [team for team in range(1, 9) if doubled[f"win {team}"] < straight[f"win {team}"]] == [
        3,
        4,
        5,
        6,
        7,
    ]
    for page in (files("gamesim_gui.resources").joinpath("jai-alai.md"), ROOT / "README.md"):
        text = " ".join(page.read_text("utf-8").split())
        assert all(part in text for part in ("less fair", "hurts teams 3 to 7", "8.24%", "8.98%"))


def test_with_exact_odds_hidden_luck_is_not_called_clear():
    game = game_of(JaiAlai())
    odds, exact, false, true = game.exact(), api.exact_odds(JaiAlai()), 0, 0
    for seed in range(200):
        table = game.page("trifectas").build(drawn(game, odds, 1000, seed)).table
        clear = [
            name
            for name, said in zip(table.rates, table.columns[-1].values, strict=True)
            if "Clearly" in said
        ]
        false += any(exact[name] <= 1 / 336 for name in clear)
        true += bool(clear)
    assert false <= 3
    assert true > 100


@pytest.mark.parametrize(
    ("stay", "switch", "verdict"), [(200, 200, "does not fit"), (4, 396, "fits"), (0, 5, "too few")]
)
def test_an_exact_test_takes_over_where_chi_square_has_no_freedom(stay, switch, verdict):
    fit = api.fit(MontyHall(doors=100, opens=98), f"stay,{stay}\nswitch,{switch}")
    assert fit.verdict == verdict


def test_the_exact_tests_p_value():
    fit = api.fit(MontyHall(doors=100, opens=98), "stay,9\nswitch,391")
    assert fit.p_value == pytest.approx(2 * stats.binom.sf(8, 400, 0.01))


def test_pooling_does_not_hide_a_glaring_count():
    counts = np.rint(stats.binom.pmf(range(21), 20, 0.5) * 1000).astype(int)
    table = "\n".join(f"A>{bin_},{count}" for bin_, count in enumerate([3, *counts[1:]], 1))
    assert api.fit(Plinko(walls=False, rows=20), table).verdict == "does not fit"


def test_overlapping_rates_are_corrected_for_their_number():
    fit = api.fit(MontyHall(), "Strategy,Wins,Of\nStay,44,100\nSwitch,66,100")
    assert fit.p_value == pytest.approx(2 * 2 * stats.binom.sf(43, 100, 1 / 3))


def test_a_right_run_seldom_shows_a_row_past_four_deviations_and_never_expects_nothing():
    game = game_of(JaiAlai())
    odds, far = game.exact(), 0
    for seed in range(200):
        sheet = fit_content(fit_run(drawn(game, odds, 1000, seed).run, odds), 10)
        far += abs(figures(sheet, "Off by (SD)")[0]) > 4
        assert "0.0" not in [sheet.table.columns[2].text(row) for row in range(10)]
    assert far <= 5


def test_a_deviation_is_the_exact_tail_on_the_normal_scale():
    sheet = fit_content(api.fit(MontyHall(doors=100, opens=98), "stay,9\nswitch,391").fit)
    z = stats.norm.isf(stats.binom.sf(8, 400, 0.01))
    assert sorted(figures(sheet, "Off by (SD)")) == pytest.approx([-z, z])


def best_by_brute_force(settings):
    """The player ends on the door that is likeliest to hide a car, given all that he has seen."""
    won, weights = 0, {}
    for chance, cars, pick, opened in every_game(settings):
        if opened and not set(opened) & set(cars):
            weights.setdefault((pick, opened), Counter()).update(dict.fromkeys(cars, chance))
        else:
            won += chance * (pick in cars)
    return won + sum(max(doors.values()) for doors in weights.values())


@given(monty_hall_settings(most_doors=6))
def test_no_strategy_beats_the_best_reply(settings):
    said = re.search(r"That wins (\d+/\d+|[\d.]+%)", api.simulate(settings, 0).page("trickster").note)[1]
    wins = float(said[:-1]) / 100 if said.endswith("%") else np.divide(*map(int, said.split("/")))
    assert wins == pytest.approx(best_by_brute_force(settings), abs=1e-4)


@pytest.mark.parametrize(
    ("settings", "reply"),
    [
        (MontyHall(), "to switch. That wins 2/3"),
        (MontyHall(offer_on_goat=0.25), "to stay. That wins 1/3"),
        (MontyHall(offer_on_goat=0.5), "to stay or to switch"),
        (
            MontyHall(car_weights=[8, 1, 1]),
            "to stay if you picked door 1, and otherwise to switch. That wins 13/15",
        ),
        (
            MontyHall(host_bias=0, offer_on_goat=0.5),
            "to stay if you picked door 1 and he opened door 2, or if",
        ),
    ],
)
def test_the_best_reply(settings, reply):
    assert f"best reply is {reply}" in api.simulate(settings, 0).page("trickster").note


def test_the_worst_host_punishes_every_switch():
    sheet = api.simulate(MontyHall(), 0).page("trickster")
    assert figures(sheet, "The worst host") == pytest.approx([1 / 3, 1 / 4, 1 / 6, 1 / 12, 0])
    assert figures(sheet, "This host") == pytest.approx([1 / 3, 5 / 12, 1 / 2, 7 / 12, 2 / 3])


def test_the_doubling_note_agrees_with_its_table():
    sheet = api.simulate(Plinko(), 74, seed=1).page("doubling")
    assert f"E {sum(figures(sheet, 'E')[::2]) / 35:.0%}," in sheet.note
    tied = api.simulate(Plinko(slots=3, rows=2, right=1, prizes=[0, 0, 7]), 5, seed=1).page("doubling")
    assert "B and C tied for the most" in tied.note


def test_tied_bets_are_both_named():
    sheet = api.simulate(JaiAlai(payoffs="win 1=7; win 2=7; win 3=2"), seed=1).page("bets")
    assert "best posted bets are win 1 and win 2, which return +14.2%" in sheet.note


def test_a_table_gives_the_ends_of_each_interval():
    sheet = api.simulate(MontyHall(offer_on_car=0), 1, seed=1).page("strategies")
    hits = figures(sheet, "Count")[1]
    assert (figures(sheet, "95% low")[1], figures(sheet, "95% high")[1]) == pytest.approx(
        stats.binomtest(hits, 1).proportion_ci(method="wilson")
    )


@pytest.mark.parametrize(
    ("settings", "rate", "chance", "trials"),
    [
        (MontyHall(doors=100), "stay", 0.01, 17),
        (MontyHall(), "stay", 1 / 3, 1),
        (MontyHall(), "switch", 2 / 3, 100),
    ],
)
def test_repeat_states_the_exact_coverage(settings, rate, chance, trials):
    note = api.repeat(settings, rate, 50, trials, seed=1).note
    assert f"At this size, {wilson_coverage(trials, chance):.1%} do" in note


def test_the_misses_to_expect():
    result = api.simulate(Plinko(), 40, seed=1)
    rates = [result.rate(f"{slot} big money") for slot in "ABCDEFGHI"]
    expected = sum(1 - wilson_coverage(40, rate.exact) for rate in rates)
    intervals = [stats.binomtest(rate.hits, 40).proportion_ci(method="wilson") for rate in rates]
    missed = sum(not low <= rate.exact <= high for rate, (low, high) in zip(rates, intervals, strict=True))
    assert re.findall(r"\d+(?:\.\d)?", result.page("big-money").note) == [str(missed), "9", f"{expected:.1f}"]


def test_the_interval_of_average_winnings():
    result = api.simulate(Plinko(), 100_000, seed=1)
    won = np.repeat(Plinko().bin_prizes, [result.tally[f"E>{bin_}"] for bin_ in range(1, 10)])
    (bars,) = result.page("slots").chart.series
    assert (bars.low[4], bars.high[4]) == pytest.approx(
        stats.norm.interval(0.95, won.mean(), stats.sem(won)), abs=0.05
    )


def test_surprise_at_a_score():
    assert str(Record(games=10, cars=7, expected=20 / 3)) == "7 cars in 10, with 6.7 expected: no surprise"
    assert str(Record(games=6, cars=6, expected=3)).endswith("1 time in 32")
    assert "<0.1 expected" in str(Record(games=1, cars=0, expected=0.01))


@pytest.mark.parametrize(
    ("settings", "says", "does_not_say"),
    [
        (JaiAlai(), "double from point 8", "skill"),
        (JaiAlai(double_from=0), "worth the same", "double"),
        (JaiAlai(double_from=100), "worth the same", "double"),
        (JaiAlai(teams=3, skills=[1, 2, 3]), "skill", "even out"),
        (Plinko(walls=False), "Where will it land", "slot"),
        (Plinko(slots=5), "Where will it land", "pays"),
        (MontyHall(knowing=False), "at random", "knows"),
        (MontyHall(doors=100, opens=98), "opens 98 others", "another"),
        (MontyHall(offer_on_goat=0), "only when you have picked a car", "random"),
    ],
)
def test_the_question_follows_the_rules(settings, says, does_not_say):
    assert says in game_of(settings).question
    assert does_not_say not in game_of(settings).question


def test_a_difference_names_what_an_empty_setting_means():
    assert JaiAlai().differences(JaiAlai(double_from=0)) == {"Double from point": ("8", "never")}


@given(any_settings | st.just(JaiAlai(teams=3, target=1)), st.integers(0, 3), st.booleans())
def test_one_of_anything_is_singular_and_a_disk_is_not_a_game(settings, trials, exact):
    game = game_of(settings)
    results = api.simulate(settings, trials, seed=1, slot=game.stream_names[0])._results
    results = type(results)(
        results.run, results.odds if exact else None, {game.stream_noun: game.stream_names[-1]}
    )
    texts = [game.question, *game.headline(results)]
    for sheet in (page.build(results) for page in game.pages):
        columns = sheet.table.columns if sheet.table else []
        texts += [sheet.note, *(column.text(row) for column in columns for row in range(sheet.table.rows))]
    for text in texts:
        assert not re.search(
            r"(?<![\d,.])1 (really )?(are|were|points|games|disks|intervals|trifectas|offers)\b", text
        )
        assert game.noun == "game" or "games" not in text


@pytest.mark.parametrize("slot", "AC")
def test_everything_follows_the_slot_that_was_played(slot):
    assert f"from {slot}" in api.simulate(Plinko(slots=5), 0, slot=slot).headline.answer
    result = api.simulate(Plinko(), slot=slot, seed=1)
    assert f"slot {slot}" in result.page("bins").chart.title
    assert f"from {slot}" in result.page("convergence").chart.title
    assert f"slot {slot}" in result.page("contestant").chart.title


def test_what_the_host_did_is_counted_under_the_right_words():
    result = api.simulate(MontyHall(knowing=False, offer_on_goat=0.3), seed=1)
    offers, shown, unopened = (result.rate(name).hits for name in ("offered", "car shown", "no offer"))
    stay, switch = (result.rate(f"{name}|offered").hits for name in ("stay", "switch"))
    assert re.findall(r"\d+", result.page("strategies").note) == [str(offers), str(shown), str(unopened)]
    assert f"switching won {switch} and staying {stay}" in result.headline.detail


def test_the_last_rounds_winner_is_that_of_the_last_row():
    for seed in range(5):
        sheet = api.simulate(Plinko(), 75, seed=seed).page("doubling")
        assert f"{max('ABCDEFGHI', key=lambda slot: figures(sheet, slot)[-1])} paid the most" in sheet.note


def test_a_sampled_return_gives_the_ends_of_its_interval():
    game = game_of(JaiAlai(payoffs={"win 1": 7}))
    results = drawn(game, game.exact(), 1000, 1)
    wins = int(results.run.counts[0, :42].sum())
    low, high = (7 * end - 1 for end in stats.binomtest(wins, 1000).proportion_ci(method="wilson"))
    assert f"({low:+.1%} to {high:+.1%})" in game.page("bets").build(results).note


def test_a_run_that_is_tied_does_not_find_the_best():
    sheet = api.repeat(MontyHall(), "switch", 200, 2, seed=1)
    assert f"matched in {sum(hits < 2 for hits in figures(sheet, 'Count'))} of 200" in sheet.note
