"""The command starts anywhere, and answers a mistake with one clear line."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("jai-alai --trials -1", "--trials"),
        ("jai-alai --trials 1e13", "1,000,000,000,000"),
        ("jai-alai --teams 2", "--teams: must be a whole number from 3 to 12"),
        ("jai-alai --skills 1,2", "8 skills"),
        ("jai-alai --skills 1,1,1,1,1,1,1,0", "greater than 0"),
        ("jai-alai --ties lowest", "'highest' or 'playoff'"),
        ("jai-alai --seed 18446744073709551616", "--seed"),
        ("jai-alai --threads 0", "--threads"),
        ("jai-alai --ask", "end of standard input"),
        ("jai-alai --colour", "--colour"),
        ("jai-alai --trials 1e12 --chart a.jpg", ".png"),
        ("jai-alai --trials 1e12 --chart a.png --chart-name pie", "finishes"),
        ("plinko --slot Z", "A, B"),
        ("plinko --right nan", "--right"),
        ("plinko --prizes 1,2", "9 bins"),
        ("plinko --doubling --trials 5", "--trials"),
        ("monty-hall --opens 2", "at most 1"),
        ("monty-hall --host kind", "standard"),
        ("monty-hall --sweep knowing=0:1", "doors"),
        ("report missing.gamesim", "missing.gamesim"),
        ("check missing.txt", "missing.txt"),
        ("check -", "no game"),
        ("fit roulette a.csv", "plinko"),
        ("fit", "required"),
        ("roulette", "jai-alai"),
    ],
)
def test_bad_arguments_get_one_clear_line(gamesim, arguments, cause):
    done = gamesim(*arguments.split(), status=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert cause in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.new_process
def test_with_no_display_the_window_says_what_to_do(gamesim):
    assert "no display" in gamesim(status=1).stderr


def test_the_terminal_and_the_api_load_no_qt():
    code = "import sys, gamesim_gui.api, gamesim_gui.cli.main as command\n"
    code += "command.main(['plinko'])\nsys.exit('PySide6' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


@pytest.mark.new_process
def test_redirected_output_is_utf_8_whatever_the_code_page(gamesim, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "χ²" in gamesim("monty-hall", "--page", "fit").stdout
