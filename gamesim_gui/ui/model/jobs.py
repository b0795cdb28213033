"""Slow work on QThreads. A result comes back on the window's thread, unless the job was cancelled."""

import logging
import os
import sys
from collections.abc import Callable
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal, Slot

from gamesim_gui.engine.allocator import release_freed_memory, share_one_heap
from gamesim_gui.engine.stopping import StoppedError
from gamesim_gui.files.disk import WriteError
from gamesim_gui.text.errors import InputError

log = logging.getLogger("gamesim")

_NICENESS = 10
"""Worker threads lower their priority by this much, so that the window can draw during a run."""


class Job(QThread):
    """One piece of work, on a thread of its own.

    A busy thread hears no signals, so the work watches `stop`, and leaves its progress in `latest`.
    """

    def __init__(
        self, work: Callable[["Job"], Any], done: Callable[[Any], object], failed: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.stop = Event()
        self.latest: Any = None
        self.ended = False
        self.is_delivered = False
        self._work = work
        self._done = done
        self._failed = failed
        self._result: Any = None
        self._problem = ""

    def report(self, latest: Any) -> None:
        self.latest = latest

    def cancel(self) -> None:
        self.stop.set()

    def run(self) -> None:
        if sys.platform == "linux":
            # There Qt's priorities do nothing, while this lowers only this thread and those that it starts.
            os.nice(_NICENESS)
        try:
            self._result = self._work(self)
        except StoppedError:
            pass
        except (InputError, WriteError) as error:
            self._problem = str(error)
        except Exception as error:
            log.exception("A worker failed")
            self._problem = (
                f"Something went wrong ({type(error).__name__}: {error}). What was counted is kept."
            )
        finally:
            release_freed_memory()
            self.ended = True

    def deliver(self) -> None:
        """Hand over the result or the problem, unless the job was cancelled."""
        self.is_delivered = True
        if self.stop.is_set():
            return
        if self._problem:
            self._failed(self._problem)
        else:
            self._done(self._result)


class Jobs(QObject):
    """Starts jobs, and holds each until it has ended, since Qt aborts if a running thread is dropped."""

    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: list[Job] = []
        self._closed = False
        share_one_heap()

    @property
    def idle(self) -> bool:
        return not self._running

    def start(
        self,
        work: Callable[[Job], Any],
        done: Callable[[Any], object],
        failed: Callable[[str], object] | None = None,
    ) -> Job:
        job = Job(work, done, failed or self.failed.emit)
        if not self._closed:
            job.finished.connect(self._collect)
            self._running.append(job)
            job.start(QThread.Priority.LowPriority)
        return job

    @Slot()
    def _collect(self) -> None:
        while job := next((job for job in self._running if job.ended), None):
            self._running.remove(job)
            job.wait()
            job.deliver()

    def close(self) -> None:
        self._closed = True
        self.cancel_all()

    def cancel_all(self) -> None:
        """Cancel every job, and wait until each has ended."""
        for job in self._running:
            job.cancel()
        while self._running:
            self._running.pop().wait()


class JobSlot:
    """A place for one job at a time. Starting another cancels the one that is there."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._job: Job | None = None

    @property
    def is_busy(self) -> bool:
        """True until the job is cancelled, or its result is handed over."""
        return self._job is not None and not self._job.is_delivered

    @property
    def latest(self) -> Any:
        """What the job last reported of its progress, which stays until it is cancelled or replaced."""
        return self._job and self._job.latest

    def start(
        self,
        work: Callable[[Job], Any],
        done: Callable[[Any], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        self.cancel()
        self._job = self._jobs.start(work, done, failed)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
