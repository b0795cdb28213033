"""This panel is the foot of a tab. It steps, watches and runs, and says how the run is going."""

from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QLineEdit, QSlider

from gamesim_gui.text import words
from gamesim_gui.ui.kit.keys import with_key
from gamesim_gui.ui.kit.theme import GAP
from gamesim_gui.ui.kit.widgets import Card, ProgressBar, button, column, label, labelled, row
from gamesim_gui.ui.model.session import Session
from gamesim_gui.ui.model.tab_model import TabModel


def run_title(session: Session) -> str:
    """Return the word that the Run button should show now."""
    if session.running:
        return "Pause"
    return "Resume" if session.paused else "Run"


class Transport(Card):
    def __init__(self, model: TabModel) -> None:
        super().__init__()
        session = model.session
        playback = model.playback
        self._session = session
        self._playback = playback
        self.back = button("Back", model.back, with_key("Show the step before", "back"))
        self.step = button("Step", model.step, with_key("Play one step, in debug mode", "step"))
        self.to_end = button("End", model.to_end, with_key("Jump to the end of this trial", "end"))
        self.watch = button("Watch", model.watch, with_key("Play trials as an animation", "watch"))
        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setMaximum(100)
        self.speed.setToolTip("Speed of Watch")
        self.speed.setAccessibleName("Speed")
        model.look.hold_width(self.speed, 68)
        model.display.speed.bind(self.speed.setValue, self.speed.valueChanged)
        self.adders = {
            count: button(f"+{count:,}", partial(model.add, count), f"Add {count:,} at full speed")
            for count in (1, 10, 1000)
        }
        self.trials = QLineEdit(model.display.trials.value)
        self.trials.textChanged.connect(model.display.trials.set)
        model.display.trials.follow(self._show_trials)
        self.trials.setToolTip("How many trials Run adds, such as 1000, 1e6 or 1,000,000")
        model.look.hold_width(self.trials, 96)
        self.trials.returnPressed.connect(model.run)
        self.trials.textEdited.connect(session.give_up_goals)
        self.run = button(
            "Run", model.run, with_key("Add this many trials at full speed, or pause", "run"), "primary"
        )
        self.tenfold = button("×10", model.tenfold, with_key("Make the run ten times as large", "tenfold"))
        self.reset = button(
            "Reset", model.reset, with_key("Start again. Undo brings this run back", "Ctrl+R")
        )
        model.look.hold_width(self.watch, 62)
        model.look.hold_width(self.run, 79)
        self.count = label(role="detail", wrap=False)
        self.pace = label(role="note", wrap=False)
        self.progress = ProgressBar()
        for part in (self.count, self.pace, self.progress):
            part.setMinimumWidth(1)
        self._trials_title, _ = labelled("Trials", self.trials)
        model.look.hold_width(self._trials_title, 36)
        tempos = (
            row(self.back, self.step, self.to_end, self.watch, self.speed, gap=4),
            row(*self.adders.values(), gap=4),
            row(self._trials_title, self.trials, self.run, self.tenfold, self.reset, gap=4),
        )
        layout = row(*tempos, (column(self.count, self.pace, self.progress, gap=0), 1), gap=GAP + 3)
        layout.setContentsMargins(GAP, 2, GAP, 2)
        self.setLayout(layout)
        session.progressed.connect(self._follow)
        playback.stepped.connect(self._follow)
        self._follow()

    def _show_trials(self, text: str) -> None:
        if text != self.trials.text():
            self.trials.setText(text)

    @Slot()
    def _follow(self) -> None:
        session = self._session
        playback = self._playback
        self.run.setText(run_title(session))
        self.watch.setText("Pause" if playback.watching else "Watch")
        self._trials_title.setText("Add" if session.run.total else "Trials")
        self.back.setEnabled(playback.can_go_back)
        counted = session.charted if session.filling and not session.computing else session.run
        goal = sum(session.goals or session.run.trials)
        self.count.setText(session.game.size(counted.trials))
        self.pace.setText(self._pace(goal))
        self.progress.show_fraction(counted.total / goal if goal else 0)

    def _pace(self, goal: int) -> str:
        """Return words on the run's speed, and on what is left of it or how long it took."""
        session = self._session
        run = session.run
        origin = session.origin
        seconds = run.seconds - origin.seconds
        added = run.total - origin.total
        if session.paused:
            return f"paused, {words.compact(goal - run.total)} to go"
        rate = f"{words.compact(added / seconds)}/s" if seconds > 0 else ""
        if session.computing:
            return (
                f"{rate}, {words.duration((goal - run.total) * seconds / added)} left"
                if rate
                else "starting…"
            )
        computed = f"computed in {words.duration(run.seconds)}" if run.seconds else ""
        return (
            f"{computed}, {words.compact(run.total / run.seconds)}/s"
            if computed and added >= 10**6
            else computed
        )
