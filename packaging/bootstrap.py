"""Sets GameSim up in `.venv`, and then runs, tests or bundles it.

python packaging/bootstrap.py [run] [ARGUMENTS]   open the app, or pass arguments to the gamesim command
python packaging/bootstrap.py test [ARGUMENTS]    run the tests on every core, passing arguments to pytest
python packaging/bootstrap.py lint                run ruff, mypy and import-linter
python packaging/bootstrap.py bundle              build dist/GameSim, which runs without Python
"""

# An old Python must be able to read this script, so that it can find a newer one or say where to get one.
from __future__ import annotations

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
UNFINISHED = ENVIRONMENT / "unfinished"
"""A file that is there while pip is being put in, since half a pip cannot mend itself."""

PINS = ROOT / "packaging" / "pins.txt"
"""The version of every library that goes into a download, builds it or tests it."""

EXTRAS = {"run": "", "test": "[test]", "lint": "[lint]", "bundle": "[bundle]"}
DEBIAN_PROGRAMS = {
    "test": {"rsvg-convert": "librsvg2-bin", "pdftoppm": "poppler-utils"},
    "bundle": {"objdump": "binutils"},
}
NEWER_PYTHONS = [*(f"python3.{minor}" for minor in range(19, 10, -1)), "py"]
IS_NEW_ENOUGH = "import sys; assert sys.version_info >= (3, 11)"
HAS_ITS_PACKAGES = "import os, sysconfig; assert os.path.isdir(sysconfig.get_path('purelib'))"
"""An environment fails this check once its Python has been replaced by another version."""
NO_PYTHON = """\
GameSim needs Python 3.11 or later, and this is {0.major}.{0.minor}. Any one of these will do:
  - Download GameSim from its releases. That needs no Python.
  - Install a newer Python from https://www.python.org/downloads/ or with your package manager
    (on Ubuntu 22.04, sudo apt-get install python3.11), and run this again.
  - Install uv (https://docs.astral.sh/uv/), which fetches a Python, and run: uvx --from . gamesim"""


def call(*command: str, quietly: bool = False) -> None:
    if status := subprocess.call(command, cwd=ROOT, stdout=subprocess.DEVNULL if quietly else None):
        sys.exit(status)


def can_run(python: str, code: str) -> bool:
    try:
        return subprocess.run([python, "-c", code], capture_output=True).returncode == 0
    except OSError:
        return False


def install_system_packages(task: str) -> None:
    """Install the Linux packages that a task lacks, asking first at a terminal, or else print how to."""
    if sys.platform == "linux":
        missing = runpy.run_path(str(ROOT / "gamesim_gui" / "system_libraries.py"))["missing_packages"]()
        missing += [
            package for name, package in DEBIAN_PROGRAMS.get(task, {}).items() if not shutil.which(name)
        ]
        if missing and not _apt_install(missing):
            print(_apt_advice(missing), file=sys.stderr)


def _apt_advice(packages: list[str]) -> str:
    return (
        f"Some packages are missing. On Debian or Ubuntu, run:\n  sudo apt-get install {' '.join(packages)}"
    )


def _apt_install(packages: list[str]) -> bool:
    if not shutil.which("apt-get"):
        return False
    at_terminal = sys.stdin.isatty()
    sudo = []
    if os.geteuid() != 0:
        sudo = ["sudo"] if at_terminal else ["sudo", "--non-interactive"]
    if sudo and not shutil.which("sudo"):
        return False
    if at_terminal and input(f"Install {' '.join(packages)} with apt-get? [Y/n] ").lower().startswith("n"):
        return False
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    return not subprocess.call(
        [*apt, "install", "-y", "--no-install-recommends", *packages], stdout=sys.stderr
    )


def find_python() -> str:
    """Return a Python that is new enough, and prefer the one that runs this script."""
    for python in (sys.executable, *NEWER_PYTHONS):
        if can_run(python, IS_NEW_ENOUGH):
            return python
    sys.exit(NO_PYTHON.format(sys.version_info))


def make_environment() -> None:
    """Make `.venv`, unless it works. It stops working when the Python that made it is removed or upgraded."""
    if can_run(PYTHON, HAS_ITS_PACKAGES) and not UNFINISHED.exists():
        return
    python = find_python()
    if not can_run(python, "import ensurepip"):
        # Debian packs that module separately for each version of Python.
        version = subprocess.check_output([python, "--version"], text=True).split()[1]
        package = f"python{version.rpartition('.')[0]}-venv"
        if not _apt_install([package]):
            sys.exit(_apt_advice([package]))
    if ENVIRONMENT.exists():
        print(f"{ENVIRONMENT} no longer works, so it is being made again.", file=sys.stderr)
    call(python, "-m", "venv", "--clear", "--without-pip", str(ENVIRONMENT))


def install_pip() -> None:
    if not can_run(PYTHON, "import pip"):
        UNFINISHED.touch()
        call(PYTHON, "-m", "ensurepip", "--default-pip", quietly=True)
        UNFINISHED.unlink()


def install_project(task: str) -> None:
    """Install the project if what it needs has changed, so that other launches need no network."""
    stamp = ENVIRONMENT / f"installed-for-{task}"
    recipe = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    constraints = []
    if task == "bundle":
        recipe += PINS.read_bytes()
        constraints = ["--constraint", str(PINS)]
    if stamp.exists() and stamp.read_bytes() == recipe:
        return
    print(f"Setting up {ENVIRONMENT}. This takes a minute, once.", file=sys.stderr)
    install_pip()
    call(
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        *constraints,
        "--editable",
        f".{EXTRAS[task]}",
    )
    stamp.write_bytes(recipe)


def main(arguments: list[str]) -> None:
    task = arguments.pop(0) if arguments and arguments[0] in EXTRAS else "run"
    make_environment()
    install_system_packages(task)
    install_project(task)
    if task == "run":
        sys.exit(subprocess.call([PYTHON, "-m", "gamesim_gui", *arguments]))
    elif task == "test":
        call(PYTHON, "-m", "pytest", "-n", "auto", *arguments)  # a later -n overrides this one
    elif task == "lint":
        call(PYTHON, "-m", "ruff", "check", ".")
        call(PYTHON, "-m", "ruff", "format", "--check", ".")
        call(PYTHON, "-m", "mypy")
        # Its own launcher would name the folder that the clone was in at first.
        call(PYTHON, "-c", "from importlinter.cli import lint_imports_command as lint; lint()")
    else:
        call(PYTHON, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", "packaging/gamesim.spec")
        print(f"Built {ROOT / 'dist' / 'GameSim'}")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
