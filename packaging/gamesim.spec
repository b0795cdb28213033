# PyInstaller's recipe for the one-folder bundle. Build it with: python packaging/bootstrap.py bundle
import shutil
import subprocess
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_submodules

HERE = Path(SPECPATH)
ROOT = HERE.parent
sys.path[:0] = [str(HERE), str(ROOT)]
from bundle_extras import MAC_INFO, is_unused, write_icon, write_notices
from gamesim_gui import __version__

UNUSED_MODULES = ["tkinter", "readline", "matplotlib", "pytest", "hypothesis", "mypy", "setuptools", "PySide6.QtNetwork"]
UNUSED_MODULES += [f"scipy.{part}" for part in ("stats", "optimize", "integrate", "interpolate", "ndimage", "signal", "spatial", "fft")]

analysis = Analysis(
    [str(ROOT / "gamesim_gui" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources" / f"*.{kind}"), "gamesim_gui/resources") for kind in ("py", "toml", "md", "svg")],
    hiddenimports=collect_submodules("gamesim_gui.games") + collect_submodules("gamesim_gui.ui.games"),
    excludes=UNUSED_MODULES,
)
binaries, datas = (
    [entry for entry in entries if not is_unused(entry[0])]
    for entries in (analysis.binaries, analysis.datas)
)
if sys.platform == "linux":
    # The system libraries that only a dropped file asked for, GTK above all, go with it.
    system = {name: source for name, source, kind in binaries if kind == "BINARY" and name.startswith("lib") and "/" not in name}
    wanted, asking = set(), [source for name, source, kind in binaries if name not in system and kind != "SYMLINK"]
    while asking:
        needs = {name for name, _ in get_imports(asking.pop()) if name in system} - wanted
        wanted |= needs
        asking += [system[name] for name in needs]
    binaries = [entry for entry in binaries if entry[0] not in system.keys() - wanted or "libpython" in entry[0]]
archive, icon = PYZ(analysis.pure), write_icon(ROOT / "resources" / "gamesim.svg", Path(workpath))

# On Windows and macOS a program has a console or it has not, so the window gets a launcher of its own.
launchers = {"gamesim": True} | ({"gamesim-gui": False} if sys.platform != "linux" else {})
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in launchers.items()
]
folder = COLLECT(*programs, binaries, datas, name="GameSim")

bundle = Path(DISTPATH, "GameSim")
write_notices(bundle / "licences", [Path(entry[1]) for entry in binaries])
shutil.copy(ROOT / "resources" / "gamesim.svg", bundle)
if sys.platform == "linux":
    # Some builds of Python carry 30 MB of debugging symbols. Stripping the wheels' libraries too would break them.
    subprocess.run(["strip", "--strip-debug", *bundle.glob("_internal/libpython*"), *bundle.glob("_internal/**/lib-dynload/*.so")], check=False)
    for name in ("gamesim.desktop", "gamesim-mime.xml", "install-desktop-entry"):
        shutil.copy(HERE / "linux" / name, bundle)
elif sys.platform == "win32":
    shutil.copy(HERE / "windows" / "associate-files.cmd", bundle)
else:
    # The notices go inside the app, which is all that a Mac's download holds.
    notices = Tree(str(bundle / "licences"), prefix="licences")
    BUNDLE(folder, notices, name="GameSim.app", version=__version__, icon=icon, bundle_identifier="org.gamesim.GameSim", info_plist=MAC_INFO)
