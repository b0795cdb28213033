"""Packs the bundle as a download in `dist/downloads`, then unpacks it elsewhere and tries it.

python packaging/make_download.py
"""

import platform
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from try_bundle import try_bundle

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
VERSION = runpy.run_path(str(ROOT / "gamesim_gui" / "__init__.py"))["__version__"]


def download_name(system: str, machine: str) -> str:
    """Return the name of a download, in the words that people use for their computers."""
    if system == "Darwin":
        return f"GameSim-{VERSION}-Mac-{'Apple-silicon' if machine == 'arm64' else 'Intel'}"
    if system == "Windows":
        return f"GameSim-{VERSION}-Windows"
    return f"GameSim-{VERSION}-Linux-{machine}"


def pack(stem: Path) -> Path:
    """Write the bundle to an archive whose name is `stem` and a suffix, and return its path."""
    if sys.platform == "darwin":
        # Only ditto keeps an app's links and signature.
        subprocess.check_call(["ditto", "-c", "-k", "--keepParent", DIST / "GameSim.app", f"{stem}.zip"])
        return Path(f"{stem}.zip")
    return Path(
        shutil.make_archive(str(stem), "zip" if sys.platform == "win32" else "gztar", DIST, "GameSim")
    )


def unpack(download: Path, folder: Path) -> Path:
    """Unpack a download into a folder, and return the folder that holds its programs."""
    if sys.platform == "darwin":
        subprocess.check_call(["ditto", "-x", "-k", download, folder])
        return folder / "GameSim.app" / "Contents" / "MacOS"
    shutil.unpack_archive(download, folder)
    return folder / "GameSim"


def main() -> None:
    (DIST / "downloads").mkdir(exist_ok=True)
    download = pack(DIST / "downloads" / download_name(platform.system(), platform.machine()))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try_bundle(unpack(download, Path(scratch, "Mes téléchargements")), Path(scratch))
    print(f"{download} works, and is {download.stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
