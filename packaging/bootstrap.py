"""This sets GameSim up in `.venv`, and then runs, tests or bundles it. It needs only Python 3.11 or later.

python packaging/bootstrap.py [run] [ARGUMENTS]   open the app, or pass arguments to the gamesim command
python packaging/bootstrap.py test [ARGUMENTS]    run the tests on every core, passing arguments to pytest
python packaging/bootstrap.py lint                run ruff, mypy and import-linter
python packaging/bootstrap.py bundle              build dist/GameSim, which runs without Python
"""

import os
import runpy
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")

EXTRAS = {"run": "", "test": "[test]", "lint": "[lint]", "bundle": "[bundle]"}
DEBIAN_PROGRAMS = {
    "test": {"rsvg-convert": "librsvg2-bin", "pdftoppm": "poppler-utils"},
    "bundle": {"objdump": "binutils"},
}


def call(*command: str) -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def install_system_packages(task: str) -> None:
    """Install the Linux packages that a task lacks, asking first at a terminal, or else print how to."""
    if sys.platform == "linux":
        libraries = runpy.run_path(str(ROOT / "gamesim_gui" / "system_libraries.py"))
        missing = libraries["missing_packages"]()
        missing += [
            package for name, package in DEBIAN_PROGRAMS.get(task, {}).items() if not shutil.which(name)
        ]
        if not find_spec("ensurepip"):
            missing.append("python3-venv")
        if missing and not _apt_install(missing):
            print(
                f"These are missing. On Debian or Ubuntu, run:\n  {libraries['install_line'](missing)}",
                file=sys.stderr,
            )


def _apt_install(packages: list[str]) -> bool:
    at_terminal = sys.stdin.isatty()
    sudo = []
    if os.geteuid() != 0:
        sudo = ["sudo"] if at_terminal else ["sudo", "--non-interactive"]
    if not all(map(shutil.which, ["apt-get", *sudo[:1]])):
        return False
    if at_terminal and input(f"Install {' '.join(packages)} with apt-get? [Y/n] ").lower().startswith("n"):
        return False
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    return not subprocess.call(
        [*apt, "install", "-y", "--no-install-recommends", *packages], stdout=sys.stderr
    )


def install_project(task: str) -> None:
    """Install the project if pyproject.toml has changed, so that other launches need no network."""
    stamp = ENVIRONMENT / f"installed-for-{task}"
    recipe = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    if stamp.exists() and stamp.read_bytes() == recipe:
        return
    print(f"Setting up {ENVIRONMENT}. This takes a minute, once.", file=sys.stderr)
    if not shutil.which("pip", path=PROGRAMS):
        call(sys.executable, "-m", "venv", str(ENVIRONMENT))
    call(
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--editable",
        f".{EXTRAS[task]}",
    )
    stamp.write_bytes(recipe)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an older Python would meet first)
        sys.exit("GameSim needs Python 3.11 or later.")
    task = arguments.pop(0) if arguments and arguments[0] in EXTRAS else "run"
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
        call(str(PROGRAMS / "lint-imports"))
    else:
        call(PYTHON, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", "packaging/gamesim.spec")
        print(f"Built {ROOT / 'dist' / 'GameSim'}")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
