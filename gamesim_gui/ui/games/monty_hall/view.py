"""The Monty Hall view. Choosing a door starts a game of the user's own."""

import secrets
from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, QVariantAnimation, Slot
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QResizeEvent

from gamesim_gui.engine.presets import presets
from gamesim_gui.games.monty_hall.hand import Hand, Score, read_scores
from gamesim_gui.games.monty_hall.mystery import GUESS, SECRET, SEEN, Sighting, hosts, secret_host
from gamesim_gui.games.monty_hall.narration import DoorsScene
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.game import Game
from gamesim_gui.ui.games.monty_hall.painter import DoorsFrame, DoorsPainter
from gamesim_gui.ui.kit.speech import announce
from gamesim_gui.ui.kit.widgets import button
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.game.frame import Frame, GamePainter
from gamesim_gui.ui.panels.game.view import GameView

_SWING_MS = 450


class View(GameView):
    description = (
        "Monty Hall's doors. Press a door's number, or the arrow keys and Enter, to play it yourself"
    )

    @property
    def hint(self) -> str:
        return f"Click a door to play it yourself{'' if self._mystery else ', or press Step'}."

    def __init__(self, model: TabModel) -> None:
        super().__init__(model)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hand: Hand | None = None
        self._scores: dict[str, Score] = {}
        """The present class's, by the description of the host that they were played against."""
        model.classes.room.changed.connect(self._follow_class)
        self._follow_class()
        self._before = DoorsScene()
        self._mystery: tuple[str, Game] | None = None
        """The token that drew him, and his game."""
        self._pointed: int | None = None
        self._swing = QVariantAnimation(self)
        self._swing.setStartValue(0.0)
        self._swing.setEndValue(1.0)
        self._swing.setDuration(_SWING_MS)
        self._swing.valueChanged.connect(self.update)
        self.add_option("see_through", "Host's-eye view (see-through doors)").toggled.connect(
            self._deal_in_sight
        )
        self.stay = button("Stay", self._stay, "Keep your door", "stay")
        self.switch = button("Switch", self._switch, "Take another door", "switch")
        for each in (self.stay, self.switch):
            each.setParent(self)
        for changed in (model.display.page.changed, model.display.choices.changed, model.session.replaced):
            changed.connect(self._follow_mystery)
        self._follow_mystery()
        self.options["clear"] = QAction("Clear my score", self)
        self.options["clear"].triggered.connect(lambda: self._set_score(Score()))

    @property
    def _dealer(self) -> Game:
        return self._mystery[1] if self._mystery else self.frame.run.game

    @Slot()
    def _follow_mystery(self) -> None:
        """He has the stage while his page is on show."""
        choices, game = self.model.display.choices.value, self.model.session.game
        on_stage = self.model.page.name == "trickster" and (game.settings.doors, game.settings.cars) == (3, 1)
        token = choices.get(SECRET, "") if on_stage else ""
        if token != (self._mystery[0] if self._mystery else ""):
            self._mystery = (token, type(game)(hosts()[secret_host(choices)])) if token else None
            self.model.stage_taken = bool(token)
            self.model.playback.finish_open()
            self.model.playback.clear()
            self.give_way()
            self.said.emit(self.hint)
        self.update()

    @property
    def score(self) -> Score:
        if self._mystery:
            return Score()  # what was expected would give him away
        return self._scores.get(self.frame.run.game.settings.describe()) or Score()

    def painter(self, frame: Frame) -> Callable[[QSizeF], GamePainter]:
        scenes = frame.trials[0].scenes if frame.trials else (DoorsScene(), DoorsScene(), 1)
        sign, odds = _sign(scenes[1]) if frame.trials else "Pick a door", frame.live_odds
        if self.hand:
            odds = self.hand.odds if frame.odds_wanted and not self._mystery else None
            swinging = self._swing.state() == QVariantAnimation.State.Running
            scenes, sign = (
                (self._before, self.hand.scene, self._swing.currentValue() if swinging else 1),
                self.hand.sign,
            )
        see_through, host = (
            self.options["see_through"].isChecked(),
            _host(frame.run.game.name, frame.run.game.settings),
        )
        if self._mystery:
            choices = self.model.display.choices.value
            see_through, host = False, secret_host(choices) if choices.get(GUESS) else "Mystery host"
        before, after, part = scenes
        if len((room := self.model.classes.room).classes) > 1:
            host = f"{host}, with {room.present}"
        doors = DoorsFrame(
            before,
            after,
            part,
            sign,
            host,
            self.score,
            see_through,
            self._pointed,
            self.hand is not None,
            odds,
        )
        return partial(DoorsPainter, frame, doors=doors)

    def _show_buttons(self) -> None:
        hand, painter = self.hand, self.locate(QPointF())[0]
        choosing = bool(hand and hand.scene.pick is not None and not hand.scene.over)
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
        if self.hand and self.hand.game is not (self._mystery[1] if self._mystery else frame.run.game):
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
        """The host's-eye view has a car to show before any pick."""
        if self.options["see_through"].isChecked() and not (self.hand or self.frame.trials):
            self.hand = Hand.deal(self._dealer)

    def choose(self, door: int) -> None:
        """Pick; then stay or switch; then any door clears the stage for the next game."""
        hand = self.hand or Hand.deal(self._dealer)
        after = hand.choose(door)
        self._before, self.hand = hand.scene, after
        if after.scene.over and not hand.scene.over:
            self._record(after)
        if self.model.look.animate and after is not hand:
            self._swing.stop()
            self._swing.start()
        self.said.emit(after.narration)
        self._show_buttons()
        self.update()

    def _record(self, hand: Hand) -> None:
        if self._mystery:
            pick, opened, car = hand.scene.pick or 0, [*hand.scene.opened, -1][0], hand.scene.cars[0]
            so_far = self.model.display.choices.value.get(SEEN, "")
            self.model.choose(SEEN, f"{so_far} {Sighting(pick + 1, opened + 1, car + 1)}".strip())
        else:
            self._set_score(self.score.plus(hand))

    def _set_score(self, score: Score) -> None:
        """Keep a score for the present class. Undo brings back one that was cleared."""
        host = self.frame.run.game.settings.describe()
        scores = {other: kept for other, kept in self.model.classes.played.scores.items() if other != host}
        is_cleared = score == Score()
        self.model.classes.set_scores(
            scores if is_cleared else scores | {host: score.model_dump()}, is_cleared
        )

    @Slot()
    def _follow_class(self) -> None:
        self._scores = read_scores(self.model.classes.played.scores)
        self.update()

    def _describe(self, door: int) -> str:
        scene = self.hand.scene if self.hand else DoorsScene()
        behind = "a car" if door in scene.cars else "a goat"
        state = f"open, with {behind}" if scene.over or door in scene.opened else "shut"
        return f"Door {door + 1}, {state}{', your pick' * (door == scene.pick)}"

    def _point_at(self, door: int | None) -> None:
        if door != self._pointed:
            self._pointed = door
            self.setCursor(Qt.CursorShape.ArrowCursor if door is None else Qt.CursorShape.PointingHandCursor)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        painter, point = self.locate(event.position())
        self._point_at(painter.door_at(point))
        self.setToolTip(
            self.score.summary() if point.y() > painter.button(0).bottom() and not self.frame.hidden else ""
        )

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        painter, point = self.locate(event.position())
        if event.button() == Qt.MouseButton.LeftButton and (door := painter.door_at(point)) is not None:
            self.choose(door)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        doors, across = self.frame.run.game.settings.doors, self.locate(QPointF())[0].across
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
def _host(game: str, settings: MontyHallSettings) -> str:
    named = (
        preset.title for preset in presets(game).values() if type(settings).read(preset.values) == settings
    )
    return next(named, "Custom host")


def _sign(scene: DoorsScene) -> str:
    if not scene.over:
        return (
            "Stay or switch?"
            if scene.opened
            else "Behind the doors"
            if scene.pick is None
            else "The host's turn"
        )
    stay, switch = scene.pick in scene.cars, scene.switch in scene.cars
    if scene.switch is None:
        return f"This game: no offer, and the pick hides a {'car' if stay else 'goat'}"
    return {
        (True, False): "This game: staying won",
        (False, True): "This game: switching won",
        (True, True): "This game: both won",
    }.get((stay, switch), "This game: both lost")
