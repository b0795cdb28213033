"""Repeat this experiment, and sweep a setting."""

from collections.abc import Callable

from PySide6.QtCore import Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from gamesim_gui.analysis.repeat import MAX_REPEATS, repeat
from gamesim_gui.analysis.studies import StudyOptions, odds_or_none
from gamesim_gui.analysis.sweep import sweep, sweep_values, sweepable
from gamesim_gui.report.page import PageContent
from gamesim_gui.report.pages.convergence import rate_choice
from gamesim_gui.report.pages.repeat import repeat_content
from gamesim_gui.report.pages.sweep import sweep_content
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_count, read_number
from gamesim_gui.ui.dialogs.tool import ToolDialog
from gamesim_gui.ui.kit.widgets import ChoiceBox, Part, button, labelled, row
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.page_view import PageView


def _field(text: str = "", width: int = 70) -> QLineEdit:
    field = QLineEdit(text)
    field.setFixedWidth(width)
    return field


class StudyDialog(ToolDialog):
    def __init__(self, parent: QWidget, model: TabModel, title: str, intro: str) -> None:
        super().__init__(parent, model, title, intro)
        self.page_view = PageView(model.look)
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
        self.fill(row(*fields, None), common, (self.page_view.in_card(), 1))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            run = self.model.session.run
            usual = run.game.usual_choices(run.trials, self.model.display.choices.value)["rate"]
            self.rate.offer(rate_choice(run.game), self.rate.currentData() if usual == self._usual else usual)
            self._usual = usual
            self.trials.setText(self.usual_size())
            self.go()
        super().showEvent(event)

    def usual_size(self) -> str:
        return self.trials.text() or "10,000"

    def plan(self, trials: int) -> Callable[[StudyOptions], PageContent]:
        """Reads the fields now, and returns the work."""
        raise NotImplementedError

    def go(self) -> None:
        session = self.model.session
        try:
            trials = read_count(self.trials.text())
            study = self.plan(trials)
        except InputError as error:
            self.refuse(str(error))
            return
        caption, threads = session.game.study_caption(session.run.seed, trials), session.threads.value
        self.start(
            lambda job: study(StudyOptions(threads, job.stop, job.report)),
            lambda content: self.page_view.show_content(content, caption),
        )


class RepeatDialog(StudyDialog):
    def __init__(self, parent: QWidget, model: TabModel) -> None:
        super().__init__(
            parent,
            model,
            "Repeat this experiment",
            "See how far runs of one size stray, and how often they mislead.",
        )
        self.runs = _field("100")
        self.arrange(*labelled("Runs", self.runs))

    def usual_size(self) -> str:
        return f"{max(self.model.session.run.trials) or 1000:,}"

    def plan(self, trials: int) -> Callable[[StudyOptions], PageContent]:
        game, seed = self.model.session.game, self.model.session.run.seed
        runs, rate = read_count(self.runs.text(), MAX_REPEATS, 2), game.rate(self.rate.currentData())
        alone = self.model.display.selected_stream.value is not None

        def work(options: StudyOptions) -> PageContent:
            odds = odds_or_none(game, options.stop)
            return repeat_content(game, repeat(game, seed, trials, runs, rate, odds, options, alone), odds)

        return work


class SweepDialog(StudyDialog):
    def __init__(self, parent: QWidget, model: TabModel) -> None:
        super().__init__(
            parent,
            model,
            "Sweep a setting",
            "See how a result depends on one setting, with the others as they are.",
        )
        kind = model.session.game.settings_type
        self._spans = sweepable(kind)
        self.setting = QComboBox()
        for name in self._spans:
            self.setting.addItem(kind.model_fields[name].title or name, name)
        self.setting.setCurrentIndex(max(0, self.setting.findData(model.session.game.key_setting)))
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

    def plan(self, trials: int) -> Callable[[StudyOptions], PageContent]:
        game, seed, name = self.model.session.game, self.model.session.run.seed, self.setting.currentData()
        step = read_number(self.step.text()) if self.step.text().strip() else None
        values = sweep_values(
            game.settings, name, read_number(self.first.text()), read_number(self.last.text()), step
        )
        rate = game.rate(self.rate.currentData())
        return lambda options: sweep_content(game, sweep(game, seed, trials, name, values, rate, options))
