"""The Python API as a notebook uses it."""

import base64
import pickle
import re
from collections import Counter
from types import SimpleNamespace

import pytest

from gamesim_gui import api
from tests.support import LEGAL_TRACE


def test_everything_has_a_short_repr_and_html(qapp):
    result = api.simulate(api.JaiAlai(teams=3, names=["<b>", "", ""]), seed=1)
    page = result.page("teams")
    others = [
        api.replay(api.Plinko(), 1, seed=1),
        api.check_trace(LEGAL_TRACE),
        api.fit(api.MontyHall(), {"stay": 3, "switch": 7}),
    ]
    for shown in (result, page, page.table, *others):
        assert len(repr(shown)) < 120
        assert shown._repr_html_().startswith("<")
    assert "<td>&lt;b&gt;</td>" in page._repr_html_()
    assert base64.b64decode(re.search('base64,([^"]*)', result._repr_html_())[1])[1:4] == b"PNG"


def test_a_chart_is_saved_with_fonts_to_fall_back_on(qapp, tmp_path):
    api.repeat(api.MontyHall(), "switch", 5, 10).save_chart(tmp_path / "a.svg")
    fonts = re.findall(r'font-family="([^"]*)"', (tmp_path / "a.svg").read_text("utf-8"))
    assert len(fonts) > 5
    assert all(font.endswith("sans-serif") for font in fonts)


def test_a_result_pickles_after_its_pages_have_been_used():
    result = api.simulate(api.Plinko(), 100_000, seed=1, slot="B")
    result.page("convergence")
    again = pickle.loads(pickle.dumps(result))
    assert (again.tally, again.headline) == (result.tally, result.headline)


def test_other_fields_override_a_preset():
    assert api.JaiAlai(preset="Fronton", teams=6) == api.JaiAlai(ties="playoff", teams=6)
    assert api.MontyHall(preset="100-doors", opens=3) == api.MontyHall(doors=100, opens=3)
    assert api.Plinko(preset="1983").prizes[4] == 5000
    with pytest.raises(ValueError, match="no preset 'x'"):
        api.Plinko(preset="x")


@pytest.mark.parametrize("number", [1, 70_000, 4_500_000])
def test_outcomes_are_the_trials_that_replay_tells(number):
    rules = api.JaiAlai()
    row = {
        name: column.tolist()
        for name, column in api.simulate(rules, number + 5, seed=2)
        .outcomes(range(number, number + 1))
        .items()
    }
    log = api.replay(rules, number, seed=2).log
    assert log.endswith("IS {} {} {}".format(*row["win"], *row["place"], *row["show"]))
    assert (row["game"], row["points"]) == ([number], [log.count("PLAYS")])


def test_outcomes_add_up_to_the_tally_and_have_a_limit():
    result = api.simulate(api.MontyHall(knowing=False), 5000, seed=1)
    rows = result.outcomes()
    assert rows["switch_wins"].sum() == result.tally["switch"]
    assert ((rows["opened"] == rows["car_door"]) == (rows["offer"] == 0)).all()
    assert ((rows["pick"] == rows["car_door"]) == rows["stay_wins"]).all()
    with pytest.raises(api.InputError, match="limit is 1,000,000"):
        result.more(10**6).outcomes()


def test_a_mapping_of_counts_is_tested():
    rows = api.simulate(api.JaiAlai(), 3000, seed=1).outcomes()
    for counts in (Counter(rows["win"]), Counter(zip(rows["win"], rows["place"], rows["show"], strict=True))):
        found = api.fit(api.JaiAlai(), counts)
        assert (found.verdict, sorted(hits for hits, _ in found.read.values())) == (
            "fits",
            sorted(counts.values()),
        )


@pytest.mark.parametrize(
    ("rules", "column"),
    [
        (api.JaiAlai(), "place"),
        (api.JaiAlai(), "points"),
        (api.Plinko(), "prize"),
        (api.Plinko(walls=False), "right"),
    ],
)
def test_a_series_is_read_as_the_column_that_it_counted(rules, column):
    where = {"slot": "A"} if isinstance(rules, api.Plinko) else {}
    counts = Counter(api.simulate(rules, 3000, seed=2, **where).outcomes(3000)[column].tolist())
    counts.index = SimpleNamespace(name=column)  # as pandas has it
    assert api.fit(rules, counts, **where).verdict == "fits"
