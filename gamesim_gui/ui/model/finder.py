"""Opening any trial, by its number, or by searching for an outcome."""

from functools import partial

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.analysis.trials import find_trial
from gamesim_gui.engine.replay import replay, retold
from gamesim_gui.engine.trial import Trial
from gamesim_gui.text import words
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.kit.widgets import timer
from gamesim_gui.ui.model.jobs import Job, Jobs, JobSlot
from gamesim_gui.ui.model.playback import Playback
from gamesim_gui.ui.model.session import Session

_OPENED_AT_ONCE = 100


class Finder(QObject):
    sample_opened = Signal()

    def __init__(self, session: Session, playback: Playback, jobs: Jobs, messages: Messages) -> None:
        super().__init__(session)
        self._session = session
        self._playback = playback
        self._messages = messages
        self._job = JobSlot(jobs)
        self._rate: Rate | None = None
        self._found = 0
        self._timer = timer(self, 250, self._show_progress)
        session.replaced.connect(self._forget)

    def go_to(self, stream: int, number: int) -> None:
        self.cancel()
        game = self._session.game
        seed = self._session.run.seed
        self._job.start(
            lambda job: replay(game, seed, stream, range(number, number + 1), job.stop)[0], self._open
        )

    def open_sample(self, stream: int, numbers: range, name: str) -> None:
        """Put the trials of a sample in the log, a hundred at a time."""
        self.cancel()
        game = self._session.game
        seed = self._session.run.seed
        some, rest = numbers[:_OPENED_AT_ONCE], numbers[_OPENED_AT_ONCE:]

        def show(trials: list[Trial]) -> None:
            self._playback.inspect_all(retold(self._session.game, trials))
            self.sample_opened.emit()
            more = ("More", partial(self.open_sample, stream, rest, name)) if rest else None
            which = (
                f"{words.plural(game.noun)} {some[0]:,} to {some[-1]:,} are"
                if len(some) > 1
                else f"{game.noun} {some[0]:,} is"
            )
            self._messages.say(f"{name}: {which} in the log.", more)

        self._job.start(lambda job: replay(game, seed, stream, some, job.stop), show)

    @Slot(str)
    def find(self, name: str) -> None:
        """Open the first trial that counts toward the named rate or, if it is asked for again, the next."""
        self.cancel()
        game = self._session.game
        seed = self._session.run.seed
        threads = self._session.threads.value
        odds = self._session.odds.value
        rate = game.measures.rates.get(name) or game.measures.composed_rate(name)
        if rate is None:
            return
        if rate != self._rate:
            self._found = 0
        self._rate = rate
        after = self._found
        if odds is not None and not Rates([rate]).exact(odds)[0] > 0:
            self._messages.say(f"{rate.label}: that is impossible under these settings.")
            return

        def search(job: Job) -> Trial | None:
            number = find_trial(game, seed, rate, after, StudyOptions(threads, job.stop, job.report))
            return replay(game, seed, rate.stream, range(number, number + 1), job.stop)[0] if number else None

        self._job.start(search, self._show_found)
        self._timer.start()

    def cancel(self) -> None:
        self._job.cancel()
        self._timer.stop()
        self._messages.clear()

    @Slot()
    def _forget(self) -> None:
        self.cancel()
        self._rate = None

    def _open(self, trial: Trial) -> None:
        self.cancel()
        # The prizes may have changed during the search.
        self._playback.inspect(retold(self._session.game, [trial])[0], "replay")

    def _show_found(self, trial: Trial | None) -> None:
        assert self._rate
        rate = self._rate
        noun = self._session.game.noun
        if trial is None:
            self.cancel()
            self._messages.say(f"{rate.label}: there are no more with this seed.")
            return
        self._open(trial)
        self._found = trial.number
        later = (
            ", which this run has yet to reach"
            if trial.number > self._session.run.trials[trial.stream]
            else ""
        )
        self._messages.say(
            f"{rate.label}: {noun} {trial.number:,}{later}. Step through it.",
            ("Next", lambda: self.find(rate.name)),
        )

    @Slot()
    def _show_progress(self) -> None:
        if self._job.is_busy and self._rate:
            searched = words.counted(self._job.latest or 0, self._session.game.noun)
            self._messages.show_progress(f"{self._rate.label}: searched {searched}…", ("Cancel", self.cancel))
