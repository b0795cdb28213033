"""Drawing the host, the car and the goat.

The host is 100 units tall, with his feet at the origin. Each prize is in a box 100 units wide.
"""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from gamesim_gui.ui.kit.drawing import Pencil, around, mix, pen
from gamesim_gui.ui.kit.theme import Paint

_JACKET = "#9a5fd0"
_SLEEVE = "#7d45b3"
_TROUSERS = "#8794ad"


class Pose(NamedTuple):
    """Where the host stands, and what he is doing."""

    feet: QPointF
    height: float
    stride: float = 0
    """How far apart his legs are as he walks, from -1 to 1."""
    reach: float = 0
    """How far his arm is raised toward the doors, from 0 to 1."""
    refuses: bool = False
    """True if he has folded his arms, and opens nothing."""
    masked: bool = False


def paint_host(pencil: Pencil, pose: Pose) -> None:
    painter = pencil.painter
    painter.save()
    painter.translate(pose.feet)
    painter.scale(pose.height / 100, pose.height / 100)
    pencil.use(Paint.SHADOW).drawEllipse(around(0, 0, 32, 5))
    for side in (-1, 1):
        foot = side * (4.5 + 7 * pose.stride)
        pencil.line([(side * 4.5, -42), (foot, -5)], pen(_TROUSERS, 8))
        pencil.box(around(foot + side, -2, 11, 4.5), Paint.BLACK, 2)
    pencil.box(QRectF(-11, -77, 22, 39), _JACKET, 5)
    pencil.shape([(-5.5, -77), (5.5, -77), (0, -57)], Paint.WHITE)
    pencil.shape([(-4.5, -76), (4.5, -70.5), (4.5, -76), (-4.5, -70.5)], Paint.CAR)
    _paint_head(pencil, pose)
    if pose.refuses:
        _paint_arm(pencil, [(11, -72), (13, -58), (-7, -62)])
        _paint_arm(pencil, [(-11, -72), (-13, -58), (7, -60)])
    else:
        angle = mix(1.45, -0.8, pose.reach)
        _paint_arm(pencil, [(-11, -72), (-11 - 25 * math.cos(angle), -72 + 25 * math.sin(angle))])
        _paint_arm(pencil, [(11, -72), (14, -57), (8, -63)])
        pencil.line([(8, -63), (6.5, -73)], pen(Paint.BLACK, 2.2))
        pencil.disc(6.3, -75, 2.8, Paint.SILVER, pen(Paint.BLACK, 0.6))
    painter.restore()


def _paint_arm(pencil: Pencil, joints: list[tuple[float, float]]) -> None:
    pencil.line(joints, pen(_SLEEVE, 6))
    pencil.disc(*joints[-1], 3.3, Paint.SKIN)


def _paint_head(pencil: Pencil, pose: Pose) -> None:
    pencil.disc(0, -89.5, 10.5, Paint.SILVER)
    pencil.use(Paint.SKIN).drawEllipse(around(0, -86, 18, 18))
    if pose.masked:
        pencil.box(around(0, -88, 20, 6), Paint.BLACK, 3)
    for side in (-1, 1):
        pencil.disc(side * 3.5, -88, 1.2, Paint.WHITE if pose.masked else Paint.BLACK)
    mouth = pen(Paint.CURTAIN_DARK, 1.1)
    if pose.refuses:
        pencil.line([(-3, -81.5), (3, -81.5)], mouth)
    else:
        pencil.use(None, mouth).drawArc(around(0, -84, 8, 6), 200 * 16, 140 * 16)


def paint_prize(pencil: Pencil, doorway: QRectF, car: bool) -> None:
    """Draw a car or a goat, on the floor of the room behind a doorway."""
    pencil.box(doorway.adjusted(0, doorway.height() * 0.7, 0, 0), Paint.FLOOR)
    painter = pencil.painter
    painter.save()
    painter.translate(doorway.center().x(), doorway.bottom() - doorway.height() * 0.24)
    painter.scale(doorway.width() / 104, doorway.width() / 104)
    pencil.use(Paint.SHADOW).drawEllipse(around(0, 0, 86, 7))
    (_paint_car if car else _paint_goat)(pencil)
    painter.restore()


def _paint_car(pencil: Pencil) -> None:
    body = QPainterPath()
    body.moveTo(-46, -10)
    body.cubicTo(-49, -24, -44, -29, -34, -30)
    body.cubicTo(-26, -52, 10, -54, 21, -31)
    body.cubicTo(38, -29, 49, -25, 47, -10)
    body.closeSubpath()
    pencil.use(Paint.CAR, pen(Paint.CURTAIN_DARK, 1.2)).drawPath(body)
    pencil.shape([(-26, -31), (-19, -41), (-8, -43), (-8, -31)], Paint.SKY)
    pencil.shape([(-4, -31), (-4, -43), (6, -41), (14, -31)], Paint.SKY)
    pencil.disc(42, -21, 3, Paint.GOLD)
    for x in (-27, 27):
        pencil.disc(x, -10, 10, Paint.BLACK)
        pencil.disc(x, -10, 4.5, Paint.SILVER)


def _paint_goat(pencil: Pencil) -> None:
    for x, colour in ((-20, Paint.GOAT_DARK), (6, Paint.GOAT_DARK), (-29, Paint.GOAT), (14, Paint.GOAT)):
        pencil.line([(x, -32), (x, -4)], pen(colour, 6))
        pencil.box(around(x, -2, 7, 5), Paint.HORN, 1)
    pencil.line([(-32, -46), (-40, -56)], pen(Paint.GOAT, 5))
    pencil.box(QRectF(-35, -52, 55, 28), Paint.GOAT, 13)
    pencil.line([(11, -42), (22, -64)], pen(Paint.GOAT, 15))
    horn = QPainterPath()
    horn.moveTo(25, -72)
    horn.cubicTo(22, -88, 10, -90, 5, -81)
    pencil.use(None, pen(Paint.HORN, 4)).drawPath(horn)
    pencil.shape([(33, -56), (41, -55), (35, -41)], Paint.GOAT_DARK)
    pencil.shape([(20, -72), (29, -73), (43, -61), (40, -56), (22, -59)], Paint.GOAT, pen(Paint.GOAT, 4))
    pencil.shape([(20, -70), (5, -68), (18, -63)], Paint.GOAT_DARK, pen(Paint.GOAT_DARK, 2))
    pencil.disc(30, -67, 1.9, Paint.BLACK)
    pencil.disc(42.5, -60, 1.5, Paint.HORN)
