"""The jai-alai players: how one is drawn, how he walks, and how two of them play a point.

A player is laid out 100 units tall, with his feet at the origin, and is seen from behind.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from gamesim_gui.ui.kit.drawing import Pencil, around, mix, pen
from gamesim_gui.ui.kit.theme import NIGHT, Paint, readable_on

Point = tuple[float, float]

# The angles of a player's arm, in radians below the horizontal.
ARM_DOWN = 1.65
ARM_READY = 0.3
_ARM_BACK = 1.25
_ARM_UP = -1.3
_ARM_CATCHING = -0.6

# The moments of a rally, as fractions of its time. The winner's throw is the last.
_SERVE = 0.16
_CATCH = 0.48
_RETURN = 0.64
_BOUNCE = 0.93
_SWING = 0.06
_WIND_UP = 0.16

_STRIDE = 26


class Stance(NamedTuple):
    """Where a player stands, how tall and how solid he is drawn, and how he holds himself."""

    x: float
    feet: float
    height: float
    opacity: float = 1
    arm: float = ARM_DOWN
    facing: float = 1
    """The side that his cesta is on: 1 for the right, and -1 for the left."""
    stride: float = 0
    """Which foot he has lifted, and how far, from -1 to 1."""

    def along_arm(self, reach: float, curl: float = 0) -> Point:
        """Return a point at some reach from his shoulder, in his own units."""
        angle = self.arm - curl
        return self.facing * (16 + reach * math.cos(angle)), -68 + reach * math.sin(angle)

    @property
    def pocket(self) -> Point:
        """The point of the picture at which his cesta holds the ball."""
        x, y = self.along_arm(48, 0.22)
        return self.x + x * self.height / 100, self.feet + y * self.height / 100


def walking(route: Sequence[Stance], part: float) -> Stance:
    """Return a player who has walked this part of the way through some places."""
    passed = [0, *accumulate(math.dist(here[:2], there[:2]) for here, there in pairwise(route))]
    if not (0 < part < 1 and passed[-1]):
        return route[-1] if part else route[0]
    walked = part * passed[-1]
    stance = Stance(*(float(np.interp(walked, passed, values)) for values in zip(*route, strict=True)))
    steps = max(1, round(passed[-1] / _STRIDE / 2))
    return stance._replace(
        facing=math.copysign(1, stance.facing), stride=math.sin(2 * math.pi * steps * part)
    )


class Exchange(NamedTuple):
    """The throws of one point. If the loser serves, the winner catches and returns. The loser then misses."""

    winner: Stance
    loser: Stance
    wall: Point
    winner_serves: bool

    def moment(self, part: float) -> float:
        """Return the moment that a part of the point's time stands for. A winning serve starts halfway."""
        return mix(_RETURN - _WIND_UP, 1, part) if self.winner_serves else part

    def players(self, moment: float) -> tuple[Stance, Stance]:
        """Return the winner and the loser at a moment."""
        winning = _throw(_RETURN)
        # He expects a high ball, and swings down at it too late.
        losing = [(_RETURN, ARM_READY), (_RETURN + 0.15, _ARM_UP), (_BOUNCE, _ARM_UP), (1, ARM_READY)]
        if not self.winner_serves:
            winning[:1] = [(_CATCH - 0.12, ARM_READY), (_CATCH, _ARM_CATCHING)]
            losing = [*_throw(_SERVE), *losing]
        winner, loser = (
            stance._replace(arm=float(np.interp(moment, [at for at, _ in arms], [arm for _, arm in arms])))
            for stance, arms in ((self.winner, winning), (self.loser, losing))
        )
        return winner, loser

    def is_missed(self, moment: float) -> bool:
        return moment >= _BOUNCE

    def ball(self, moment: float) -> tuple[float, float, float]:
        """Return the ball's x and y at a moment, and how near the wall it is, from 0 to 1."""
        winner, loser = self.players(moment)
        floor = (loser.x + loser.facing * loser.height * 0.55, loser.feet - loser.height * 0.15)
        if moment >= _BOUNCE:
            part = (moment - _BOUNCE) / (1 - _BOUNCE)
            return floor[0], mix(floor[1], loser.feet, part) - 60 * part * (1 - part), 0
        if moment > _RETURN:
            return self._flight(
                self.players(_RETURN)[0].pocket, floor, (moment - _RETURN) / (_BOUNCE - _RETURN)
            )
        if moment >= _CATCH or self.winner_serves:
            return *winner.pocket, 0
        if moment > _SERVE:
            start, end = self.players(_SERVE)[1].pocket, self.players(_CATCH)[0].pocket
            return self._flight(start, end, (moment - _SERVE) / (_CATCH - _SERVE))
        return *loser.pocket, 0

    def _flight(self, start: Point, end: Point, part: float) -> tuple[float, float, float]:
        far = 1 - abs(2 * part - 1)
        x, y = start if part < 0.5 else end
        return mix(x, self.wall[0], far), mix(y, self.wall[1], far) - 70 * far * (1 - far), far


def _throw(release: float) -> list[tuple[float, float]]:
    """Return the angles of an arm at some moments, as it winds up, lets the ball go, and comes back."""
    return [
        (release - _WIND_UP, ARM_READY),
        (release - _SWING, _ARM_BACK),
        (release, _ARM_UP),
        (release + 0.2, ARM_READY),
    ]


def paint_player(pencil: Pencil, team: int, stance: Stance) -> None:
    painter = pencil.painter
    shirt = Paint.SHIRTS[team - 1]
    painter.save()
    painter.setOpacity(stance.opacity)
    painter.translate(stance.x, stance.feet)
    painter.scale(stance.height / 100, stance.height / 100)
    pencil.use(Paint.SHADOW).drawEllipse(around(0, 0, 44, 8))
    ankles = [(side * 11, -7 - 11 * max(0, side * stance.stride)) for side in (-1, 1)]
    for colour, width in ((Paint.BLACK, 14), (Paint.WHITE, 12)):
        pencil.line([ankles[0], (-8, -38), (8, -38), ankles[1]], pen(colour, width))
    for x, y in ankles:
        pencil.box(around(x, y + 5, 14, 6), Paint.BLACK, 3)
    hand = stance.along_arm(23)
    for arm in ([(-stance.facing * 16, -68), (-stance.facing * 23, -46)], [stance.along_arm(0), hand]):
        for colour, width in ((Paint.HORN, 8), (Paint.SKIN, 6)):
            pencil.line(arm, pen(colour, width))
    cesta = QPainterPath()
    cesta.moveTo(*hand)
    cesta.quadTo(*stance.along_arm(54, -0.12), *stance.along_arm(58, 0.45))
    for colour, width in ((Paint.HORN, 9), (Paint.WICKER, 7)):
        pencil.use(None, pen(colour, width)).drawPath(cesta)
    body = QRectF(-18, -76, 36, 40)
    pencil.box(body, shirt, 8, pen(NIGHT.soft, 1.2))
    pencil.text(body, str(team), 27 if team < 10 else 22, readable_on(shirt), bold=True)
    pencil.disc(0, -87, 11, Paint.SKIN)
    pencil.use(Paint.WHITE).drawChord(around(0, -88, 24, 24), 0, 180 * 16)
    painter.restore()
