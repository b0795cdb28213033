"""What the bundle needs beyond code: an icon, and its libraries' licence notices."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT_NOTICE = """\
This bundle uses Qt and Qt for Python (PySide6, Shiboken6), copyright The Qt Company Ltd and others, under
the GNU Lesser General Public License, version 3. Its text is in LGPL-3.txt, and builds on GPL-3.txt.
They are unmodified shared libraries under _internal, and you may replace them with your own builds.
Their source is at https://download.qt.io/official_releases/, and the notices of the third-party code
within Qt are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""


# Nothing here draws with OpenGL or QML, speaks to a network, or reads other image formats. A library is
# libQt6Pdf.so on Linux, Qt6Pdf.dll on Windows and QtPdf.framework on macOS; only Windows's plugins lack
# "lib".
_UNUSED = re.compile(
    r"Qt6?(Quick|Qml|Pdf|VirtualKeyboard|Network|EglF[Ss])|opengl32sw|translations|eglfs|egldevice"
    r"|(^|[\\/])(lib)?q(gtk3|pdf|tiff|webp|vnc|linuxfb)\.|plugins[\\/](generic|tls|networkinformation)"
)
_FILE_TYPE = "org.gamesim.run"
MAC_INFO = {
    "CFBundleExecutable": "gamesim-gui",
    "LSBackgroundOnly": False,
    "LSMinimumSystemVersion": "14.4",  # as the frameworks of the pinned Qt need
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "GameSim run",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_FILE_TYPE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _FILE_TYPE,
            "UTTypeDescription": "GameSim run",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeIconFile": "gamesim.icns",
            "UTTypeTagSpecification": {"public.filename-extension": ["gamesim"]},
        }
    ],
}


def is_unused(name: str) -> bool:
    """Say whether a file is a part of Qt that the bundle can leave out."""
    return bool(_UNUSED.search(name))


def write_icon(svg: Path, folder: Path, platform: str = sys.platform) -> str | None:
    """Write the platform's icon file, and return its path.

    On Linux return None, since the window and the desktop entry use the SVG itself.
    """
    if platform == "linux":
        return None
    path, side = (folder / "gamesim.ico", 256) if platform == "win32" else (folder / "gamesim.icns", 512)
    reader = QImageReader(str(svg))
    reader.setScaledSize(QSize(side, side))
    if not reader.read().save(str(path)):
        raise OSError(f"Qt could not write {path}")
    return str(path)


def _libraries(name: str, found: dict[str, Distribution]) -> dict[str, Distribution]:
    """Add every installed library that a package needs, directly or not, to `found`, and return that."""
    for requirement in distribution(name).requires or []:
        needed = re.split(r"[^\w.-]", requirement)[0]
        if "extra ==" not in requirement and needed not in found:
            try:
                found[needed] = distribution(needed)
            except PackageNotFoundError:  # it is for another platform
                continue
            _libraries(needed, found)
    return found


def write_notices(folder: Path, binaries: Iterable[Path]) -> None:
    """Write the licence notices of everything in the bundle into a folder."""
    folder.mkdir(exist_ok=True)
    for name, library in _libraries("gamesim-gui", {"pyinstaller": distribution("pyinstaller")}).items():
        files = [
            file
            for file in library.files or []
            if _NOTICE.search(file.name) and file.suffix not in (".py", ".pyc")
        ]
        texts = [f"{file}\n\n{file.read_binary().decode(errors='replace')}" for file in files]
        if texts:
            (folder / f"{name}.txt").write_text("\n\n".join([f"{name} {library.version}", *texts]), "utf-8")
    (folder / "Qt.txt").write_text(_QT_NOTICE, "utf-8")
    shutil.copytree(Path(__file__).parent / "licences", folder, dirs_exist_ok=True)
    for home in (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)):
        if (home / "LICENSE.txt").exists():
            shutil.copy(home / "LICENSE.txt", folder / "Python.txt")
    if shutil.which("dpkg-query"):
        _copy_debian_notices(folder / "system", binaries)


def _copy_debian_notices(folder: Path, binaries: Iterable[Path]) -> None:
    """Copy the notices of the system's own libraries, which PyInstaller takes along."""
    patterns = [f"*/{path.resolve().name}" for path in binaries if path.parts[1] in ("lib", "usr")]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    folder.mkdir(exist_ok=True)
    for package in {line.split(":")[0] for line in owners.splitlines()}:
        if (notice := Path("/usr/share/doc", package, "copyright")).exists():
            shutil.copy(notice, folder / f"{package}.txt")
