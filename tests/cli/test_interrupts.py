"""Ctrl+C and the other signals to stop cost nothing that was counted."""

import json
import signal
import sys

import pytest

from gamesim_gui import api
from gamesim_gui.files.saved_run import load_file
from tests.support import names_in

PRESS_AFTER_THREE_BLOCKS = """
import signal, gamesim_gui.engine.runner as runner
in_order = runner.in_order
def pressing(*arguments):
    for done, block in enumerate(in_order(*arguments)):
        if done == 3:
            signal.raise_signal(signal.SIGINT)
        yield block
runner.in_order = pressing
"""
PRESS_IN_EVERY_WRITE = """
import os, signal
os.fsync = lambda _: signal.raise_signal(signal.SIGINT)
"""


@pytest.mark.parametrize("again", ["", PRESS_IN_EVERY_WRITE], ids=["once", "again and again"])
def test_ctrl_c_reports_and_saves_what_was_counted(start, tmp_path, again):
    process = start(
        "monty-hall --trials 1e11 --json --save a.gamesim --csv a.csv", PRESS_AFTER_THREE_BLOCKS + again
    )
    printed, said = process.communicate(timeout=60)
    report, saved = json.loads(printed), api.load(tmp_path / "a.gamesim")
    assert (process.returncode, said) == (130, f"gamesim: interrupted after {saved.trials:,} games.\n")
    assert (report["seed"], report["trials"]) == (saved.seed, saved.trials)
    assert saved.tally == api.simulate(api.MontyHall(), saved.trials, seed=saved.seed).tally
    assert f"switch,{saved.tally['switch']},{saved.trials}" in (tmp_path / "a.csv").read_text()
    assert names_in(tmp_path) == ["a.csv", "a.gamesim"]


@pytest.mark.skipif(sys.platform == "win32", reason="cannot send Ctrl+C to one process")
@pytest.mark.parametrize("game", ["jai-alai --trials 1e12", "plinko --doubling 1e11"])
def test_ctrl_c_during_debug_output_counts_the_trials_that_were_narrated(start, tmp_path, game):
    process = start(f"{game} --debug --seed 3 --save a.gamesim")
    first_line = process.stdout.readline()
    process.send_signal(signal.SIGINT)
    log, _, report = (first_line + process.stdout.read()).rpartition(
        "\n\n\n" if "plinko" in game else "BETTER"
    )
    assert process.wait(60) == 130
    run = load_file(tmp_path / "a.gamesim").run
    assert run.total >= max(1, log.count("WIN-PLACE-SHOW") + log.count("It lands"))
    assert f"{run.game.size(run.trials)}, seed 3" in report


@pytest.mark.parametrize("study", ["--repeat 100", "--sweep doors=3:9"])
def test_an_interrupted_study_names_its_seed(start, study):
    process = start(f"monty-hall --trials 1e9 --seed 77 {study}", PRESS_AFTER_THREE_BLOCKS)
    assert "The seed was 77" in process.communicate(timeout=60)[1]
    assert process.returncode == 130


def test_ctrl_c_before_any_trial_leaves_an_earlier_file_alone(start, tmp_path):
    api.simulate(api.Plinko(), 9).save(tmp_path / "a.gamesim")
    process = start("monty-hall --seed 77 --save a.gamesim", PRESS_AFTER_THREE_BLOCKS.replace("== 3", "== 0"))
    assert "The seed was 77" in process.communicate(timeout=60)[1]
    assert (process.returncode, api.load(tmp_path / "a.gamesim").trials) == (130, 9)


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129), ("SIGBREAK", 149)])
def test_the_other_signals_to_stop_save_what_was_counted(start, tmp_path, name, status):
    if not hasattr(signal, name):
        pytest.skip(f"this system has no {name}")
    first = PRESS_AFTER_THREE_BLOCKS.replace("SIGINT", name) + f"signal.signal(signal.{name}, signal.SIG_DFL)"
    process = start("monty-hall --trials 1e11 --save a.gamesim", first)
    process.communicate(timeout=60)
    assert (process.returncode, api.load(tmp_path / "a.gamesim").trials) == (status, 4096)
