import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.command import run_forked, run_new

# Child processes must run this source, whatever is installed.
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")])
)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does, since idle threads spin
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # or the offscreen platform finds no fonts
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--monkey-seconds", type=float, default=0, help="Run the random-action test for this long."
    )
    parser.addoption("--looks-seeds", type=int, default=100, help="Try each headline on this many runs.")


def pytest_xdist_auto_num_workers():
    """Start one worker more than there are cores, since many tests spend time waiting for a timer."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Exempt all that has been imported from garbage collection, which follows every test of the window."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def gamesim(request, tmp_path):
    """Return a function that runs the real command in a scratch folder, with no display."""
    launch = run_new if request.node.get_closest_marker("new_process") else run_forked

    def run(*arguments, stdin="", status=0):
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        environment = {name: value for name, value in os.environ.items() if name not in hidden}
        done = launch(list(map(str, arguments)), stdin, tmp_path, environment)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
