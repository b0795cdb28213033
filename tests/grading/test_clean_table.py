"""The clean table is read strictly, and the paragraph that asks for it is true."""

import re

import pytest

from gamesim_gui import api
from gamesim_gui.api import InputError, JaiAlai, MontyHall, Plinko
from gamesim_gui.engine.presets import presets
from gamesim_gui.games import GAMES
from gamesim_gui.games.catalogue import game_of, game_type
from gamesim_gui.grading.games.catalogue import grading_of
from tests.support import LEGAL_TRACE, ROOT

TITLES = "outcome,count,of\n"
ROWS = "stay,331,1000\nswitch,669,1000\n"


@pytest.mark.parametrize(
    "text",
    [
        f"How many games? {TITLES}{ROWS}",
        f"{TITLES}{ROWS}\nProcess finished with exit code 0\n",
        f"```\n{TITLES}{ROWS}```\n",
        f"Lab 4\nStay won 12\n\n{TITLES}{ROWS}\n\n".replace("\n", "\r\n"),
        f"{TITLES}{ROWS}".upper().replace(",", "; "),
        '"outcome","count","of",,\n"stay",331,1e3,,\n"switch",669.0,"1,000",,',
        f"{TITLES}stay,200,600\nswitch,400,600\nRun 2, seed 5\n{TITLES}stay,131,400\nswitch,269,400",
    ],
)
def test_the_table_is_found_as_programs_print_it(text):
    assert api.fit(MontyHall(), text).read == {"stay": (331, 1000), "switch": (669, 1000)}


@pytest.mark.parametrize(
    ("rules", "rows", "cause"),
    [
        (MontyHall(), "stay,331,\nswitch,669,", "line 2: 'stay' has no number under"),
        (MontyHall(), "stay,331,1000\nswitch,669", "line 3: 'switch' has no number under"),
        (MontyHall(), "stay,3,310,10,000", "line 2: a row has three cells"),
        (MontyHall(), "sticking,331,1000", "line 2: 'sticking' is not the name of an outcome"),
        (MontyHall(), "stay,-3,1000", "line 2: '-3' is not a whole number"),
        (MontyHall(), f"{ROWS}Total,1000,1000", "line 4: 'Total' is not the name"),
        (MontyHall(), "", "line 1: there are no rows"),
        (JaiAlai(), "trifecta 0-1-2,4,1000", "line 2: 'trifecta 0-1-2' is not the name"),
        (Plinko(), "bin 5,226,1000", "line 2: 'bin 5' is not the name .* as 'A>1' is"),
    ],
)
def test_nothing_is_inferred(rules, rows, cause):
    with pytest.raises(InputError, match=cause):
        api.fit(rules, TITLES + rows, trials=1000)


@pytest.mark.parametrize("last", [252, 254])
def test_counts_that_do_not_add_up_are_a_fault(last):
    found = api.fit(
        Plinko(walls=False, rows=2), f"{TITLES}0 right,247,1000\n1 right,500,1000\n2 right,{last},1000"
    )
    assert found.verdict == "does not fit"
    assert f"add up to {747 + last:,}, but are out of 1,000. Its counts are otherwise" in found.words


@pytest.mark.parametrize(
    ("rows", "first_count"),
    [
        ("0 right,25,100|1 right,50,100||2 right,25,100", (25, 100)),
        ("1 right,3,3||0 right,2,3|2 right,1,3", (2, 6)),
    ],
)
def test_a_blank_line_starts_another_run_only_once_the_trials_are_counted(rows, first_count):
    found = api.fit(Plinko(walls=False, rows=2), TITLES + rows.replace("|", "\n"))
    assert (found.read["A>1"], found.is_partial) == (first_count, False)


@pytest.mark.parametrize("layout", ["{trace}{table}", "{table}{trace}"])
def test_a_trace_may_stand_beside_the_table(gamesim, tmp_path, layout):
    tally = api.simulate(JaiAlai(), 5000, seed=1).tally
    rows = "".join(f"trifecta {name},{count},5000\n" for name, count in tally.items() if count)
    (tmp_path / "a.txt").write_text(layout.format(trace=LEGAL_TRACE, table=TITLES + rows))
    assert "Checked: 1 traced game and 5,000 counted games" in gamesim("grade", "jai-alai", "a.txt").stdout


@pytest.mark.parametrize(("game", "preset"), [(game, preset) for game in GAMES for preset in presets(game)])
def test_the_assignments_example_is_a_row_under_every_preset(game, preset):
    rules = game_type(game).settings_type(preset=preset)
    titles, *_, example = re.findall("`(.*?)`", grading_of(game_of(rules)).assignment)
    assert [
        hits for hits, _ in api.fit(rules, f"{titles}\n{re.sub('COUNT|WINS', '400', example)}").read.values()
    ] == [400]


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_has_each_games_paragraph(game):
    manual = " ".join((ROOT / "docs" / "grading.md").read_text("utf-8").replace("\n> ", " ").split())
    assert grading_of(game_type(game)()).assignment in manual
