"""The command plays each game, and reports a saved run."""

import csv
import json
import shlex
from collections import Counter

import pytest

from gamesim_gui import api
from gamesim_gui.files.for_scripts import command_for

GAMES = ("jai-alai", "plinko", "monty-hall")


@pytest.mark.new_process
def test_the_assignments_run_with_debug_output(gamesim):
    lines = gamesim("jai-alai", "--ask", "--seed", 1, stdin="5\ny\n").stdout.splitlines()
    results = Counter(
        line.removeprefix("WIN-PLACE-SHOW IS ") for line in lines if line.startswith("WIN-PLACE")
    )
    report = lines[lines.index("BETTER THAN AVERAGE TRIFECTAS: 5 TRIALS") + 1 :]
    assert lines[0] == "1 PLAYS 2"
    assert results.total() == 5
    assert report[: report.index("")] == [
        "WIN PLACE SHOW OCCURRENCES",
        *(f"{t} {n}" for t, n in sorted(results.items())),
    ]


@pytest.mark.parametrize("answers", ["1000\nn\n", "1,000 NO", "\n1e3\r\n\r\nN\r\n"])
@pytest.mark.new_process
def test_the_assignments_run_without(gamesim, answers):
    done = gamesim("jai-alai", "--ask", stdin=answers)
    assert done.stdout.startswith("BETTER THAN AVERAGE TRIFECTAS: 1000 TRIALS")
    assert "How many games?" in done.stderr


@pytest.mark.parametrize("game", GAMES)
def test_json_csv_and_a_saved_run_agree_and_fit(gamesim, tmp_path, game):
    run = json.loads(
        gamesim(
            game, "--trials", "2e4", "--seed", 9, "--json", "--csv", "a.csv", "--save", "a.gamesim"
        ).stdout
    )
    assert (run["game"], run["seed"], run["trials"]) == (game, 9, 20_000)
    assert json.loads(gamesim("report", "a.gamesim", "--json").stdout) == run
    with (tmp_path / "a.csv").open() as rows:
        assert [
            (row["name"].removeprefix("trifecta "), int(row["hits"])) for row in csv.DictReader(rows)
        ] == [(rate["name"], rate["hits"]) for rate in run["rates"]]
    assert gamesim("fit", game, "a.csv").stdout.count("\nConsistent with")


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_is_that_trial_of_the_debug_output(gamesim, game):
    flags = [game, "--seed", 2, *(["--slot", "c"] if game == "plinko" else [])]
    assert (
        gamesim(*flags, "--replay", 3).stdout.strip()
        == gamesim(*flags, "--trials", 4, "--debug").stdout.split("\n\n")[2]
    )


def test_a_fresh_seed_is_printed_and_repeats_the_run(gamesim):
    first = json.loads(gamesim("monty-hall", "--json").stdout)
    assert (
        json.loads(gamesim("monty-hall", "--json", "--seed", first["seed"], "--threads", 7).stdout)["rates"]
        == first["rates"]
    )


def test_flags_override_the_host_in_any_case(gamesim):
    settings = json.loads(
        gamesim("Monty-Hall", "--offer-on-goat", "25%", "--host", "DEVIL", "--json").stdout
    )["settings"]
    assert (settings["offer_on_goat"], settings["offer_on_car"]) == (0.25, 1)


def test_the_doubling_experiment(gamesim):
    run = json.loads(gamesim("plinko", "--doubling", "--json", "--seed", 1).stdout)
    assert [each["disks"] for each in run["rounds"]] == [5 * 2**power for power in range(18)]
    assert sum(each["big_money"]["E"] for each in run["rounds"]) == next(
        r["hits"] for r in run["rates"] if r["name"] == "E>5"
    )
    assert len(json.loads(gamesim("plinko", "--doubling", 40, "--json").stdout)["rounds"]) == 3
    assert "E paid the most" in " ".join(gamesim("plinko", "--doubling", "--seed", 1).stdout.split())


def test_a_sweep(gamesim):
    rows = json.loads(
        gamesim("monty-hall", "--sweep", "offer-on-goat=0:1:0.5", "--rate", "switch", "--json").stdout
    )["rows"]
    assert [row["Exact"] for row in rows] == pytest.approx([0, 1 / 3, 2 / 3])


def test_a_tree_too_large_for_exact_odds_still_simulates(gamesim):
    done = gamesim("jai-alai", "--teams", 12, "--target", 15, "--json")
    rates = json.loads(done.stdout)["rates"]
    assert (sum(rate["hits"] for rate in rates), {rate["exact"] for rate in rates}) == (1000, {None})
    assert "too large" in done.stderr


@pytest.mark.parametrize(
    "settings",
    [
        api.JaiAlai(
            teams=4,
            double_from=0,
            ties="playoff",
            skills=[1, 2, 0.1, 1e-9],
            payoffs={"win 1": 2.5, "exacta 1-2": 9},
        ),
        api.JaiAlai(teams=4, payoffs={"win 1": 2.5}, slip={}),
        api.JaiAlai(teams=4, slip={"win 1": 1.125, "exacta 1/all": 2}),
        api.Plinko(rows=2, walls=False, right=1 / 3, prizes=[100, 500, 250]),
        api.MontyHall(knowing=False, car_weights=[5, 0, 2]),
    ],
)
def test_the_copied_command_repeats_the_run(gamesim, settings):
    result = api.simulate(settings, 1234)
    run = json.loads(gamesim(*shlex.split(command_for(result._run))[1:], "--json").stdout)
    assert run["settings"] == settings.model_dump(mode="json")
    assert {rate["name"]: rate["hits"] for rate in run["rates"]} == result.tally


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
@pytest.mark.new_process
def test_a_chart_needs_no_display(gamesim, tmp_path, suffix):
    done = gamesim("plinko", "--chart", f"a.{suffix}", "--chart-name", "slots")
    assert suffix.encode() in (tmp_path / f"a.{suffix}").read_bytes()[:300].lower()
    assert done.stderr == ""


@pytest.mark.parametrize("mode", ["--repeat 5", "--sweep right=0.4:0.5", "--page convergence"])
def test_studies_follow_the_chosen_slot(gamesim, mode):
    assert "Big money from A" in gamesim("plinko", "--slot", "a", *mode.split()).stdout


def test_a_switch_can_be_turned_back_on_over_a_preset(gamesim):
    assert json.loads(gamesim("monty-hall", "--host", "ignorant", "--knowing", "--json").stdout)["settings"][
        "knowing"
    ]


@pytest.mark.parametrize(
    "flags", ["--sweep rows=1:3 --sweep slots=2:4", "--slot A --slot B", "--csv a --csv b"]
)
def test_a_flag_that_takes_one_value_refuses_a_second(gamesim, flags):
    assert "is given twice" in gamesim("plinko", *flags.split(), status=2).stderr
