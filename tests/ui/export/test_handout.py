"""The handout puts a lesson on paper."""

import shutil
import subprocess

import pytest

from gamesim_gui.ui.shell import outputs
from tests.ui.user import fill_the_lesson


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
@pytest.mark.parametrize("answers", [True, False])
def test_the_handout_has_the_lesson_with_or_without_its_answers(user, choose, tmp_path, answers):
    tab = user.open_tab("plinko", seed=7)
    user.pick(tab.settings.preset, "Galton's quincunx")
    user.run(500)
    fill_the_lesson(user)
    outputs.export_handout(tab)
    user.settle()
    user.dialog().answers.setChecked(answers)
    choose(tmp_path / "a.pdf")
    user.dialog().save()
    text = " ".join(subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], encoding="utf-8").split())
    for part in (
        "Where will it land?",
        "500 disks, seed 7",
        "Where the disks land",
        "50 runs of",
        "The class's 3",
    ):
        assert part in text
    assert ("mean np = 6.00" in text, "Exact" in text) == (answers, answers)
