"""Drawing Monty Hall's stage, with 3 to 100 doors."""

import math
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import settings_of
from gamesim_gui.games.monty_hall.hand import HandScore
from gamesim_gui.games.monty_hall.narration import DoorsScene
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.text import words
from gamesim_gui.ui.games.monty_hall.cast import Pose, paint_host, paint_prize
from gamesim_gui.ui.kit.drawing import Pencil, around, eased, faded, mix, pen, shaded
from gamesim_gui.ui.kit.theme import NIGHT, Paint, readable_on
from gamesim_gui.ui.panels.game.view import Frame, GamePainter

_WING = 62
"""Beside more than three doors, the host has a strip of this width to stand in."""
_SMALL = 44
"""A door of this width or less is drawn without its details."""
_ROOMY = 60
"""A door that is wider than this has room for a whole tag under it."""
_TALLEST = 3.3
"""The most height that a door has, in doors' widths."""
_BETWEEN_ROWS = 0.42
"""The room for a door's frame and its tag, in doors' widths."""
_WALK = 0.55
"""The host walks to the door for this fraction of his turn, and the door opens during the rest."""


class DoorsFrame(NamedTuple):
    """What the doors show at one moment, and the words around them."""

    before: DoorsScene
    after: DoorsScene
    part: float
    sign: str
    host: str
    masked: bool
    score: HandScore
    see_through: bool
    pointed: int | None
    by_hand: bool
    odds: Floats | None


class DoorsPainter(GamePainter):
    def __init__(self, frame: Frame, size: QSizeF, doors: DoorsFrame) -> None:
        super().__init__(frame, size)
        self._doors = doors
        self.count = settings_of(frame.run.game, MontyHallSettings).doors
        self._floor = self.whole.height() - 102
        room = QRectF(34, 62, self.whole.width() - 68, self._floor - 64)
        self._host_walks = self.count == 3
        self._across = 3
        if self._host_walks:
            # Each door has a gap on its right, in which the host can stand without hiding a prize.
            self._width = min(room.width() / 3.7, room.height() / 2.05)
            room.translate(-self._width * 0.08, 0)
        else:
            room.adjust(0, 0, -_WING, 0)
            self._across = max(range(1, self.count + 1), key=partial(self._door_width, room))
            self._width = self._door_width(room, self._across)
        rows = math.ceil(self.count / self._across)
        self._pitch = QSizeF(
            min(room.width() / self._across, self._width * 1.5),
            min(room.height() / rows, self._width * (_TALLEST + _BETWEEN_ROWS)),
        )
        width, height = self._pitch.width() * self._across, self._pitch.height() * rows
        self._origin = QPointF(room.center().x() - width / 2, room.bottom() - height)

    def _door_width(self, room: QRectF, across: int) -> float:
        return min(room.width() / across * 0.84, room.height() / math.ceil(self.count / across) / 2.05)

    @property
    def across(self) -> int:
        """The number of doors in a row."""
        return self._across

    def door(self, door: int) -> QRectF:
        row, column = divmod(door, self._across)
        x = self._origin.x() + (column + 0.5) * self._pitch.width()
        y = self._origin.y() + row * self._pitch.height()
        height = self._pitch.height() - self._width * _BETWEEN_ROWS
        return QRectF(x - self._width / 2, y + self._width * 0.1, self._width, height)

    @property
    def _ground(self) -> float:
        """The y at which the lowest doors stand."""
        return self.door(self.count - 1).bottom()

    def door_at(self, point: QPointF) -> int | None:
        return next((door for door in range(self.count) if self.door(door).contains(point)), None)

    def paint_backdrop(self, pencil: Pencil) -> None:
        width = self.whole.width()
        pencil.box(self.whole, shaded(self.whole, self.tones.raised, self.tones.deep), 8)
        if self.tones is not NIGHT:
            return  # curtains would only cost ink
        boards = QRectF(0, self._ground, width, self.whole.height() - self._ground)
        pencil.box(boards, shaded(boards, Paint.BOARDS, faded(Paint.BOARDS, 0)))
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
        paint_host(pencil, self.host_pose)
        for door in range(self.count):
            self._paint_odds(pencil, door)
            self._paint_tag(pencil, door)
        self._paint_score(pencil)

    @property
    def _is_hosts_turn(self) -> bool:
        return len(self._doors.after.opened) > len(self._doors.before.opened)

    @property
    def _swung(self) -> float:
        """How far a moving door has swung, from 0 to 1. On the host's turn it waits until he reaches it."""
        wait = _WALK if self._is_hosts_turn else 0
        return eased((self._doors.part - wait) / (1 - wait))

    def _host_x(self, scene: DoorsScene) -> float:
        """Return where the host stands: beside the one of three doors that he opened, or else at the side."""
        gap = self._pitch.width() - self._width
        if self._host_walks:
            return self.door(scene.opened[0] if scene.opened else 2).right() + gap / 2
        return self.door(self._across - 1).right() + gap / 2 + _WING * 0.6

    @property
    def host_pose(self) -> Pose:
        doors = self._doors
        start = self._host_x(doors.before)
        end = self._host_x(doors.after)
        walked = eased(doors.part / _WALK)
        height = self._width * 1.45 if self._host_walks else 170
        was_showing, is_showing = (
            bool(each.opened) and not each.over for each in (doors.before, doors.after)
        )
        raised = eased(3 * doors.part - 1) if is_showing else eased(doors.part)
        return Pose(
            QPointF(mix(start, end, walked), self._ground + height * 0.1),
            height,
            stride=math.sin(walked * math.pi * round(3 * abs(end - start) / self._pitch.width())),
            reach=mix(was_showing, is_showing, raised),
            refuses=doors.after.going_on is False,
            masked=doors.masked,
        )

    def button(self, side: int) -> QRectF:
        """Return the place of the Stay button (side 0) or the Switch button (side 1)."""
        width = min(230, self.whole.width() / 2 - 24)
        return QRectF(self.whole.center().x() + (6 if side else -6 - width), self._floor + 2, width, 44)

    def _paint_score(self, pencil: Pencil) -> None:
        """Write what staying and switching have won by hand, and how many games had no offer."""
        score = self._doors.score
        if not score.games or self.frame.passing or self.frame.score:
            return
        tiles = [
            (title, record.brief if record.games else "not yet", colour)
            for title, record, colour in (
                ("You stayed", score.stayed, Paint.STAY),
                ("You switched", score.switched, Paint.SWITCH),
            )
        ]
        if score.no_offer:
            tiles.append(("No offer", words.counted(score.no_offer, "game"), self.tones.soft))
        width = min(236, (self.whole.width() - 36) / len(tiles))
        for at, (title, count, colour) in enumerate(tiles):
            x = self.whole.center().x() + (at - (len(tiles) - 1) / 2) * width
            ink = colour if self.tones is NIGHT else self.tones.soft
            pencil.fitted(around(x, self._floor + 60, width - 12, 18), title, 15, ink, bold=True)
            pencil.fitted(around(x, self._floor + 83, width - 12, 26), count, 22, self.tones.ink, bold=True)

    def _paint_door(self, pencil: Pencil, door: int) -> None:
        doors = self._doors
        box = self.door(door)
        width = self._width
        scene = doors.after
        was_open, is_open = (each.over or door in each.opened for each in (doors.before, scene))
        swing = mix(was_open, is_open, self._swung)
        colour = self._tag(door)[1]
        rim = max(1.5, width * (0.07 if colour else 0.035))
        frame = Paint.WHITE if door == doors.pointed else colour or self.tones.soft
        pencil.box(box.adjusted(-rim, -rim, rim, rim * (width < _ROOMY)), frame, rim)
        placing = scene.pick is None and not (doors.by_hand or self.frame.hidden)
        car = door in scene.cars
        # Behind many small doors, goats would hide the car and be slow to draw.
        worth_seeing = bool(scene.cars) if width > _SMALL else car
        peeking = (doors.see_through or placing) and worth_seeing
        if swing or peeking:
            pencil.box(box, Paint.SKY if car and swing else Paint.DOORWAY)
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
            pencil.box(box.adjusted(-rim, -rim, rim, rim * (width < _ROOMY)), veil, rim)

    def _paint_odds(self, pencil: Pencil, door: int) -> None:
        odds = self._doors.odds
        scene = self._doors.after
        box = self.door(door)
        width = self._width
        if odds is not None and not scene.over and door not in scene.opened:
            crowded = self.count - len(scene.opened) > 12
            if width > _ROOMY:
                span = width * 0.6
            elif crowded:
                span = self._pitch.width()
            else:
                span = max(width, 34)
            plate = around(
                box.center().x(),
                box.bottom() - max(10, box.height() * 0.11),  # under any prize that is seen through the door
                span,
                max(12, width * 0.2),
            )
            pencil.box(plate, self.tones.deep, 4)
            pencil.fitted(
                plate, words.fixed_percent(odds[door]), max(11, width * 0.14), self.tones.odds, bold=True
            )

    def _paint_tag(self, pencil: Pencil, door: int) -> None:
        tag, colour = self._tag(door)
        box = self.door(door)
        width = self._width
        if tag and (colour or width > _ROOMY):
            plate = around(
                box.center().x(),
                box.bottom() + (width * 0.18 if width > _SMALL else 3),
                max(width * (0.85 if self._host_walks else 1.05), 38),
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
        roomy = self._width > _ROOMY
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
        colour = tag_colour if tag_colour and width <= _SMALL else Paint.DOOR

        def corner(across: float, down: float) -> tuple[float, float]:
            return box.left() + width * reach * across, mix(
                box.top() - bulge * across, box.bottom() + bulge * across, down
            )

        def panel(left: float, top: float, right: float, bottom: float) -> list[tuple[float, float]]:
            return [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)]

        pencil.shape(panel(0, 0, 1, 1), faded(Paint.DOOR_DARK if swing > 0.6 else colour, opacity))
        if swing > 0.6:
            return
        if opacity == 1 and width > _SMALL:
            for top, bottom in ((0.08, 0.42), (0.58, 0.92)):
                pencil.shape(
                    panel(0.15, top, 0.85, bottom), Paint.DOOR_DARK, pen(self.tones.glass, width * 0.015)
                )
        pencil.disc(*corner(0.9, 0.5), width * 0.04, Paint.GOLD)
        pencil.text(
            around(*corner(0.5, 0.25), 0, 0),
            str(door + 1),
            width * (0.36 if width > _SMALL else 0.46) * reach,
            readable_on(colour),
            bold=True,
        )
