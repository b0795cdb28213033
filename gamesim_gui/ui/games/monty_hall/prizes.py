"""Drawing the car and the goat, each in a box 100 units wide."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from gamesim_gui.ui.kit.drawing import Pencil, around, pen
from gamesim_gui.ui.kit.theme import Paint


def paint_prize(pencil: Pencil, doorway: QRectF, car: bool) -> None:
    painter = pencil.painter
    painter.save()
    painter.translate(doorway.center().x(), doorway.bottom() - doorway.height() * 0.16)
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
