"""Ctrl+C, closed pipes and bad output paths cost nothing that was counted."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from gamesim_gui import api
from gamesim_gui.cli.main import main
from gamesim_gui.files.saved_run import load_file
from tests.support import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, links and devices")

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


@pytest.fixture
def start(tmp_path):
    """Starts the real command. `first` is code that presses Ctrl+C, or dies, at a set moment."""

    def hear_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore them

    def begin(arguments, first="", stdout=subprocess.PIPE, stderr=subprocess.PIPE):
        code = f"{first}\nimport runpy\nrunpy.run_module('gamesim_gui', run_name='__main__')"
        process = subprocess.Popen(
            [sys.executable, "-c", code, *arguments.split()],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdout=stdout,
            stderr=stderr,
            encoding="utf-8",
            preexec_fn=hear_interrupts,
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield begin


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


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
    assert names(tmp_path) == ["a.csv", "a.gamesim"]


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


@pytest.mark.parametrize("mode", ["", "--debug", "--debug --json", "--repeat 5", "--sweep doors=3:5"])
def test_a_closed_pipe_cancels_no_file(start, gamesim, closed_pipe, tmp_path, mode):
    command = f"monty-hall --trials 9000 --seed 1 {mode}"
    save = "" if "--repeat" in mode or "--sweep" in mode else "--save a.gamesim"
    process = start(f"{command} --csv a.csv --chart a.png {save}", stdout=closed_pipe, stderr=closed_pipe)
    assert process.wait(60) == 141
    gamesim(*command.split(), "--csv", "whole.csv")
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "whole.csv").read_text()
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert not save or api.load(tmp_path / "a.gamesim").trials == 9000


def test_with_no_files_a_closed_pipe_ends_the_run_quietly(start, closed_pipe):
    process = start("jai-alai --trials 1e12 --debug", stdout=closed_pipe)
    assert (process.wait(60), process.stderr.read()) == (141, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_one_output_costs_no_other(gamesim, tmp_path):
    done = gamesim("monty-hall", "--save", "/dev/full", "--csv", "a.csv", status=1)
    assert "No space left" in done.stderr
    assert "1,000 games" in done.stdout
    assert names(tmp_path) == ["a.csv"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--save nowhere/a.gamesim", 1, "No such file"),
        ("--chart nowhere/a.png", 1, "No such file"),
        ("--csv folder", 1, "It is a folder"),
        ("--csv old.csv/a.csv", 1, "Not a directory"),
        ("--csv x --save x", 2, "--csv x is the same file as --save"),
        ("--csv x.png --chart folder/../x.png", 2, "the same file"),
        ("--csv dangling --save x", 2, "the same file"),
        ("--csv old.csv --save hard.csv", 2, "the same file"),
        ("--csv a.gamesim", 2, "is a saved run"),
        ("--trials 0 --save a.gamesim", 2, "is a saved run"),
        ("--chart link.png", 2, "is a saved run"),
        ("report a.gamesim --csv a.gamesim", 2, "the same file as the run that is being read"),
        ("report a.gamesim --chart link.png", 2, "the same file as the run that is being read"),
    ],
)
def test_a_bad_output_path_is_refused_before_the_run(gamesim, tmp_path, arguments, status, cause):
    api.simulate(api.MontyHall(), 9).save(tmp_path / "a.gamesim")
    (tmp_path / "folder").mkdir()
    (tmp_path / "old.csv").write_text("old")
    (tmp_path / "hard.csv").hardlink_to(tmp_path / "old.csv")
    (tmp_path / "link.png").symlink_to("a.gamesim")
    (tmp_path / "dangling").symlink_to("x")
    before = names(tmp_path)
    command = arguments if arguments.startswith("report") else f"jai-alai --trials 1e12 {arguments}"
    done = gamesim(*command.split(), status=status)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert cause in done.stderr
    assert (names(tmp_path), api.load(tmp_path / "a.gamesim").trials) == (before, 9)


def test_a_file_is_not_written_over_the_redirected_report(start, tmp_path):
    with (tmp_path / "x").open("w") as report:
        process = start("monty-hall --save x", stdout=report)
        assert "the same file as standard output" in process.communicate(timeout=60)[1]


def test_a_read_only_file_is_refused_before_the_run(tmp_path, monkeypatch, capsys):
    (tmp_path / "a.csv").write_text("old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # since root may write anything
    assert main(["monty-hall", "--csv", str(tmp_path / "a.csv")]) == 1
    printed, said = capsys.readouterr()
    assert (printed, "read-only" in said) == ("", True)


def test_a_later_save_clears_away_the_draft_of_a_killed_one(start, gamesim, tmp_path):
    for _ in range(2):
        start("monty-hall --save a.gamesim", "import os\nos.fsync = lambda _: os._exit(9)").wait(60)
    old, perhaps_in_use = tmp_path.iterdir()
    os.utime(old, (0, 0))
    gamesim("monty-hall", "--save", "b.gamesim")
    assert names(tmp_path) == [perhaps_in_use.name, "b.gamesim"]


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_kill_and_a_closed_terminal_save_what_was_counted(start, tmp_path, name, status):
    first = PRESS_AFTER_THREE_BLOCKS.replace("SIGINT", name) + f"signal.signal(signal.{name}, signal.SIG_DFL)"
    process = start("monty-hall --trials 1e11 --save a.gamesim", first)
    process.communicate(timeout=60)
    assert (process.returncode, api.load(tmp_path / "a.gamesim").trials) == (status, 4096)
