"""`gamesim check` and `gamesim fit` judge people's files."""

import json
import shutil

import pytest

from tests.support import DATA, LEGAL_TRACE


@pytest.mark.new_process
def test_check_gives_a_line_for_each_file(gamesim, tmp_path):
    (tmp_path / "powershell.txt").write_text(LEGAL_TRACE, "utf-16", newline="\r\n")
    wrong = DATA / "traces" / "doubles-late.wrong-at-line-16.txt"
    lines = gamesim("check", "powershell.txt", wrong, "-", stdin=LEGAL_TRACE, status=1).stdout.splitlines()
    assert [line.split(": ")[1] for line in lines if line] == [
        "legal (1 game)",
        "wrong at line 16",
        "legal (1 game)",
        "legal (2), wrong (1).",
    ]
    assert "legal" in gamesim("check", wrong, "--double-from", 9).stdout


def test_fit_reads_the_whole_report_and_rejects_other_rules(gamesim):
    report = gamesim("jai-alai", "--trials", 20_000, "--seed", 1).stdout
    gamesim("fit", "jai-alai", "-", stdin=report)
    assert (
        "Not consistent" in gamesim("fit", "jai-alai", "-", "--double-from", 9, stdin=report, status=1).stdout
    )


def test_a_class_at_once(gamesim, tmp_path):
    (folder := tmp_path / "class" / "late").mkdir(parents=True)
    for name in ("slash.txt", "stated-total.txt", "shares-alone.txt"):
        shutil.copy(DATA / "submissions" / "counts" / name, folder.parent)
    (folder / "=cmd.txt").write_text("stay 3/10")
    (folder / ".DS_Store").write_bytes(b"\0")
    done = gamesim("fit", "monty-hall", "class", "--csv", "verdicts.csv", status=2)
    assert done.stdout.splitlines()[-1] == "4 files: too few (1), unreadable (1), fits (1), does not fit (1)."
    assert len((tmp_path / "verdicts.csv").read_text("utf-8").splitlines()) == 5
    found = json.loads(gamesim("fit", "monty-hall", "class/s[lt]*.txt", "--json", status=1).stdout)
    assert [each["verdict"] for each in found] == ["fits", "does not fit"]
    again = gamesim("fit", "monty-hall", ".", "--csv", "verdicts.csv", status=2)
    assert again.stdout.splitlines()[-1] == done.stdout.splitlines()[-1]
