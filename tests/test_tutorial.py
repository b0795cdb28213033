import json
from math import perm

import pytest

from gamesim_gui.cli.main import main
from tests.tutorial import CODE, add_the_game


@pytest.fixture
def birthday(monkeypatch, capsys):
    def run(*arguments):
        assert main(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    add_the_game(monkeypatch, with_page=False)
    return run


@pytest.mark.parametrize(("people", "days"), [(23, 365), (4, 7), (60, 366), (9, 8)])
def test_its_odds_are_the_formulas_and_a_run_fits_them(birthday, people, days):
    flags = ["--people", people, "--days", days, "--trials", 200_000, "--seed", 1, "--json"]
    _, shared = json.loads(birthday("birthday", *flags))["rates"]
    chance = 1 - perm(days, people) / days**people
    assert shared["exact"] == pytest.approx(chance, abs=1e-12)
    assert shared["hits"] / 200_000 == pytest.approx(chance, abs=0.004)


def test_the_terminal_reports_narrates_saves_and_studies_it(birthday, tmp_path):
    report = birthday("birthday", "--seed", 1, "--save", tmp_path / "a.gamesim", "--csv", tmp_path / "a.csv")
    assert "In theory: 50.73%." in report.splitlines()
    assert birthday("report", tmp_path / "a.gamesim") == report
    assert birthday("birthday", "--replay", 7, "--seed", 1).count("draws") == 23
    assert "by people" in birthday("birthday", "--sweep", "people=20:25")
    assert "of 100 intervals" in birthday("birthday", "--repeat", 100)
    assert "a shared birthday" in birthday("fit", "birthday", tmp_path / "a.csv")


def test_its_page_has_a_size_that_is_not_that_of_samples(birthday, monkeypatch):
    add_the_game(monkeypatch)
    flags = ["birthday", "--trials", "1e6", "--seed", 1]
    chance = 1 - perm(365, 23) / 365**23
    school = birthday(*flags, "--page", "school", "--show", "size=40")
    assert f"Expect a shared birthday in {40 * chance:.1f} of its rooms." in school
    # A size of 0 suits the school, and Samples would refuse it.
    assert "A school of 0" in birthday(*flags, "--page", "school", "--show", "size=0")
    both = birthday(*flags, "--page", "repeat", "--show", "size=7", "--show", "runs=3")
    assert "3 samples of 7 rooms" in both


def test_its_page_replaces_its_own_table_and_no_other(birthday, monkeypatch, tmp_path):
    add_the_game(monkeypatch)
    path = tmp_path / "a.csv"
    for size in (10, 20):
        birthday("birthday", "--page", "school", "--show", f"size={size}", "--csv", path)
        rooms = [float(line.split(",")[1]) for line in path.read_text().splitlines()[1:]]
        assert sum(rooms) == pytest.approx(size)
    path.write_bytes(theirs := b"Outcome,Pupils\r\nno match,3\r\n")
    assert main(["birthday", "--page", "school", "--csv", str(path)]) == 2
    assert path.read_bytes() == theirs


def test_it_is_short():
    assert len(CODE.splitlines()) <= 60
