"""The scripts that make a release know the files of Windows, macOS and Linux."""

import importlib.util
import plistlib
import re
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from PySide6.QtGui import QImage

from gamesim_gui import __version__
from tests.support import ROOT


def load(name):
    spec = importlib.util.spec_from_file_location(name, ROOT / "packaging" / f"{name}.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.fixture
def extras():
    return load("bundle_extras")


def test_the_bundles_filter_knows_each_systems_names(extras):
    unused = (
        r"Qt/lib/libQt6Pdf.so.6 PySide6\Qt6Quick.dll Qt/lib/QtQml.framework/Versions/A/QtQml"
        r" imageformats\qtiff.dll libqwebp.dylib"
    )
    needed = (
        r"libQt6Svg.so.6 PySide6\Qt6Gui.dll QtWidgets.framework/QtWidgets platforms\qwindows.dll"
        r" libqcocoa.dylib qsvg.dll"
    )
    assert all(map(extras.is_unused, unused.split()))
    assert not any(map(extras.is_unused, needed.split()))


@pytest.mark.parametrize(("system", "side"), [("win32", 256), ("darwin", 512)])
def test_the_bundle_has_an_icon_and_a_file_type(qapp, extras, tmp_path, system, side):
    assert QImage(extras.write_icon(ROOT / "resources" / "gamesim.svg", tmp_path, system)).width() == side
    assert b"<string>gamesim</string>" in plistlib.dumps(extras.MAC_INFO)


def test_the_manual_gives_the_oldest_macos_that_the_app_allows(extras):
    manual = (ROOT / "docs" / "install.md").read_text("utf-8")
    oldest = re.findall(r"`Mac-.*?` \| macOS ([\d.]+) \|", manual)
    assert oldest == [extras.MAC_INFO["LSMinimumSystemVersion"]]


@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_every_library_has_one_pin_that_the_project_allows(python):
    def applying(lines):
        here = {"python_version": python, "python_full_version": f"{python}.0"}
        return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(here)]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    optional = project["optional-dependencies"]
    pins = applying(re.findall(r"^\w.*", (ROOT / "packaging" / "pins.txt").read_text("utf-8"), re.MULTILINE))
    for needed in applying([*project["dependencies"], *optional["test"], *optional["bundle"]]):
        ((exactly,),) = (pin.specifier for pin in pins if pin.name == needed.name.lower())
        assert exactly.operator == "=="
        assert exactly.version in needed.specifier


def intel_job(status, conclusion="", has_run=True):
    return {"name": "intel-mac", "status": status, "conclusion": conclusion, "steps": [{}] * has_run}


QUEUED, RUNNING = intel_job("queued", has_run=False), intel_job("in_progress")


def await_intel_mac(states):
    """Wait for a job that has one of these states in each minute, and check that all were seen."""
    script, states = load("await_intel_mac"), iter(states)
    script.look_up_job = lambda _: next(states)
    script.time = SimpleNamespace(sleep=lambda _: None)
    script.await_intel_mac("1")
    assert not list(states)


@pytest.mark.parametrize(
    ("states", "is_left_out"),
    [
        ([QUEUED] * 21, True),
        ([intel_job("completed", "failure", has_run=False)], True),
        ([intel_job("completed", "cancelled", has_run=False)], True),
        ([QUEUED] * 20 + [RUNNING] * 25 + [intel_job("completed", "success")], False),
    ],
)
def test_a_release_goes_on_when_the_intel_mac_succeeds_or_has_no_runner(capsys, states, is_left_out):
    await_intel_mac(states)
    assert ("no download" in capsys.readouterr().out) == is_left_out


@pytest.mark.parametrize("conclusion", ["failure", "cancelled", "timed_out"])
def test_an_intel_build_that_ran_and_did_not_succeed_stops_the_release(conclusion):
    with pytest.raises(SystemExit, match="nothing is published"):
        await_intel_mac([RUNNING] * 25 + [intel_job("completed", conclusion)])


def release_notes(tag, *downloads):
    command = [sys.executable, ROOT / "packaging" / "release_notes.py", tag, "https://example.org/gamesim"]
    return subprocess.run([*command, *downloads], capture_output=True, encoding="utf-8")


def test_a_releases_notes_are_its_own_part_of_the_changelog_with_links_that_work_anywhere():
    notes = release_notes(f"v{__version__}").stdout
    assert f"(https://example.org/gamesim/blob/v{__version__}/docs/install.md)" in notes
    assert "### Upgrading" in notes
    assert "\n## " not in notes
    assert all(link.startswith("https://") for link in re.findall(r"\]\((.*?)\)", notes))


@pytest.mark.parametrize(("chip", "is_said"), [("Intel", False), ("Apple-silicon", True)])
def test_the_notes_say_if_the_intel_mac_has_no_download(chip, is_said):
    notes = release_notes(f"v{__version__}", f"downloads/GameSim-{__version__}-Mac-{chip}.zip").stdout
    assert ("no download for a Mac with an Intel chip" in notes) == is_said


def test_a_tag_of_another_version_makes_no_release():
    done = release_notes("v0.0.1")
    assert (done.returncode, done.stdout) == (1, "")
    assert __version__ in done.stderr
