"""This module draws Monty Hall's stage, with 3 to 100 doors."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import settings_of
from gamesim_gui.games.monty_hall.narration import DoorsScene
from gamesim_gui.games.monty_hall.score import Score
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.text import words
from gamesim_gui.ui.games.monty_hall.prizes import paint_prize
from gamesim_gui.ui.kit.drawing import LEFT, Pencil, around, eased, faded, mix, pen, shaded
from gamesim_gui.ui.kit.theme import NIGHT, Paint, readable_on
from gamesim_gui.ui.panels.game.frame import Frame, GamePainter


class DoorsFrame(NamedTuple):
    """A doors frame holds what the doors show at one moment, and the words around them."""

    before: DoorsScene
    after: DoorsScene
    part: float
    sign: str
    host: str
    score: Score
    see_through: bool
    pointed: int | None
    by_hand: bool
    odds: Floats | None


class DoorsPainter(GamePainter):
    def __init__(self, frame: Frame, size: QSizeF, doors: DoorsFrame) -> None:
        super().__init__(frame, size)
        self._doors = doors
        self.count = settings_of(frame.run.game, MontyHallSettings).doors
        self._floor = self.whole.height() - 108
        room = QRectF(34, 66, self.whole.width() - 68, self._floor - 70)

        def door_width(across: int) -> float:
            return min(room.width() / across * 0.84, room.height() / math.ceil(self.count / across) / 2.05)

        self._across = max(range(1, self.count + 1), key=door_width)
        self._width = door_width(self._across)
        self._pitch = QSizeF(min(room.width() / self._across, self._width * 1.5), self._width * 2.05)
        rows = math.ceil(self.count / self._across)
        self._origin = (
            room.center() - QPointF(self._pitch.width() * self._across, self._pitch.height() * rows) * 0.5
        )

    @property
    def across(self) -> int:
        """Each row has this many doors."""
        return self._across

    def door(self, door: int) -> QRectF:
        row, column = divmod(door, self._across)
        x = self._origin.x() + (column + 0.5) * self._pitch.width()
        y = self._origin.y() + row * self._pitch.height()
        return QRectF(x - self._width / 2, y + self._width * 0.16, self._width, self._width * 1.5)

    def door_at(self, point: QPointF) -> int | None:
        return next((door for door in range(self.count) if self.door(door).contains(point)), None)

    def paint_backdrop(self, pencil: Pencil) -> None:
        width = self.whole.width()
        pencil.box(self.whole, shaded(self.whole, self.tones.raised, self.tones.deep), 8)
        if self.tones is not NIGHT:
            return  # curtains would only cost ink
        if self._across == self.count:
            boards = QRectF(0, self.door(0).bottom(), width, self._floor - self.door(0).bottom())
            pencil.box(boards, shaded(boards, Paint.BOARDS, self.tones.deep))
        for fold in range(3):
            for x in (fold * 8, width - fold * 8 - 10):
                pencil.box(
                    QRectF(x, 6, 10, self._floor - 6 - fold * 5),
                    Paint.CURTAIN if fold % 2 else Paint.CURTAIN_DARK,
                    5,
                )
        swags = round(width / 60)
        for swag in range(swags):
            pencil.use(Paint.CURTAIN_DARK).drawEllipse(
                around((swag + 0.5) * width / swags, 40, width / swags, 36)
            )
        pencil.box(QRectF(0, 0, width, 46), Paint.CURTAIN, 8)

    def paint_action(self, pencil: Pencil) -> None:
        doors = self._doors
        whole = self.whole
        pencil.fitted(
            QRectF(14, 2, whole.width() - 28, 16),
            doors.host,
            13,
            Paint.GOLD if self.tones is NIGHT else self.tones.soft,
            bold=True,
        )
        pencil.fitted(QRectF(14, 18, whole.width() - 28, 26), doors.sign, 19, self.tones.ink, bold=True)
        for door in range(self.count):
            self._paint_door(pencil, door)
        for door in range(self.count):
            self._paint_odds(pencil, door)
            self._paint_tag(pencil, door)
        self._paint_score(pencil)

    def button(self, side: int) -> QRectF:
        """Return the place of the Stay button (side 0) or the Switch button (side 1)."""
        width = min(230, self.whole.width() / 2 - 24)
        return QRectF(self.whole.center().x() + (6 if side else -6 - width), self._floor + 2, width, 44)

    def _paint_score(self, pencil: Pencil) -> None:
        """Draw a bar of wins for staying and one for switching.

        Each has a mark at what the player's chances would lead one to expect.
        """
        score = self._doors.score
        width = min(self.whole.width() - 28, 620)
        top = self._floor + 54
        if not (score.stayed.games or score.switched.games):
            return
        left = self.whole.center().x() - width / 2
        for title, record, colour in (
            ("You stayed", score.stayed, Paint.STAY),
            ("You switched", score.switched, Paint.SWITCH),
        ):
            track = QRectF(left + 108, top + 2, width - 108 - 196, 18)
            pencil.text(QRectF(left, top, 0, 22), title, 14, self.tones.ink, LEFT, bold=True)
            pencil.box(track, self.tones.glass, 3)
            if record.games:
                pencil.box(
                    QRectF(track.topLeft(), QSizeF(track.width() * record.cars / record.games, 18)), colour, 3
                )
            if record.games and not self.frame.hidden:
                x = track.left() + track.width() * record.expected / record.games
                pencil.line([(x, top), (x, top + 22)], pen(self.tones.ink, 2))
            pencil.fitted(
                QRectF(track.right() + 8, top, 188, 22),
                record.brief(self.frame.hidden),
                14,
                self.tones.ink,
                LEFT,
            )
            top += 25

    def _paint_door(self, pencil: Pencil, door: int) -> None:
        doors = self._doors
        box = self.door(door)
        width = self._width
        scene = doors.after
        part = eased(doors.part)
        was_open, is_open = (each.over or door in each.opened for each in (doors.before, scene))
        swing = mix(was_open, is_open, part)
        colour = self._tag(door)[1]
        rim = max(1.5, width * (0.07 if colour else 0.035))
        frame = Paint.WHITE if door == doors.pointed else colour or self.tones.soft
        pencil.box(box.adjusted(-rim, -rim, rim, rim * (width < 60)), frame, rim)
        placing = scene.pick is None and not (doors.by_hand or self.frame.hidden)
        peeking = (doors.see_through or placing) and bool(scene.cars)
        if swing or peeking:
            car = door in scene.cars
            pencil.box(box, Paint.GOLD if car and swing else Paint.DOORWAY)
            paint_prize(pencil, box, car)
            if swing > 0.5:
                pencil.text(
                    around(box.center().x() + width * 0.06, box.top() + width * 0.26, 0, 0),
                    str(door + 1),
                    max(9, width * 0.24),
                    Paint.HORN,
                    bold=True,
                )
        self._paint_leaf(pencil, door, swing, 0.45 if peeking and not swing else 1)
        if door in scene.opened and door not in scene.cars:
            # The more doors there are, the more the open ones must recede for the shut ones to be seen.
            veil = faded(self.tones.deep, swing * (0.25 if self.count <= 6 else 0.7))
            pencil.box(box.adjusted(-rim, -rim, rim, rim * (width < 60)), veil, rim)

    def _paint_odds(self, pencil: Pencil, door: int) -> None:
        odds = self._doors.odds
        scene = self._doors.after
        box = self.door(door)
        width = self._width
        if odds is not None and not scene.over and door not in scene.opened:
            crowded = self.count - len(scene.opened) > 12
            if width > 60:
                span = width * 0.6
            elif crowded:
                span = self._pitch.width()
            else:
                span = max(width, 34)
            plate = around(
                box.center().x(), box.top() + width * (0.74 if width > 44 else 1), span, max(12, width * 0.2)
            )
            pencil.box(plate, self.tones.deep, 4)
            pencil.fitted(
                plate, words.fixed_percent(odds[door]), max(11, width * 0.14), self.tones.odds, bold=True
            )

    def _paint_tag(self, pencil: Pencil, door: int) -> None:
        tag, colour = self._tag(door)
        box = self.door(door)
        width = self._width
        if tag and (colour or width > 60):
            plate = around(
                box.center().x(),
                box.bottom() + (width * 0.18 if width > 44 else 3),
                max(width * 1.05, 38),
                max(12, width * 0.2),
            )
            pencil.box(plate, colour or self.tones.glass, plate.height() / 2)
            pencil.fitted(
                plate.adjusted(3, 0, -3, 0),
                tag,
                max(10, width * 0.115),
                Paint.BLACK if colour else self.tones.ink,
                bold=True,
            )

    def _tag(self, door: int) -> tuple[str, str]:
        """Return the words under a door and their colour. Either may be empty."""
        scene = self._doors.after
        roomy = self._width > 60
        if door == scene.pick:
            if not roomy:
                return "Pick", Paint.STAY
            return "Your pick" if self._doors.by_hand else "Pick (stay)", Paint.STAY
        if door == scene.switch:
            return "Switch", Paint.SWITCH
        return "Host opened" if door in scene.opened else "", ""

    def _paint_leaf(self, pencil: Pencil, door: int, swing: float, opacity: float) -> None:
        """Draw a door's leaf, which is hinged on the left. Its free edge grows as it swings toward us."""
        box = self.door(door)
        width = self._width
        reach = math.cos(swing * 1.45)
        bulge = math.sin(swing * 1.45) * width * 0.07
        # A small door has no room for a frame to show, so its leaf takes the colour of its tag.
        tag_colour = self._tag(door)[1]
        colour = tag_colour if tag_colour and width <= 44 else Paint.DOOR

        def corner(across: float, down: float) -> tuple[float, float]:
            return box.left() + width * reach * across, mix(
                box.top() - bulge * across, box.bottom() + bulge * across, down
            )

        def panel(left: float, top: float, right: float, bottom: float) -> list[tuple[float, float]]:
            return [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)]

        pencil.shape(panel(0, 0, 1, 1), faded(Paint.DOOR_DARK if swing > 0.6 else colour, opacity))
        if swing > 0.6:
            return
        if opacity == 1 and width > 44:
            for top, bottom in ((0.08, 0.42), (0.58, 0.92)):
                pencil.shape(
                    panel(0.15, top, 0.85, bottom), Paint.DOOR_DARK, pen(self.tones.glass, width * 0.015)
                )
        pencil.disc(*corner(0.9, 0.5), width * 0.04, Paint.GOLD)
        pencil.text(
            around(*corner(0.5, 0.25), 0, 0),
            str(door + 1),
            width * (0.36 if width > 44 else 0.46) * reach,
            readable_on(colour),
            bold=True,
        )
