"""No command replaces a person's work unless it is forced to."""

import shutil

import pytest

from gamesim_gui import api
from gamesim_gui.cli.main import main
from gamesim_gui.games.catalogue import game_type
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


@pytest.mark.parametrize(
    "text",
    [
        "Student,Did you switch?,Did you win?\r\nAnn,yes,no\r\n",
        "Bin,Red\r\n1,4\r\n",
        "Period 2,,\r\nBin,Red,Blue\r\n",
        "\ufeffGroup,Bins % low\r\nA,40\r\n",
    ],
)
@pytest.mark.parametrize("flags", [["--csv"], ["--page", "class", "--csv"], ["--each"]])
def test_no_table_of_a_persons_is_replaced(tmp_path, text, flags):
    (path := tmp_path / "a.csv").write_bytes(text.encode())
    assert (main(["plinko", *flags, str(path)]), path.read_bytes()) == (2, text.encode())


@pytest.mark.parametrize(
    "game",
    ["jai-alai --teams 3 --target 2", "plinko --slots 3 --prizes 1,2,3", "plinko --no-walls", "monty-hall"],
)
def test_every_table_of_the_commands_own_is_replaced_by_the_next(tmp_path, game):
    path, kind = tmp_path / "a.csv", game_type(game.split()[0])
    quick = "--show runs=5 --show speed-size=100 --show sweep-size=10 --show compare-view=sweep"
    outputs = [f"--page {page.name} {quick} --csv" for page in kind().pages]
    for flags in ("--trials 30000 --each", "--trials 0 --csv", *outputs, "--repeat 3 --csv"):
        path.unlink(missing_ok=True)
        main([*game.split(), *flags.split(), str(path)])  # under some rules, a page has no table
        assert main([*game.split(), "--csv", str(path)]) == 0, flags


def test_the_table_of_a_saved_class_is_written_again_unless_a_person_has_added_to_it(tmp_path):
    command = ["report", str(WITH_A_CLASS), "--page", "class", "--csv", str(path := tmp_path / "a.csv")]
    assert (main(command), main(command)) == (0, 0)
    path.write_bytes(added := path.read_bytes() + b"Late,1,2,1,2\r\n")
    assert (main(command), path.read_bytes()) == (2, added)


def test_verdicts_that_a_person_has_added_to_are_kept(gamesim, tmp_path):
    gamesim("fit", "monty-hall", TABLE, "--csv", "marks.csv")
    with (tmp_path / "marks.csv").open("ab") as marks:
        marks.write(b"Ask about this one\r\n")
    assert "--force" in gamesim("fit", "monty-hall", TABLE, "--csv", "marks.csv", status=2).stderr


def test_python_replaces_a_class_only_by_force(tmp_path):
    shutil.copy(WITH_A_CLASS, path := tmp_path / "a.gamesim")
    with pytest.raises(api.InputError, match="holds a class"):
        api.simulate(api.MontyHall(), 3).save(path)
    api.simulate(api.MontyHall(), 3).save(path, force=True)
    assert api.load(path).trials == 3
