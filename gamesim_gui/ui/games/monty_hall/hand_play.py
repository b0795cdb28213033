"""Dealing the user's own games of Monty Hall, and keeping their score."""

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.engine.model import settings_of
from gamesim_gui.games.monty_hall.hand import Hand, HandScore, read_scores
from gamesim_gui.games.monty_hall.mystery import Mystery, Sighting, hosts
from gamesim_gui.games.monty_hall.pages.mystery import MYSTERY
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.change import Remember
from gamesim_gui.report.game import Game
from gamesim_gui.ui.tab_model import TabModel


class HandPlay(QObject):
    """Deals games against the host of the rules, or against a mystery host while his page is open."""

    changed = Signal()
    """Emitted when the score or the mystery may have changed."""
    host_changed = Signal()
    """Emitted when a mystery host takes the stage, or leaves it."""

    def __init__(self, model: TabModel) -> None:
        super().__init__(model)
        self._model = model
        self.mystery: Mystery | None = None
        self._mystery_game: Game | None = None
        self._scores: dict[str, HandScore] = {}
        """The present class's scores, each under its `host_key`."""
        model.classes.roster.changed.connect(self._follow_class)
        for changed in (model.display.page.changed, model.display.memories.changed, model.session.replaced):
            changed.connect(self._follow_mystery)
        model.class_met.connect(lambda: model.apply(Remember(MYSTERY, Mystery())))
        self._follow_class()
        self._follow_mystery()

    @property
    def game(self) -> Game:
        """The game under whose rules the next hand is dealt."""
        return self._mystery_game or self._model.session.game

    @property
    def _host_key(self) -> str:
        return settings_of(self._model.session.game, MontyHallSettings).host_key

    @property
    def score(self) -> HandScore:
        if self.mystery:
            return self.mystery.score
        return self._scores.get(self._host_key) or HandScore()

    @property
    def luck(self) -> str:
        """Words that compare the cars won by hand with the number expected.

        It is empty before a run, while answers are hidden, and against a mystery host.
        """
        model = self._model
        is_answered = model.session.run.total and model.display.show_answers.value
        return self.score.summary() if is_answered and not self.mystery else ""

    def deal(self) -> Hand:
        return Hand.deal(self.game)

    def record(self, hand: Hand) -> None:
        """Count a finished hand: with the mystery if its host played it, and otherwise for the class."""
        if not self.mystery:
            self._set_score(self.score.plus(hand))
            return
        scene = hand.scene
        assert scene.pick is not None
        assert hand.final is not None
        opened = scene.opened[0] + 1 if scene.opened else 0
        seen = Sighting(scene.pick + 1, opened, scene.cars[0] + 1)
        self._model.apply(Remember(MYSTERY, self.mystery.after(seen, hand.final + 1)))

    def clear_score(self) -> None:
        """Clear the class's score against this host. Undo brings it back until a game is played."""
        self._set_score(HandScore())

    def _set_score(self, score: HandScore) -> None:
        editor = self._model.classes
        host = self._host_key
        others = {other: kept for other, kept in editor.played.scores.items() if other != host}
        if score == HandScore():
            editor.set_scores(others, undoable=True)
        else:
            editor.set_scores(others | {host: score.model_dump()}, undoable=False)

    @Slot()
    def _follow_class(self) -> None:
        self._scores = read_scores(self._model.classes.played.scores)
        self.changed.emit()

    @Slot()
    def _follow_mystery(self) -> None:
        model = self._model
        token_before = self.mystery.token if self.mystery else ""
        mystery = Mystery()
        if model.pages.current.name == MYSTERY.page:
            mystery = MYSTERY.value_in(model.display.memories.value)
        self.mystery = mystery if mystery.token else None
        if mystery.token != token_before:
            self._mystery_game = type(model.session.game)(hosts()[mystery.host]) if self.mystery else None
            model.commands.stage_taken.set(self.mystery is not None)
            model.playback.finish_open()
            model.playback.clear()
            self.host_changed.emit()
        self.changed.emit()
