"""One window owns each state folder, and later launches hand their files to it."""

import ctypes
import hashlib
import os
import platform
import secrets
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, Signal, Slot

from gamesim_gui.files.disk import write_whole
from gamesim_gui.ui.kit.widgets import timer

_PATIENCE_SECONDS = 5
_ANY_PROCESS = -1
_RENEWAL_MS = 10_000
"""The lock is renewed this often.

QLockFile calls a lock stale after 30 s, and on a shared drive age may be all that it can see.
"""


class FolderLock(QObject):
    """Makes one window the owner of a state folder, and lets later launches reach that window.

    A launch asks by leaving a file in the folder, and the owner answers by removing it.
    """

    asked = Signal(object)
    """Emitted with the paths that another launch was given, which may be none."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._lock = QLockFile(str(folder / "window.lock"))
        self._renewal = timer(self, _RENEWAL_MS, self._renew)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._answer)
        # A window on another machine or screen is of no use to whoever is launching.
        desktop = repr([platform.node(), os.environ.get("DISPLAY"), os.environ.get("WAYLAND_DISPLAY")])
        self._prefix = f"launch-{hashlib.sha256(desktop.encode()).hexdigest()[:12]}-"

    def claim(self) -> bool:
        """Try to own the folder, and return False if another window does.

        A folder that cannot be written has no owner yet.
        """
        if self._lock.isLocked():
            return True
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
        if not self._lock.tryLock(0):
            return self._lock.error() != QLockFile.LockError.LockFailedError
        self._watcher.addPath(str(self._folder))
        self._renewal.start()
        timer(self, 0, self._answer, once=True).start()
        return True

    def hand_over(self, paths: Sequence[Path]) -> bool:
        """Ask the window that owns the folder to open `paths`, and return True if it took the request."""
        if self.claim():
            return False
        if sys.platform == "win32":  # or else the owner could only flash in the taskbar
            ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
        request = self._folder / f"{self._prefix}{secrets.token_hex(6)}"
        try:
            write_whole(request, b"\0".join(os.fsencode(path.resolve()) for path in paths))
            deadline = time.monotonic() + _PATIENCE_SECONDS
            # The owner may be on its way out.
            while request.exists() and time.monotonic() < deadline and not self.claim():
                time.sleep(0.03)
            request.unlink()
        except OSError as error:
            return isinstance(error, FileNotFoundError)
        return False

    def release(self) -> None:
        self._renewal.stop()
        self._lock.unlock()

    @Slot()
    def _renew(self) -> None:
        with suppress(OSError):
            os.utime(self._lock.fileName())

    @Slot()
    def _answer(self) -> None:
        if not self._lock.isLocked():
            return
        for request in sorted(self._folder.glob(f"{self._prefix}*")):
            try:
                names = request.read_bytes().split(b"\0")
                age = time.time() - request.stat().st_mtime
                request.unlink()
            except OSError:
                continue  # withdrawn
            if age < 2 * _PATIENCE_SECONDS:  # or else its launch was killed
                self.asked.emit([Path(os.fsdecode(name)) for name in names if name])
