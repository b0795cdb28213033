"""The set-up script always has a way on, whatever has become of Python."""

import importlib.util
import shutil
import sys
import venv

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stands shell scripts in for Pythons")


@pytest.fixture
def bootstrap(tmp_path, monkeypatch):
    """Load a copy of the script whose `.venv` is in a scratch folder."""
    shutil.copytree(ROOT / "packaging", tmp_path / "packaging")
    spec = importlib.util.spec_from_file_location("bootstrap", tmp_path / "packaging" / "bootstrap.py")
    spec.loader.exec_module(script := importlib.util.module_from_spec(spec))
    return script


@pytest.fixture
def pythons(tmp_path, monkeypatch):
    """Return a function that writes a stand-in for a Python into the only folder on the path."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    def write(name, script):
        path = tmp_path / "bin" / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return str(path)

    return write


def remove_its_python(environment):
    for link in environment.glob("bin/python*"):
        link.unlink()
        link.symlink_to("/no/such/python")


def upgrade_its_python(environment):
    (packages,) = environment.glob("lib/python3*")
    packages.rename(packages.with_name("python3.1"))


@pytest.mark.parametrize(
    ("mishap", "is_kept"), [(remove_its_python, False), (upgrade_its_python, False), (str, True)]
)
def test_an_environment_is_made_again_only_when_its_python_is_gone(bootstrap, mishap, is_kept):
    venv.create(bootstrap.ENVIRONMENT, symlinks=True)
    (stamp := bootstrap.ENVIRONMENT / "installed-for-run").touch()
    mishap(bootstrap.ENVIRONMENT)
    bootstrap.make_environment()
    assert stamp.exists() == is_kept
    assert bootstrap.can_run(bootstrap.PYTHON, "import sys; assert sys.prefix != sys.base_prefix")


def test_an_environment_is_made_again_if_it_was_interrupted_with_half_a_pip(bootstrap, monkeypatch):
    bootstrap.make_environment()
    (packages,) = bootstrap.ENVIRONMENT.glob("lib/python3*/site-packages")

    def interrupted(*_, **__):
        (packages / "pip").mkdir()
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(bootstrap, "call", interrupted)
        with pytest.raises(KeyboardInterrupt):
            bootstrap.install_pip()
    bootstrap.make_environment()
    assert not (packages / "pip").exists()


def test_only_a_bundle_is_pinned_and_new_pins_are_installed(bootstrap, monkeypatch):
    shutil.copy(ROOT / "pyproject.toml", bootstrap.ROOT)
    bootstrap.ENVIRONMENT.mkdir()
    pinned = []
    monkeypatch.setattr(bootstrap, "install_pip", lambda: None)
    monkeypatch.setattr(bootstrap, "call", lambda *command: pinned.append(str(bootstrap.PINS) in command))
    for task in ("run", "bundle", "bundle"):
        bootstrap.install_project(task)
    assert pinned == [False, True]
    bootstrap.PINS.write_text("numpy==2.0.0")
    for task in ("run", "bundle"):
        bootstrap.install_project(task)
    assert pinned == [False, True, True]


def test_an_old_python_finds_a_newer_one_that_works_or_says_where_to_get_one(bootstrap, pythons, monkeypatch):
    monkeypatch.setattr(sys, "executable", pythons("python3", "exit 1"))
    pythons("python3.13", "exit 127")
    with pytest.raises(SystemExit, match=r"python\.org"):
        bootstrap.find_python()
    pythons("python3.12", "exit 0")
    assert bootstrap.find_python() == "python3.12"


def test_the_venv_package_that_is_asked_for_is_that_of_the_python_in_use(bootstrap, pythons, monkeypatch):
    without_ensurepip = 'case "$*" in *ensurepip*) exit 1;; --version) echo Python 3.12.0rc1;; esac'
    monkeypatch.setattr(sys, "executable", pythons("python3", without_ensurepip))
    with pytest.raises(SystemExit, match=r"apt-get install python3\.12-venv$"):
        bootstrap.make_environment()
