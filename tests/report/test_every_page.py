"""Every page of every game has sound words for any run."""

import re

from hypothesis import given
from hypothesis import strategies as st

from gamesim_gui import api
from gamesim_gui.api import JaiAlai
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.report.page import Pace
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import stream_picks
from tests.support import any_settings


@given(any_settings, st.sampled_from([0, 1, 7, 3000]), st.booleans())
def test_every_page_has_something_to_say_about_any_run(settings, trials, exact):
    game = game_of(settings)
    results = Results(
        extend(Run.empty(game, 1), [trials] + [trials // 2] * (len(game.rules) - 1)),
        game.exact() if exact else None,
    )
    texts = list(game.report.headline(results))
    for page in (page for page in game.pages if page.pace is Pace.QUICK):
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


@given(any_settings | st.just(JaiAlai(teams=3, target=1)), st.integers(0, 3), st.booleans())
def test_one_of_anything_is_singular_and_a_disk_is_not_a_game(settings, trials, exact):
    game = game_of(settings)
    results = api.simulate(settings, trials, seed=1, slot=game.stream_names[0])._results
    results = type(results)(
        results.run, results.odds if exact else None, stream_picks(game, len(game.rules) - 1)
    )
    texts = [game.wording.question, *game.report.headline(results)]
    for sheet in (page.build(results) for page in game.pages):
        columns = sheet.table.columns if sheet.table else []
        texts += [sheet.note, *(column.text(row) for column in columns for row in range(sheet.table.rows))]
    for text in texts:
        assert not re.search(
            r"(?<![\d,.])1 (really )?(are|were|points|games|disks|intervals|trifectas|offers)\b", text
        )
        assert game.noun == "game" or "games" not in text
