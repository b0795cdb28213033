"""One game's tab. It is the same class for every game: it joins the parts, and carries out the commands."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QDialog, QInputDialog, QMenu, QWidget

from gamesim_gui.engine.errors import InputError
from gamesim_gui.engine.runner import goals_after
from gamesim_gui.engine.tally import MAX_TRIALS, Run
from gamesim_gui.engine.typed import read_count
from gamesim_gui.files.shelf import Shelf
from gamesim_gui.ui.dialogs.fit import FitDialog
from gamesim_gui.ui.dialogs.studies import RepeatDialog, SweepDialog
from gamesim_gui.ui.finder import Finder
from gamesim_gui.ui.jobs import Jobs
from gamesim_gui.ui.playback import Playback
from gamesim_gui.ui.recent_runs import RecentRuns
from gamesim_gui.ui.results_panel import ResultsPanel
from gamesim_gui.ui.session import Session
from gamesim_gui.ui.settings_panel import SettingsPanel
from gamesim_gui.ui.stage import Stage
from gamesim_gui.ui.theme import GAP, Look
from gamesim_gui.ui.transport import Commands, Transport
from gamesim_gui.ui.undo_keys import UndoKeys
from gamesim_gui.ui.views import VIEWS
from gamesim_gui.ui.views.base import Moment
from gamesim_gui.ui.widgets import Notice, button, column, row, splitter

SHARED_TOOLS = {
    "Repeat this experiment…": RepeatDialog,
    "Sweep a setting…": SweepDialog,
    "Test my counts…": FitDialog,
}


class GameTab(QWidget):
    touched = Signal()
    """Something has changed that should be there at the next launch."""

    def __init__(self, run: Run, name: str, shelf: Shelf, look: Look) -> None:
        super().__init__()
        self.look = look
        self.jobs = Jobs(self)
        self.session = session = Session(self, run, name, shelf, self.jobs, look)
        view = VIEWS[run.game.name](Moment(run))
        self.playback = Playback(session, self.jobs, look, view.pours)
        self._dialogs: dict[Callable[[GameTab], QDialog], QDialog] = {}

        self.notice = Notice()
        self.recent_runs = RecentRuns(self, session, shelf, lambda: self.results.compared is not None)
        self.settings = SettingsPanel(session, self.recent_runs)
        self.stage = Stage(session, self.playback, self.jobs, look, view)
        self.results = ResultsPanel(session, self.playback, look)
        commands = Commands(
            self.back, self.step, self.to_end, self.watch, self.add, self.run, self.tenfold, self.reset
        )
        self.transport = Transport(session, self.playback, commands)
        self.finder = Finder(session, self.playback, self.jobs, self.stage.notice)
        self.tools: dict[str, Callable[[], None]] = {}
        self._add_tools(view.tools)

        split = splitter(Qt.Orientation.Horizontal, self.stage, self.results)
        split.setHandleWidth(GAP)
        split.setSizes([5400, 4600])
        self.setLayout(column(self.notice, (row(self.settings, (split, 1)), 1), self.transport, margin=GAP))
        self._connect()
        self._invite()

    def _add_tools(self, own: dict[str, Callable[["GameTab"], QDialog]]) -> None:
        """A game's own tools get a button each. The shared ones wait in a menu."""
        if experiment := self.session.game.experiment:
            self.tools[experiment.title] = self.run_experiment
        for title, dialog in (own | SHARED_TOOLS).items():
            self.tools[title] = partial(self.open_dialog, dialog)
        more, menu = button("Tools ▾", tip="Repeat, sweep and test", role="small"), QMenu(self)
        more.setMenu(menu)
        for title, use in self.tools.items():
            if title in SHARED_TOOLS:
                menu.addAction(title, use)
            else:
                self.settings.add_button(button(title, use, role="small"))
        self.settings.add_button(more)

    def _connect(self) -> None:
        view, table = self.stage.view, self.results.sheet.table.figures
        self.jobs.failed.connect(self.complain)
        self.session.noticed.connect(self.notice.say)
        self.settings.aimed.connect(self._aim)
        self.recent_runs.compared.connect(self.results.compare)
        self.results.invitation.clicked.connect(self.run)
        self.results.sheet.picked.connect(self.finder.find)
        view.dropped.connect(self.drop)
        view.said.connect(self.playback.hold)
        view.edited.connect(self._edit)
        table.edited.connect(self._edit)
        table.refused.connect(self.complain)
        self.transport.trials.textChanged.connect(self._invite)
        self.session.replaced.connect(self._invite)
        self.look.changed.connect(self._restyle)
        keys = UndoKeys(self)
        for acted_on in (self.session.replaced, self.session.revalued, self.transport.trials.returnPressed):
            acted_on.connect(keys.forget_typing)
        for changed in (
            self.session.changed,
            self.playback.stepped,
            self.results.touched,
            view.touched,
            self.transport.trials.textChanged,
            self.transport.speed.valueChanged,
            self.settings.more.toggled,
            self.settings.threads.valueChanged,
        ):
            changed.connect(self.touched)
        self._restyle()

    # Commands

    def _ready(self) -> bool:
        """Settings that are typed come first. While one is wrong, nothing runs under the old ones."""
        self.session.skip_fill()
        self.notice.hide()
        ready = self.settings.commit()
        if not ready and self.look.presenting:
            self.complain("A setting needs fixing. Press Esc to see it.")
        return ready

    def _launch(self, goals: Callable[[], tuple[int, ...]]) -> None:
        if self._ready():
            self.session.make_continuable()
            self.playback.finish_open()
            try:
                self.session.run_to(goals())
            except InputError as error:
                self.complain(f"Trials: {str(error).rstrip('.')}.")

    def _more(self, trials: int) -> tuple[int, ...]:
        """On top of any run in progress."""
        session = self.session
        base = session.goals if session.computing and session.goals else session.run.trials
        return goals_after(base, trials, None if self.playback.aim is None else [self.playback.aim])

    def add(self, trials: int) -> None:
        self._launch(lambda: self._more(trials))

    @Slot()
    def run(self) -> None:
        """Run, pause or resume."""
        if self.session.running:
            self.session.pause()
        else:
            self._launch(lambda: self.session.goals or self._more(read_count(self.transport.trials.text())))

    def tenfold(self) -> None:
        def goals() -> tuple[int, ...]:
            self.session.pause()
            counts, aim = self.session.run.trials, self.playback.aim
            return self._more(9 * (max(counts) if aim is None else counts[aim]) or 10)

        self._launch(goals)

    def run_experiment(self) -> None:
        experiment = self.session.game.experiment
        assert experiment
        if self._ready():
            self.reset()
            self.results.open_page(experiment.name)
            self.session.run_to(
                goals_after(self.session.run.trials, experiment.trials(experiment.default_limit))
            )

    def step(self) -> None:
        if self._ready():
            self.playback.step()

    def back(self) -> None:
        self.session.skip_fill()
        self.playback.back()

    def to_end(self) -> None:
        if self._ready():
            self.playback.to_end()

    def watch(self) -> None:
        """Watch or pause."""
        if self.playback.watching:
            self.playback.hold()
        elif self._ready():
            self.playback.watch()

    @Slot(int)
    def drop(self, stream: int) -> None:
        if self._ready() and stream < len(self.session.run.trials):
            if self.playback.aim not in (None, stream):
                self.settings.aim.setCurrentIndex(stream + 1)
            self.chart_stream(stream)
            self.playback.drop(stream)

    def reset(self) -> None:
        self.notice.hide()
        self.settings.commit()
        self.session.restart()

    def undo(self) -> None:
        self.notice.hide()
        if not self.session.undo():
            self.notice.mention("There is nothing to undo.")

    def redo(self) -> None:
        self.notice.hide()
        if not self.session.redo():
            self.notice.mention("There is nothing to redo.")

    def go_to_trial(self) -> None:
        game, stream = self.session.game, self.playback.aim
        if stream is None:
            stream = game.usual_stream(self.session.run.trials, self.results.choices)
        where = f" of {game.stream_noun} {game.stream_names[stream]}" if game.stream_noun else ""
        typed, accepted = QInputDialog.getText(
            self, "Go to trial", f"Show which {game.noun}{where}? From 1 to 1e12:"
        )
        try:
            if accepted:
                self.finder.go_to(stream, read_count(typed, MAX_TRIALS, 1))
        except InputError as error:
            self.complain(f"Go to trial: {error}.")

    def open_dialog(self, kind: Callable[["GameTab"], QDialog]) -> None:
        self.settings.commit()
        if kind not in self._dialogs:
            self._dialogs[kind] = kind(self)
        self._dialogs[kind].open()

    @Slot(str)
    def complain(self, problem: str) -> None:
        self.notice.say(problem, alarm=True)

    # Keeping the parts in step

    @Slot(object)
    def _edit(self, changes: dict[str, Any]) -> None:
        try:
            self.session.configure(self.session.game.settings.changed(**changes))
        except InputError as error:
            self.complain(f"Not changed: {error}.")

    @Slot(object)
    def _aim(self, stream: int | None) -> None:
        self.playback.aim = stream
        if stream is not None:
            self.chart_stream(stream)
        self.playback.moved.emit()
        self._invite()
        self.touched.emit()

    def chart_stream(self, stream: int) -> None:
        self.results.choose(self.session.game.stream_noun, self.session.game.stream_names[stream])

    @Slot()
    def _invite(self) -> None:
        try:
            size = self.session.game.size(self._more(read_count(self.transport.trials.text())))
        except InputError:
            size = ""
        self.results.invitation.setText(f"Run {size}".strip())

    @Slot()
    def _restyle(self) -> None:
        self.settings.setVisible(not self.look.presenting)
        self.transport.setVisible(not self.look.presenting)
