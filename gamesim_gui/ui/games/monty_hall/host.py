"""Drawing the host. He is laid out 100 units tall, with his feet at the origin."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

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
