"""Closed pipes, full disks and bad output paths cost nothing that was counted."""

import os
import sys

import pytest

from gamesim_gui import api
from gamesim_gui.cli.main import main
from tests.support import names_in

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, links and devices")


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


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
@pytest.mark.new_process
def test_a_full_disk_under_one_output_costs_no_other(gamesim, tmp_path):
    done = gamesim("monty-hall", "--save", "/dev/full", "--csv", "a.csv", status=1)
    assert "No space left" in done.stderr
    assert "1,000 games" in done.stdout
    assert names_in(tmp_path) == ["a.csv"]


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
    before = names_in(tmp_path)
    command = arguments if arguments.startswith("report") else f"jai-alai --trials 1e12 {arguments}"
    done = gamesim(*command.split(), status=status)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert cause in done.stderr
    assert (names_in(tmp_path), api.load(tmp_path / "a.gamesim").trials) == (before, 9)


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
    assert names_in(tmp_path) == [perhaps_in_use.name, "b.gamesim"]
