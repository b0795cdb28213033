import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamesim_gui import api
from gamesim_gui.analysis.search import find_trial
from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.analysis.sweep import sweep_values
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend
from gamesim_gui.report.page import Results
from tests.support import any_settings, game_of


def column(sheet, title):
    return next(list(column.values) for column in sheet.table.columns if column.title == title)


def test_repeats_are_consecutive_ranges_of_one_run():
    hits = column(api.repeat(api.MontyHall(), "switch", runs=100, trials=700, seed=2), "Count")
    for runs in (1, 2, 100):
        assert sum(hits[:runs]) == api.simulate(api.MontyHall(), 700 * runs, seed=2).rate("switch").hits


def test_at_a_thousand_disks_e_fails_to_come_first_about_one_time_in_eleven():
    note = api.repeat(api.Plinko(), "E big money", runs=4000, seed=1).note
    caught, failed = (int(found.replace(",", "")) for found in re.findall(r"([\d,]+) of 4,000", note))
    assert caught / 4000 == pytest.approx(0.95, abs=0.012)
    assert failed / 4000 == pytest.approx(1 / 11, abs=0.016)


def test_a_sweep_has_the_formula_and_the_runs_of_each_setting():
    sheet = api.sweep(api.MontyHall(), "switch", "doors", [3, 4, 10], seed=4)
    assert column(sheet, "Exact") == pytest.approx([2 / 3, 3 / 8, 9 / 80])
    assert column(sheet, "Count")[2] == api.simulate(api.MontyHall(doors=10), seed=4).rate("switch").hits


def test_a_sweep_names_the_values_that_it_leaves_out():
    sheet = api.sweep(api.JaiAlai(target=3), "win 5", "teams", [3, 4, 5], seed=1)
    assert column(sheet, "Teams") == [5]
    assert "Left out: 3 and 4" in sheet.note


@pytest.mark.parametrize("span", [(9, 3), (2, 5), (3, 101), (3, 9, 0), (3, 9, 0.5)])
def test_a_bad_range_is_refused(span):
    with pytest.raises(api.InputError):
        sweep_values(api.MontyHall(), "doors", *span)


@pytest.mark.parametrize("after", [0, 2**16, 2**22])
def test_a_search_finds_the_very_next_such_trial(after):
    game = game_of(api.JaiAlai())
    number = find_trial(game, 1, game.rate("1-2-3"), after, StudyOptions())
    before, nearly, with_it = (
        api.simulate(game.settings, n, seed=1).tally["1-2-3"] for n in (after, number - 1, number)
    )
    assert before == nearly == with_it - 1


@given(any_settings)
def test_live_odds_start_as_the_exact_odds_and_end_certain(settings):
    game, trial = game_of(settings), api.replay(settings, 1, seed=1)
    odds = api.exact_odds(settings)
    if isinstance(settings, api.JaiAlai):
        expected = [odds[f"win {team}"] for team in range(1, settings.teams + 1)]
    elif isinstance(settings, api.Plinko):
        expected = [odds[f"{game.stream_names[trial.stream]}>{bin_ + 1}"] for bin_ in range(settings.bins)]
    else:
        weights = np.array(settings.car_weights or [1] * settings.doors)
        expected = weights / weights.sum() * settings.cars
    assert game.live_odds(trial, 0) == pytest.approx(expected)
    assert set(game.live_odds(trial, len(trial.steps) - 1).round(9)) <= {0, 1}


@given(any_settings, st.sampled_from([0, 1, 7, 3000]), st.booleans())
def test_every_page_has_something_to_say_about_any_run(settings, trials, exact):
    game = game_of(settings)
    results = Results(
        extend(Run.empty(game, 1), [trials] + [trials // 2] * (len(game.rules) - 1)),
        game.exact() if exact else None,
    )
    texts = list(game.headline(results))
    for page in (page for page in game.pages if not page.slow):
        sheet = page.build(results)
        assert sheet.chart or sheet.note
        texts += [
            sheet.note,
            *(
                column.text(row)
                for column in (sheet.table.columns if sheet.table else [])
                for row in range(min(5, sheet.table.rows))
            ),
        ]
    assert not re.search(r"\b(nan|inf)\b", " ".join(texts))
