"""The scripts that make a release know the files of Windows, macOS and Linux."""

import importlib.util
import plistlib
import re
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from gamesim_gui import __version__
from tests.support import ROOT


@pytest.fixture
def extras():
    spec = importlib.util.spec_from_file_location("bundle_extras", ROOT / "packaging" / "bundle_extras.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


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


def release_notes(tag):
    command = [sys.executable, ROOT / "packaging" / "release_notes.py", tag, "https://example.org/gamesim"]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_a_releases_notes_are_its_own_part_of_the_changelog_with_links_that_work_anywhere():
    notes = release_notes(f"v{__version__}").stdout
    assert f"(https://example.org/gamesim/blob/v{__version__}/docs/install.md)" in notes
    assert "### Upgrading" in notes
    assert "\n## " not in notes
    assert all(link.startswith("https://") for link in re.findall(r"\]\((.*?)\)", notes))


def test_a_tag_of_another_version_makes_no_release():
    done = release_notes("v0.0.1")
    assert (done.returncode, done.stdout) == (1, "")
    assert __version__ in done.stderr
