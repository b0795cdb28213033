"""Every refusal has a way forward."""

import json
import re
import shlex

import pytest

from gamesim_gui.cli.main import main
from tests.support import DATA, LEGAL_TRACE

OPEN = DATA / "submissions" / "open"
BUGGY = "Stay: 500 of 1000\nSwitch: 500 of 1000"


def test_a_clean_table_settles_a_doubt_about_runs_that_differ(fit):
    refused = fit("monty-hall", f"Stay: 338 of 1000\nSwitch: 662 of 1000\n\n{BUGGY}")
    assert refused["best_guess"] == "outcome,count,of\nstay,,\nswitch,,\n"
    table = "outcome,count,of\nstay,338,1000\nswitch,662,1000\n\nstay,500,1000\nswitch,500,1000"
    assert fit("monty-hall", table)["verdict"] == "does not fit"


@pytest.fixture
def fit(capsys, tmp_path):
    def run(game, text, *more):
        (tmp_path / "a.txt").write_text(text)
        main(["fit", *shlex.split(game), str(tmp_path / "a.txt"), "--json", *more])
        return json.loads(capsys.readouterr().out)[-1]

    return run


@pytest.mark.parametrize(
    ("game", "text", "remedies"),
    [
        ("monty-hall", "stay 0.3412\nswitch 0.6631", ["--trials N"]),
        ("monty-hall", "Cars: 1351\nGoats: 649", ["--rate stay", "--rate switch"]),
        ("monty-hall", "Car (timid): 1351\nGoats: 649", ["--rate switch"]),
        ("monty-hall", "Win rate: 66.31%", ["--rate stay --trials N", "--rate switch --trials N"]),
        ("monty-hall", (OPEN / "unknown-strategy-word.txt").read_text(), []),
        ("monty-hall", (OPEN / "running-fractions.txt").read_text(), []),
        (
            "monty-hall --host ignorant",
            "stay 612/1210\nswitch 587/1190",
            ["--read-as offers", "--read-as all-games"],
        ),
        ("plinko", "Big money: 22.6%", ["--slot NAME --trials N"]),
        ("plinko", "Disks: 1000", []),
        ("plinko", "Slot E\nDisks: 1000\nBig money: 226\nOther wins: 7", []),
    ],
)
def test_every_remedy_that_is_offered_works(fit, game, text, remedies):
    refused = fit(game, text)
    flags = [set(re.findall(r"--[\w-]+ [\w-]+", said)) for said in (refused["words"], " ".join(remedies))]
    assert (refused["verdict"], flags[0]) == ("unreadable", flags[1])
    for remedy in remedies:
        more = remedy.replace("NAME", "E").replace("N", "10000").split()
        assert fit(game, text, *more)["verdict"] in ("fits", "does not fit")


@pytest.mark.parametrize(
    ("game", "text", "rows"),
    [
        ("monty-hall", "stay 0.3412\nswitch 0.6631", "stay,34.12%, switch,66.31%,"),
        (
            "monty-hall",
            (OPEN / "group-size-in-heading.txt").read_text(),
            "stay,, switch,, ,1001, ,2011, ,1990, ,998,",
        ),
        ("monty-hall", (OPEN / "strategy-by-prompt.txt").read_text(), "stay,, switch,, ,4012,"),
        ("monty-hall", "stay 331 of 1000\nswitch 6690 of 1000", "stay,331,1000 switch,,"),
        ("monty-hall", "outcome,count,of\nstay,331,1000\nswitch,6,690,10,000", "stay,331,1000 switch,,"),
        ("plinko --slots 3 --rows 4", "[25, 50, 25]", "?>1,, ?>2,, ?>3,,"),
    ],
)
def test_a_refusal_offers_only_what_is_certain_and_cannot_be_accepted_as_it_is(fit, game, text, rows):
    table = fit(game, text)["best_guess"]
    assert (table.split()[1:], fit(game, table)["verdict"]) == (rows.split(), "unreadable")


def test_no_table_is_offered_for_a_trace(fit):
    refused = fit(
        "jai-alai", LEGAL_TRACE.replace("WIN-PLACE-SHOW IS", "") + "\nTeam 1: 5.5.5\nTeam A won 77 games"
    )
    assert (refused["verdict"], refused["best_guess"]) == ("unreadable", None)


@pytest.mark.new_process
def test_a_refusal_prints_a_table_that_can_be_corrected_and_fed_back(gamesim, fit):
    text = "Stay wins: 331 of 1000\nSwitch wins: 51.0% of 1000\nStubborn wins: 12"
    table = gamesim("fit", "monty-hall", "-", stdin=text, status=2).stdout
    assert table == "outcome,count,of\nstay,331,1000\nswitch,51.0%,1000\n,12,\n"
    assert "line 4: this row has no outcome" in fit("monty-hall", table)["words"]
    table = table.removesuffix(",12,\n")
    assert fit("monty-hall", table)["verdict"] == "does not fit"
    assert fit("monty-hall", table.replace("51.0%", "669").replace(",", ";"))["verdict"] == "fits"
    assert "line 3: 'lots' is not a count" in fit("monty-hall", table.replace("51.0%", "lots"))["words"]
