"""No command replaces a person's work unless it is forced to."""

import shutil

import pytest

from gamesim_gui import api
from tests.support import DATA

TABLE = DATA / "submissions" / "counts" / "section-rows.csv"
WITH_A_CLASS = DATA / "saved-2" / "monty-hall.gamesim"


def test_a_wildcard_after_csv_does_not_cost_the_first_submission(gamesim, tmp_path):
    for name in ("a.csv", "b.csv"):
        shutil.copy(TABLE, tmp_path / name)
    assert "--force" in gamesim("fit", "monty-hall", "--csv", "a.csv", "b.csv", status=2).stderr
    assert (
        "to be judged" in gamesim("fit", "monty-hall", "--csv", "a.csv", "a.csv", "--force", status=2).stderr
    )
    assert (tmp_path / "a.csv").read_bytes() == TABLE.read_bytes()
    gamesim("fit", "monty-hall", "--csv", "a.csv", "b.csv", "--force")
    gamesim("fit", "monty-hall", "--csv", "a.csv", "b.csv")
    assert (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()[1].startswith("b.csv,fits")


@pytest.mark.parametrize(
    ("flag", "original"),
    [
        ("--save", WITH_A_CLASS),
        ("--save", TABLE),
        ("--csv", TABLE),
        ("--each", DATA / "workbooks" / "two-periods.xlsx"),
    ],
)
def test_a_run_replaces_a_class_only_by_force_and_its_own_output_freely(gamesim, tmp_path, flag, original):
    shutil.copy(original, path := tmp_path / original.name)
    assert "--force" in gamesim("monty-hall", flag, path, status=2).stderr
    assert path.read_bytes() == original.read_bytes()
    gamesim("monty-hall", flag, path, "--force", "--trials", 5)
    forced = path.read_bytes()
    gamesim("monty-hall", flag, path, "--trials", 6)
    assert original.read_bytes() != forced != path.read_bytes()


def test_python_replaces_a_class_only_by_force(tmp_path):
    shutil.copy(WITH_A_CLASS, path := tmp_path / "a.gamesim")
    with pytest.raises(api.InputError, match="holds a class"):
        api.simulate(api.MontyHall(), 3).save(path)
    api.simulate(api.MontyHall(), 3).save(path, force=True)
    assert api.load(path).trials == 3
