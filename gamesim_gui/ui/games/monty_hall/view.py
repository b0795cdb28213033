"""The view of Monty Hall's doors. Choosing a door starts a game of the user's own."""

import secrets
from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, QVariantAnimation, Slot
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QResizeEvent

from gamesim_gui.engine.model import settings_of
from gamesim_gui.engine.settings import Settings, preset_title
from gamesim_gui.games.monty_hall.hand import Hand, HandScore
from gamesim_gui.games.monty_hall.narration import DoorsScene
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.game import Game
from gamesim_gui.ui.games.monty_hall.hand_play import HandPlay
from gamesim_gui.ui.games.monty_hall.painter import DoorsFrame, DoorsPainter
from gamesim_gui.ui.kit.widgets import announce, button
from gamesim_gui.ui.panels.game.view import Frame, GamePainter, GameView
from gamesim_gui.ui.tab_model import TabModel

_SWING_MS = 450
_HOSTS_TURN_MS = 900


class DoorsView(GameView):
    description = (
        "Monty Hall's doors. Press a door's number, or the arrow keys and Enter, to play it yourself"
    )

    def __init__(self, model: TabModel) -> None:
        super().__init__(model)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.play = HandPlay(model)
        self.play.changed.connect(self.update)
        self.play.host_changed.connect(self._greet_host)
        self.hand: Hand | None = None
        """The user's own game, while it has the stage."""
        self._before = DoorsScene()
        self._pointed: int | None = None
        self._swing = QVariantAnimation(self)
        self._swing.setStartValue(0.0)
        self._swing.setEndValue(1.0)
        self._swing.valueChanged.connect(self.update)
        see_through = self.add_option("see_through", "Host's-eye view (see-through doors)")
        see_through.toggled.connect(self._deal_in_sight)
        self.options["clear"] = QAction("Clear my score", self)
        self.options["clear"].triggered.connect(self.play.clear_score)
        self.stay = button("Stay", self._stay, "Keep your door", "stay")
        self.switch = button("Switch", self._switch, "Take another door", "switch")
        for each in (self.stay, self.switch):
            each.setParent(self)

    @property
    def hint(self) -> str:
        return f"Click a door to play it yourself{'' if self.play.mystery else ', or press Step'}."

    @Slot()
    def _greet_host(self) -> None:
        self.give_way()
        self.said.emit(self.hint)

    def painter(self, frame: Frame) -> Callable[[QSizeF], GamePainter]:
        is_a_mystery = self.play.mystery is not None
        scenes = frame.trials[0].scenes if frame.trials else (DoorsScene(), DoorsScene(), 1)
        sign = _sign(frame) if frame.trials else "Pick a door"
        odds = frame.live_odds
        if self.hand:
            is_swinging = self._swing.state() == QVariantAnimation.State.Running
            scenes = (self._before, self.hand.scene, self._swing.currentValue() if is_swinging else 1)
            sign = self.hand.sign
            odds = self.hand.odds if frame.odds_wanted and not is_a_mystery else None
        before, after, part = scenes
        doors = DoorsFrame(
            before,
            after,
            part,
            sign=sign,
            host=self._host_title(frame.run.game),
            masked=self.play.mystery is not None and not self.play.mystery.is_revealed,
            score=self.play.score,
            see_through=self.options["see_through"].isChecked() and not (is_a_mystery or frame.hidden),
            pointed=self._pointed,
            by_hand=self.hand is not None,
            odds=odds,
        )
        if frame.unplayed:
            shut = DoorsScene()
            host = _preset_title(frame.run.game.name, frame.run.game.settings)
            doors = doors._replace(before=shut, after=shut, sign="Pick a door", host=host, score=HandScore())
        return partial(DoorsPainter, frame, doors=doors)

    def _host_title(self, game: Game) -> str:
        """Name the host on stage and, for a teacher with several classes, the class that he plays with."""
        host = _preset_title(game.name, game.settings)
        if mystery := self.play.mystery:
            host = mystery.host if mystery.is_revealed else "Mystery host"
        roster = self.model.classes.roster
        return f"{host}, with {roster.present}" if len(roster.classes) > 1 else host

    def _show_buttons(self) -> None:
        """Put Stay and Switch in their places, and show them only while the user must choose."""
        painter, _ = self.locate(QPointF())
        choosing = self.hand is not None and self.hand.scene.pick is not None and not self.hand.scene.over
        for side, each in enumerate((self.stay, self.switch)):
            place = painter.button(side)
            each.setGeometry(QRectF(place.topLeft() * painter.zoom, place.size() * painter.zoom).toRect())
            if each.hasFocus() and not choosing:
                self.setFocus()
            each.setVisible(choosing)

    def _stay(self) -> None:
        if self.hand and self.hand.scene.pick is not None:
            self.choose(self.hand.scene.pick)

    def _switch(self) -> None:
        if self.hand:
            self.choose(secrets.choice(self.hand.others))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_buttons()

    def show_frame(self, frame: Frame) -> None:
        if self.hand and self.hand.game is not self.play.game:
            self.give_way()
        super().show_frame(frame)
        if not frame.trials:
            self._deal_in_sight()

    def give_way(self) -> None:
        self.hand = None
        self.stay.hide()
        self.switch.hide()
        self.update()

    def _deal_in_sight(self) -> None:
        """Deal a hand before any pick if the doors are see-through, so that there is a car to see."""
        if self.options["see_through"].isChecked() and not (self.hand or self.frame.trials):
            self.hand = self.play.deal()

    def choose(self, door: int) -> None:
        """Play the door that the user chose, which picks, stays, switches or starts the next game."""
        hand = self.hand or self.play.deal()
        after = hand.choose(door)
        self._before = hand.scene
        self.hand = after
        if after.scene.over and not hand.scene.over:
            self.play.record(after)
        if self.model.appearance.animate and after is not hand:
            self._swing.stop()
            self._swing.setDuration(
                _SWING_MS if after.scene.opened in ((), hand.scene.opened) else _HOSTS_TURN_MS
            )
            self._swing.start()
        self.said.emit(after.narration)
        self._show_buttons()
        self.update()

    def _describe(self, door: int) -> str:
        scene = self.hand.scene if self.hand else DoorsScene()
        behind = "a car" if door in scene.cars else "a goat"
        state = f"open, with {behind}" if scene.over or door in scene.opened else "shut"
        return f"Door {door + 1}, {state}{', your pick' if door == scene.pick else ''}"

    def _point_at(self, door: int | None) -> None:
        if door != self._pointed:
            self._pointed = door
            self.setCursor(Qt.CursorShape.ArrowCursor if door is None else Qt.CursorShape.PointingHandCursor)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        painter, point = self.locate(event.position())
        self._point_at(painter.door_at(point))
        is_on_score = point.y() > painter.button(0).bottom()
        self.setToolTip(self.play.luck if is_on_score else "")

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        painter, point = self.locate(event.position())
        if event.button() == Qt.MouseButton.LeftButton and (door := painter.door_at(point)) is not None:
            self.choose(door)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        painter, _ = self.locate(QPointF())
        doors = painter.count
        across = painter.across
        moves = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -across, Qt.Key.Key_Down: across}
        if (move := moves.get(Qt.Key(event.key()))) is not None:
            self._point_at(0 if self._pointed is None else (self._pointed + move) % doors)
            announce(self, self._describe(self._pointed or 0))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.choose((self._pointed or 0) % doors)
        elif event.text() in map(str, range(1, min(doors, 9) + 1)):
            self.choose(int(event.text()) - 1)
        else:
            super().keyPressEvent(event)


@lru_cache(maxsize=8)
def _preset_title(game: str, settings: Settings) -> str:
    return preset_title(game, settings) or "Custom host"


def _sign(frame: Frame) -> str:
    """Return the words over the doors at one moment of a trial of the run."""
    playhead = frame.trials[0]
    scene: DoorsScene = playhead.scenes[1]
    game = f"Game {playhead.trial.number:,}" if frame.passing else "This game"
    if scene.over:
        return f"{game}: {_outcome(scene)}"
    if frame.passing:
        return game
    if set(scene.opened) & set(scene.cars):
        return "The host shows a car"
    if len(scene.opened) == settings_of(frame.run.game, MontyHallSettings).opened:
        return "Stay or switch?"
    return "Behind the doors" if scene.pick is None else "The host's turn"


def _outcome(scene: DoorsScene) -> str:
    stay = scene.pick in scene.cars
    switch = scene.switch in scene.cars
    if scene.switch is None:
        return f"no offer, and the pick hides a {'car' if stay else 'goat'}"
    if stay == switch:
        return "both won" if stay else "both lost"
    return "staying won" if stay else "switching won"
