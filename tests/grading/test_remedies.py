"""Every refusal has a way forward."""

import json
import re
import shlex

import pytest

from gamesim_gui.cli.main import main

BUGGY = "Stay: 500 of 1000\nSwitch: 500 of 1000"


def test_a_clean_table_settles_a_doubt_about_runs_that_differ(fit):
    refused = fit("monty-hall", f"Stay: 338 of 1000\nSwitch: 662 of 1000\n\n{BUGGY}")
    assert fit("monty-hall", refused["best_guess"])["verdict"] == "does not fit"


@pytest.fixture
def fit(capsys, tmp_path):
    def run(game, text, *more):
        (tmp_path / "a.txt").write_text(text)
        main(["fit", *shlex.split(game), str(tmp_path / "a.txt"), "--json", *more])
        return json.loads(capsys.readouterr().out)[-1]

    return run


@pytest.mark.parametrize(
    ("game", "text", "flags"),
    [
        ("monty-hall", "stay 0.3412\nswitch 0.6631", {"--trials N"}),
        ("monty-hall", "Cars: 1351\nGoats: 649", {"--rate NAME"}),
        ("monty-hall", "Win rate: 66.31%", {"--rate NAME", "--trials N"}),
        (
            "monty-hall --host ignorant",
            "stay 612/1210\nswitch 587/1190",
            {"--read-as offers", "--read-as all-games"},
        ),
        ("plinko", "Big money: 22.6%", {"--slot NAME", "--trials N"}),
        ("plinko", "Disks: 1000", set()),
        ("plinko", "Slot E\nDisks: 1000\nBig money: 226\nOther wins: 7", set()),
    ],
)
def test_every_remedy_that_is_offered_works(fit, game, text, flags):
    refused = fit(game, text)
    assert (refused["verdict"], set(re.findall(r"--[\w-]+ [\w-]+", refused["words"]))) == (
        "unreadable",
        flags,
    )
    given = {"--trials N": "--trials 10000", "--rate NAME": "--rate switch", "--slot NAME": "--slot E"}
    for remedy in [flags] if given.keys() & flags else [[each] for each in flags]:
        more = " ".join(given.get(each, each) for each in remedy).split()
        assert fit(game, text, *more)["verdict"] in ("fits", "does not fit")


@pytest.mark.new_process
def test_a_refusal_prints_a_table_that_can_be_corrected_and_fed_back(gamesim, fit):
    text = "Stay wins: 331 of 1000\nSwitch wins: 51.0% of 1000\nStubborn wins: 12"
    table = gamesim("fit", "monty-hall", "-", stdin=text, status=2).stdout
    assert table == "outcome,count,of\nstay,331,1000\nswitch,51.0%,1000\n"
    assert fit("monty-hall", table)["verdict"] == "does not fit"
    assert fit("monty-hall", table.replace("51.0%", "669").replace(",", ";"))["verdict"] == "fits"
    assert "line 3: 'lots' is not a count" in fit("monty-hall", table.replace("51.0%", "lots"))["words"]
