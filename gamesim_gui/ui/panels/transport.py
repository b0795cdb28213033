"""The foot of a tab. It steps, watches and runs, and says how the run is going."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QLineEdit

from gamesim_gui.report.pages.samples.choices import COUNT
from gamesim_gui.text import words
from gamesim_gui.ui.kit.keys import with_key
from gamesim_gui.ui.kit.theme import GAP
from gamesim_gui.ui.kit.widgets import (
    Card,
    ProgressBar,
    Slider,
    button,
    column,
    holding,
    keep_place,
    label,
    row,
    toggle,
)
from gamesim_gui.ui.panels.rules.presets import PresetBox
from gamesim_gui.ui.tab_model import TabModel


class Transport(Card):
    """The controls that add trials, such as Step, Watch and Run.

    In presentation mode it also has the presets, and the Rules and Chart only buttons.
    """

    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self._model = model
        appearance = model.appearance
        self.preset = PresetBox(model)
        self.rules = toggle("Rules", "Show the settings", role="")
        self.chart_alone = toggle("Chart only", "Fold the game away", role="")
        model.display.chart_alone.bind(self.chart_alone.setChecked, self.chart_alone.toggled)
        self._for_presenting = holding(row(self.preset, self.rules, self.chart_alone, gap=4))

        self.back = keep_place(button("Back", model.commands.back, with_key("Show the step before", "back")))
        self.step = button("Step", model.commands.step, with_key("Play one step, in debug mode", "step"))
        self.watch = button("Watch", model.commands.watch, with_key("Play trials as an animation", "watch"))
        self.speed = Slider()
        self.speed.setMaximum(100)
        self.speed.setToolTip("Speed of Watch")
        self.speed.setAccessibleName("Speed")
        model.display.speed.bind(self.speed.setValue, self.speed.valueChanged)

        self.run = button(
            "Run",
            model.commands.run,
            with_key("Add this many trials or samples at full speed, or pause", "run"),
            "primary",
        )
        self.trials = QLineEdit(model.display.trials.value)
        self.trials.setAccessibleName("Trials")
        self.trials.setToolTip("How many trials or samples Run adds, such as 1000, 1e6 or 1,000,000")
        self.trials.textChanged.connect(model.display.trials.set)
        self.trials.returnPressed.connect(model.commands.run)
        self.trials.textEdited.connect(model.session.give_up_goals)
        model.display.trials.follow(self._show_trials)
        self.tenfold = button(
            "×10", model.commands.tenfold, with_key("Make the run ten times as large", "tenfold")
        )
        self.reset = button(
            "Reset", model.commands.reset, with_key("Start again. Undo brings this run back", "Ctrl+R")
        )

        self.count = label(wrap=False)
        self.progress = keep_place(ProgressBar())
        for part in (self.count, self.progress):
            part.setMinimumWidth(1)
        for widget, width in (
            (self.preset, 148),
            (self.watch, 62),
            (self.speed, 64),
            (self.run, 74),
            (self.trials, 96),
        ):
            appearance.hold_width(widget, width)
        layout = row(
            self._for_presenting,
            row(self.step, self.back, gap=4),
            row(self.watch, self.speed, gap=4),
            row(self.run, self.trials, self.tenfold, gap=4),
            self.reset,
            (column(self.count, self.progress, gap=2), 1),
            gap=GAP + 2,
        )
        layout.setContentsMargins(GAP, 4, GAP, 4)
        self.setLayout(layout)
        for changed in (
            model.session.progressed,
            model.session.annotated,
            model.playback.stepped,
            model.display.page.changed,
            appearance.changed,
        ):
            changed.connect(self._follow)
        for sometimes_absent in (self.preset, self.tenfold, self.reset):
            keep_place(sometimes_absent)
        model.commands.stage_taken.follow(self.preset.setHidden)
        self._follow()

    def _show_trials(self, text: str) -> None:
        if text != self.trials.text():
            self.trials.setText(text)

    @Slot()
    def _follow(self) -> None:
        session = self._model.session
        playback = self._model.playback
        self._for_presenting.setVisible(self._model.appearance.presenting)
        self.watch.setText("Pause" if playback.watching else "Watch")
        taken = None if session.running or playback.watching else self._model.pages.taken
        self.run.setText(self._run_title(adds_samples=bool(taken)))
        has_begun = bool(session.run.total or session.goals or playback.focus or (taken and taken[1]))
        for each, applies in (
            (self.back, playback.can_go_back),
            (self.tenfold, has_begun),
            (self.reset, has_begun or COUNT.key in session.run.picks),
        ):
            if each.hasFocus() and not applies:
                self.step.setFocus()
            each.setVisible(applies)
        counted = session.charted if session.filling and not session.computing else session.run
        goal = sum(session.goals or session.run.trials)
        said = ", ".join(filter(None, [session.game.size(counted.trials), self._what_is_left(goal)]))
        self.count.setText(words.counted(taken[1], taken[0].noun) if taken else said)
        self.count.setToolTip("" if taken else self._timing())
        self.progress.setVisible(counted.total < goal)
        self.progress.show_fraction(counted.total / goal if goal else 0)

    def _run_title(self, adds_samples: bool) -> str:
        if self._model.session.running:
            return "Pause"
        return "Resume" if self._model.session.paused and not adds_samples else "Run"

    def _what_is_left(self, goal: int) -> str:
        """Say how much of an unfinished run is left: in trials if it is paused, and otherwise in time."""
        session = self._model.session
        to_go = goal - session.run.total
        added = session.run.total - session.origin.total
        if session.paused:
            return f"paused with {words.compact(to_go)} to go"
        if session.computing and added:
            return f"{words.duration(to_go * (session.run.seconds - session.origin.seconds) / added)} left"
        return ""

    def _timing(self) -> str:
        run = self._model.session.run
        if not run.seconds:
            return ""
        return (
            f"Computed in {words.duration(run.seconds)}, at {words.compact(run.total / run.seconds)} a second"
        )
