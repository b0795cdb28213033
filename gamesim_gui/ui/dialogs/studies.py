"""Repeat this experiment, and sweep a setting."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit

from gamesim_gui.engine import studies
from gamesim_gui.engine.errors import InputError
from gamesim_gui.engine.evidence import rate_choice
from gamesim_gui.engine.report import Sheet
from gamesim_gui.engine.typed import read_count, read_number
from gamesim_gui.ui.dialogs.tool import ToolDialog
from gamesim_gui.ui.sheet_view import SheetView
from gamesim_gui.ui.widgets import ChoiceBox, Part, button, labelled, row

if TYPE_CHECKING:
    from gamesim_gui.ui.tab import GameTab


def _field(text: str = "", width: int = 70) -> QLineEdit:
    field = QLineEdit(text)
    field.setFixedWidth(width)
    return field


class StudyDialog(ToolDialog):
    def __init__(self, tab: "GameTab", title: str, intro: str) -> None:
        super().__init__(tab, title, intro)
        self.sheet = SheetView(tab.look)
        self.rate = ChoiceBox()
        self._usual = ""
        self.trials = _field(width=110)

    def arrange(self, *fields: Part) -> None:
        go = button("Start", self.go, role="primary")
        go.setDefault(True)
        common = row(
            *labelled("Result", self.rate, stretch=100),
            *labelled("Trials in each run", self.trials),
            None,
            go,
        )
        self.fill(row(*fields, None), common, (self.sheet.in_card(), 1))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            run = self.tab.session.run
            usual = run.game.usual_choices(run.trials, self.tab.results.choices)["rate"]
            self.rate.offer(rate_choice(run.game), self.rate.currentData() if usual == self._usual else usual)
            self._usual = usual
            self.trials.setText(self.usual_size())
            self.go()
        super().showEvent(event)

    def usual_size(self) -> str:
        return self.trials.text() or "10,000"

    def plan(self, trials: int) -> Callable[[studies.Effort], Sheet]:
        """Reads the fields now, and returns the work."""
        raise NotImplementedError

    def go(self) -> None:
        session = self.tab.session
        try:
            trials = read_count(self.trials.text())
            study = self.plan(trials)
        except InputError as error:
            self.refuse(str(error))
            return
        caption, threads = studies.caption(session.game, session.run.seed, trials), session.threads
        self.start(
            lambda job: study(studies.Effort(threads, job.stop, job.report)),
            lambda sheet: self.sheet.show_sheet(sheet, caption),
        )


class RepeatDialog(StudyDialog):
    def __init__(self, tab: "GameTab") -> None:
        super().__init__(
            tab, "Repeat this experiment", "See how far runs of one size stray, and how often they mislead."
        )
        self.runs = _field("100")
        self.arrange(*labelled("Runs", self.runs))

    def usual_size(self) -> str:
        return f"{max(self.tab.session.run.trials) or 1000:,}"

    def plan(self, trials: int) -> Callable[[studies.Effort], Sheet]:
        game, seed = self.tab.session.game, self.tab.session.run.seed
        runs, rate = read_count(self.runs.text(), studies.MAX_REPEATS, 2), game.rate(self.rate.currentData())
        alone = self.tab.playback.aim is not None
        return lambda effort: studies.repeat(
            game, seed, trials, runs, rate, studies.odds_or_none(game, effort.stop), effort, alone
        )


class SweepDialog(StudyDialog):
    def __init__(self, tab: "GameTab") -> None:
        super().__init__(
            tab, "Sweep a setting", "See how a result depends on one setting, with the others as they are."
        )
        kind = tab.session.game.settings_type
        self._spans = studies.sweepable(kind)
        self.setting = QComboBox()
        for name in self._spans:
            self.setting.addItem(kind.model_fields[name].title or name, name)
        self.setting.setCurrentIndex(self.setting.findData(tab.session.game.key_setting))
        self.first, self.last, self.step = _field(), _field(), _field()
        self.step.setPlaceholderText("auto")
        self.setting.currentIndexChanged.connect(self._suggest_range)
        self._suggest_range()
        self.arrange(
            *labelled("Setting", self.setting),
            *labelled("from", self.first),
            *labelled("to", self.last),
            *labelled("step", self.step),
        )

    @Slot()
    def _suggest_range(self) -> None:
        least, most = self._spans[self.setting.currentData()]
        self.first.setText(f"{least:g}")
        self.last.setText(f"{min(most, 20):g}")
        self.step.clear()

    def plan(self, trials: int) -> Callable[[studies.Effort], Sheet]:
        game, seed, name = self.tab.session.game, self.tab.session.run.seed, self.setting.currentData()
        step = read_number(self.step.text()) if self.step.text().strip() else None
        values = studies.sweep_values(
            game.settings, name, read_number(self.first.text()), read_number(self.last.text()), step
        )
        rate = game.rate(self.rate.currentData())
        return lambda effort: studies.sweep(game, seed, trials, name, values, rate, effort)
