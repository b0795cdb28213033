"""Carrying out the pages' studies on a worker, and keeping what each has found."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.analysis.studies import Finding, Study, StudyOptions
from gamesim_gui.engine.stopping import raise_if_stopped
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.kit.widgets import timer
from gamesim_gui.ui.model.jobs import Job, Jobs, JobSlot
from gamesim_gui.ui.model.session import Session

_PATIENCE_MS = 250
_HEAD_START_S = 0.1
"""The window has this long to first draw a page before a slow study competes with it for the interpreter."""

Findings: TypeAlias = dict[str, Finding[Any]]


class Studies(QObject):
    """Runs one batch of studies at a time. Studies and findings are all kept by their page's name."""

    changed = Signal()

    def __init__(self, session: Session, jobs: Jobs, messages: Messages) -> None:
        super().__init__(session)
        self._session = session
        self._messages = messages
        self._edition = session.edition
        self._findings: Findings = {}
        self._ended: dict[str, Study[Any]] = {}
        self._under_way: dict[str, Study[Any]] = {}
        self._job = JobSlot(jobs)
        self._then: Callable[[], None] | None = None
        self._timer = timer(self, _PATIENCE_MS, self._show_progress)
        session.replaced.connect(self._drop_what_is_stale)
        session.revalued.connect(self._drop_what_is_stale)

    @property
    def findings(self) -> Findings:
        """The pages' latest findings, which may be for earlier picks while a study goes on."""
        self._drop_what_is_stale()
        return dict(self._findings)

    def ask(
        self,
        studies: Mapping[str, Study[Any]],
        then: Callable[[], None] | None = None,
        *,
        are_slow: bool = False,
    ) -> None:
        """Start those of `studies` that are not done, cancelling any others, and call `then` after them.

        A request with no `then` is ignored while an earlier request's `then` is still waiting.
        """
        earlier = self.findings
        wanted = {page: study for page, study in studies.items() if self._ended.get(page) != study}
        if not then and (self._then or wanted == self._under_way):
            return
        self._stop()
        if not wanted:
            if then:
                then()
            return
        for page in wanted:
            self._ended.pop(page, None)
        threads = self._session.threads.value
        self._under_way = wanted
        self._then = then

        def work(job: Job) -> Findings:
            job.stop.wait(_HEAD_START_S if are_slow and earlier.keys().isdisjoint(wanted) else 0)
            return _carry_out(wanted, earlier, threads, job)

        self._job.start(work, self._finish, self._fail)
        self._timer.start()

    def forget(self, page: str) -> None:
        """Drop what a page's study found, so that it is carried out again when it is next asked for."""
        self._findings.pop(page, None)
        self._ended.pop(page, None)

    def _stop(self) -> None:
        self._job.cancel()
        if (message := self._messages.value) and message.action and message.action[1] == self._end:
            self._messages.clear()
        self._under_way = {}
        self._then = None
        self._timer.stop()

    def _end(self) -> None:
        """Stop the studies that are under way, and count them as done so that they do not start again."""
        self._ended |= self._under_way
        self._stop()

    def _finish(self, findings: Findings) -> None:
        then = self._then
        self._findings |= findings
        self._end()
        self.changed.emit()
        if then:
            then()

    def _fail(self, problem: str) -> None:
        for page in self._under_way:
            self._findings.pop(page, None)
        self._finish({})
        self._messages.complain(f"{problem[:1].upper()}{problem[1:].rstrip('.')}.")

    @Slot()
    def _drop_what_is_stale(self) -> None:
        # A page may be drawn before the session's signal gets here, so this is checked at each use too.
        if self._edition != self._session.edition:
            self._edition = self._session.edition
            self._findings = {}
            self._ended = {}
            self._stop()

    @Slot()
    def _show_progress(self) -> None:
        findings, part = self._job.latest or ({}, 0)
        self._messages.show_progress(f"Working… {part:.0%}", ("Stop", self._end))
        if findings:
            self._findings |= findings
            self.changed.emit()


def _carry_out(
    studies: Mapping[str, Study[Any]], earlier: Findings, threads: int | None, job: Job
) -> Findings:
    """Run each study in turn. Meanwhile the job's `latest` has the findings so far, and the part done."""
    findings: Findings = {}
    options = StudyOptions(threads, job.stop, lambda part: job.report((dict(findings), part)))
    for page, study in studies.items():
        last = earlier.get(page)
        for found in study.run(options, last.found if last and type(last.study) is type(study) else None):
            findings[page] = Finding(study, found)
            raise_if_stopped(job.stop)
    return findings
