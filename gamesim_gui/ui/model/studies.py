"""Carries out pages' studies on a worker, and keeps what each has found."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.engine.stopping import raise_if_stopped
from gamesim_gui.report.page import Study
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.kit.widgets import timer
from gamesim_gui.ui.model.jobs import Job, Jobs
from gamesim_gui.ui.model.session import Session

_PATIENCE_MS = 250


class Studies(QObject):
    changed = Signal()

    def __init__(self, session: Session, jobs: Jobs, messages: Messages) -> None:
        super().__init__(session)
        self._session, self._jobs, self._messages = session, jobs, messages
        self.found: dict[str, Any] = {}
        """By page. It may be of earlier choices while a study is under way."""
        self._settled: dict[str, Hashable] = {}
        """By page, the key of the study that has ended."""
        self._wanted: dict[str, Study] = {}
        self._job: Job | None = None
        self._then: Callable[[], None] | None = None
        self._timer = timer(self, _PATIENCE_MS, self._show_progress)
        session.replaced.connect(self._forget)
        session.revalued.connect(self._forget)

    def ask(self, studies: Mapping[str, Study], then: Callable[[], None] | None = None) -> None:
        """Starts those that are not done, in place of any others, unless something is waiting for those."""
        wanted = {page: study for page, study in studies.items() if self._settled.get(page) != study.key}
        same = {page: study.key for page, study in wanted.items()} == {
            page: study.key for page, study in self._wanted.items()
        }
        if not then and (same or self._then):
            return
        self._stop()
        if not wanted:
            if then:
                then()
            return
        last, threads = dict(self.found), self._session.threads.value

        def work(job: Job) -> dict[str, Any]:
            found: dict[str, Any] = {}
            for page, study in wanted.items():
                options = StudyOptions(threads, job.stop, lambda part: job.report((dict(found), part)))
                for found[page] in study.run(options, last.get(page)):  # noqa: B020 (each replaces the last)
                    raise_if_stopped(job.stop)
            return found

        for page in wanted:
            self._settled.pop(page, None)
        self._wanted, self._then, self._job = wanted, then, self._jobs.start(work, self._finish, self._fail)
        self._timer.start()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        if (message := self._messages.value) and message.action == ("Stop", self._give_up):
            self._messages.clear()
        self._wanted, self._job, self._then = {}, None, None
        self._timer.stop()

    def _give_up(self) -> None:
        self._settled |= {page: study.key for page, study in self._wanted.items()}
        self._stop()

    def _finish(self, found: dict[str, Any]) -> None:
        then = self._then
        self.found |= found
        self._give_up()
        self.changed.emit()
        if then:
            then()

    def _fail(self, problem: str) -> None:
        self._finish(dict.fromkeys(self._wanted))
        self._messages.complain(f"{problem[:1].upper()}{problem[1:].rstrip('.')}.")

    @Slot()
    def _forget(self) -> None:
        self.found, self._settled = {}, {}
        self._stop()

    @Slot()
    def _show_progress(self) -> None:
        found, part = (self._job and self._job.latest) or ({}, 0)
        self._messages.say(f"Working… {part:.0%}", ("Stop", self._give_up))
        if found:
            self.found |= found
            self.changed.emit()
