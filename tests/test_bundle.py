"""The bundle's helpers know the files of Windows, macOS and Linux."""

import importlib.util
import plistlib

import pytest
from PySide6.QtGui import QImage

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
