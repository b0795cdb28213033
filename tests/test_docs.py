"""The documented examples run, and the reference leaves nothing out."""

import doctest
import re
import shlex
import shutil

import pytest

from gamesim_gui import api
from gamesim_gui.engine.presets import presets
from gamesim_gui.files.saved_run import loads
from gamesim_gui.games import GAMES
from gamesim_gui.games.catalogue import game_type
from tests.support import DATA, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        block
        for page in PAGES
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[10:40])
def test_each_command_prints_the_lines_shown(gamesim, tmp_path, block):
    shutil.copytree(DATA / "traces", tmp_path / "tests" / "data" / "traces")
    for example in block.split("$ gamesim ")[1:]:
        command, *shown = example.splitlines()
        assert set(shown) <= set(gamesim(*shlex.split(command)).stdout.splitlines())


def test_the_python_examples():
    for outcome in (
        doctest.testfile(str(ROOT / "docs" / "python.md"), False, encoding="utf-8"),
        doctest.testmod(api),
    ):
        assert outcome.attempted
        assert not outcome.failed


def test_the_example_of_a_saved_run_is_what_its_seed_gives():
    (example,) = (api.Result(loads(block).run) for block in blocks("json") if "streams" in block)
    assert example.tally == api.simulate(example.settings, example.trials, seed=example.seed).tally


@pytest.mark.parametrize("name", GAMES)
def test_every_flag_page_and_preset_is_documented(gamesim, name):
    docs, kind = "".join(page.read_text("utf-8") for page in PAGES), game_type(name)
    flags = set(re.findall(r"^  (--[a-z-]+)", gamesim(name, "--help").stdout, re.MULTILINE))
    names = {page.name for page in kind(kind.settings_type()).pages} | set(presets(name))
    assert {each for each in flags | names if f"`{each}" not in docs} == set()


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            linked = page.parent / target if target else page
            assert linked.exists()
            assert not anchor or f"#-{anchor}\n" in linked.read_text("utf-8").lower().replace(" ", "-")


def test_the_code_map_names_only_what_exists():
    source = ROOT / "gamesim_gui"
    code = "".join(path.read_text("utf-8") for path in source.rglob("*.py"))
    paths = [path.relative_to(ROOT).as_posix() + "/" * path.is_dir() for path in source.rglob("*")]
    text = (ROOT / "docs" / "code-map.md").read_text("utf-8").partition("## Checks")[0]
    for name in re.findall(r"`([\w/]+(?:\.py|/))`", text):
        assert any(path.endswith(name.replace("GAME", "plinko")) for path in paths), name
    for name in re.findall(r"`([A-Z][a-z]\w*)`", text):
        assert re.search(rf"\b{name}\b", code), name
