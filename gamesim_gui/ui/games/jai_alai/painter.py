"""Drawing jai-alai: the scoreboard, the court, the queue and the podium."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainterPath

from gamesim_gui.engine.model import settings_of
from gamesim_gui.games.jai_alai.narration import CourtScene, opening_scene
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.text import words
from gamesim_gui.ui.kit.drawing import LEFT, Pencil, around, eased, faded, mix, pen, shaded, text_width
from gamesim_gui.ui.kit.theme import NIGHT, Paint, font, readable_on
from gamesim_gui.ui.panels.game.view import Frame, GamePainter

_RALLY = 0.45
"""The ball flies for this part of a step. In the rest, the teams change places."""
_REACH = 0.62
"""A player's raised cesta reaches this share of his height in front of him."""
_RISE = 1.2
"""The tip of a player's raised cesta is this many times his height above the floor."""
_PODIUM = (("Win", 0, 36, Paint.GOLD), ("Place", -1, 27, Paint.SILVER), ("Show", 1, 20, Paint.BRONZE))


class Spot(NamedTuple):
    """Where a team's player stands, and how tall and how solid he is drawn."""

    x: float
    feet: float
    height: float
    opacity: float = 1


class CourtPainter(GamePainter):
    def __init__(self, frame: Frame, size: QSizeF) -> None:
        super().__init__(frame, size)
        self._settings = settings_of(frame.run.game, JaiAlaiSettings)
        width, height = self.whole.width(), self.whole.height()
        self._board = QRectF(0, 0, width, 104)
        self._apron = QRectF(0, height - 120, width, 120)
        self._court = QRectF(0, self._board.bottom(), width, self._apron.top() - self._board.bottom())
        self._podium_x = width - 90

    def paint_backdrop(self, pencil: Pencil) -> None:
        court = self._court
        apron = self._apron
        pencil.box(self.whole, self.tones.deep, 8)
        horizon = court.top() + court.height() * 0.62
        inset = court.width() * 0.13
        wall, shade = (Paint.WALL, Paint.WALL_DARK) if self.tones is NIGHT else (Paint.WHITE, "#e3eee9")
        pencil.box(court, shade)
        front = QRectF(inset, court.top(), court.width() - 2 * inset, horizon - court.top())
        pencil.box(front, shaded(front, wall, shade))
        pencil.box(QRectF(front.left(), horizon - 14, front.width(), 14), Paint.FOUL)
        for edge, side in ((front.left(), 0), (front.right(), court.width())):
            pencil.line([(edge, court.top() + 1), (edge, horizon)], pen(Paint.SHADOW, 1.5))
            for part in (0.3, 0.6):
                x, y = mix(edge, side, part), mix(horizon, court.bottom(), part)
                pencil.line([(x, y - 45 - 30 * part), (x, y)], pen(faded(Paint.WHITE, 0.45), 1.5))
        floor = [
            (front.left(), horizon),
            (front.right(), horizon),
            (court.width(), court.bottom()),
            (0, court.bottom()),
        ]
        pencil.shape(
            floor, shaded(QRectF(0, horizon, 1, court.bottom() - horizon), Paint.FLOOR_DARK, Paint.FLOOR)
        )
        for part in (0.3, 0.6):
            x, y = inset * (1 - part), mix(horizon, court.bottom(), part)
            pencil.line([(x, y), (court.width() - x, y)], pen(faded(Paint.WHITE, 0.45), 1.5))
        pencil.box(QRectF(8, apron.top() + 8, self._podium_x - 98, apron.height() - 16), self.tones.raised, 6)
        pencil.text(
            QRectF(18, apron.top() + 12, 0, 16), "Queue: next on at the left", 12, self.tones.soft, LEFT
        )
        for name, side, height, colour in _PODIUM:
            block = QRectF(self._podium_x + side * 54 - 26, apron.bottom() - 8 - height, 52, height)
            pencil.box(block, colour, 3)
            pencil.text(block, name, 12, Paint.BLACK, bold=True)

    def _spots(self, scene: CourtScene) -> dict[int, Spot]:
        """Return where each team stands. Those left out of a playoff wait, faded, behind the queue."""
        court = self._court
        apron = self._apron
        placed = {*scene.on_court, *scene.podium}
        waiting = [team for team in scene.queue if team not in placed]
        others = [
            team for team in range(1, self._settings.teams + 1) if team not in placed and team not in waiting
        ]
        step = min(56, (self._podium_x - 110) / max(self._settings.teams - 2, len(waiting + others)))
        spots = {
            team: Spot(
                14 + (place + 0.5) * step,
                apron.bottom() - 16,
                min(72, step * 1.9),
                1 if team in waiting else 0.4,
            )
            for place, team in enumerate(waiting + others)
        }
        apart = court.width() * 0.23
        feet = court.bottom() - (32 if self._settings.names else 14)
        # The cestas must clear each other, and the banner above them.
        tall = min(210, (apart - 10) / _REACH, (feet - court.top() - 42) / _RISE)
        for team, side in zip(scene.on_court, (-1, 1), strict=False):
            spots[team] = Spot(court.center().x() + side * apart, feet, tall)
        for team, (_, side, height, _) in zip(scene.podium, _PODIUM, strict=False):
            spots[team] = Spot(self._podium_x + side * 54, apron.bottom() - 8 - height, 68)
        return spots

    def paint_action(self, pencil: Pencil) -> None:
        opening = opening_scene(self._settings)
        before, after, part = self.frame.trials[0].scenes if self.frame.trials else (opening, opening, 1)
        rally = _RALLY if after.winner and after.scores != before.scores else 0
        scene = before if part < rally else after
        slide = eased((part - rally) / (1 - rally))
        self._paint_scoreboard(pencil, scene)
        self._paint_banner(pencil, scene)
        start, end = self._spots(before), self._spots(after)
        spots = {
            team: Spot(*(mix(a, b, slide) for a, b in zip(start[team], end[team], strict=True)))
            for team in end
        }
        for team in sorted(spots, key=lambda team: spots[team].feet):
            _paint_player(
                pencil, team, spots[team], facing=1 if spots[team].x < self._court.center().x() else -1
            )
        self._paint_names(pencil, scene, spots if slide in (0, 1) else {})
        if part < rally:
            self._paint_ball(pencil, start[after.winner], part / rally)

    def _paint_names(self, pencil: Pencil, scene: CourtScene, standing: dict[int, Spot]) -> None:
        """Name the teams that stand on the court or, when the game is over, the first three."""
        court = self._court
        if not self._settings.names:
            return
        if len(scene.podium) == len(_PODIUM):
            for place, team in enumerate(scene.podium):
                y = court.top() + court.height() * 0.36 + 42 + place * 28
                self._paint_name(pencil, team, court.center().x(), y, court.width() * 0.7)
        for team in scene.on_court:
            if team in standing:
                self._paint_name(pencil, team, standing[team].x, court.bottom() - 16, court.width() * 0.44)

    def _paint_name(self, pencil: Pencil, team: int, x: float, y: float, room: float) -> None:
        """Write a team's name on a plate of its colour. A long name is made smaller, and then cut short."""
        name = self._settings.names[team - 1] or f"Team {team}"
        name = QFontMetricsF(font(12, True)).elidedText(name, Qt.TextElideMode.ElideRight, room - 20)
        shirt = Paint.SHIRTS[team - 1]
        plate = around(x, y, min(room, text_width(name, 17, True) + 21), 24)
        pencil.box(plate, shirt, 12, pen(self.tones.soft))
        pencil.fitted(plate.adjusted(10, 0, -10, 0), name, 17, readable_on(shirt), bold=True)

    def _paint_ball(self, pencil: Pencil, thrower: Spot, part: float) -> None:
        """Draw the ball on its way from the winner's cesta to the front wall, and back past the loser."""
        court = self._court
        wall = (court.center().x(), court.top() + court.height() * 0.3)
        hand = (mix(thrower.x, wall[0], 0.4), thrower.feet - thrower.height)
        past = (mix(thrower.x, wall[0], 2.8), thrower.feet - 10)
        far = 1 - abs(2 * part - 1)
        near = hand if part < 0.5 else past
        pencil.disc(
            mix(near[0], wall[0], far),
            mix(near[1], wall[1], far),
            mix(7, 3.5, far),
            Paint.WHITE,
            pen(Paint.BLACK, 0.8),
        )

    def _paint_banner(self, pencil: Pencil, scene: CourtScene) -> None:
        court = self._court
        text = f"Game {self.frame.trials[0].trial.number:,}" if self.frame.passing else scene.banner
        doubled = scene.banner.endswith("2") and not self.frame.passing
        banner = around(court.center().x(), court.top() + 24, text_width(text, 16, True) + 28, 28)
        pencil.box(banner, Paint.GOLD if doubled else self.tones.deep, 14)
        pencil.text(banner, text, 16, Paint.BLACK if doubled else self.tones.ink, bold=True)
        if len(scene.podium) == len(_PODIUM):
            trifecta = " – ".join(map(str, scene.podium))
            pencil.text(
                around(court.center().x(), court.top() + court.height() * 0.36, 0, 0),
                trifecta,
                40,
                self.tones.ink,
                bold=True,
            )

    def _paint_scoreboard(self, pencil: Pencil, scene: CourtScene) -> None:
        odds = self.frame.live_odds
        target = self._settings.target
        left = 58
        step = (self._board.width() - left - 8) / self._settings.teams
        for y, title in ((21, "Team"), (54, "Score"), (90, f"of {target}" if odds is None else "To win")):
            pencil.text(QRectF(10, y, 0, 0), title, 12, self.tones.soft, LEFT)
        for index, score in enumerate(scene.scores):
            x = left + (index + 0.5) * step
            shirt = Paint.SHIRTS[index]
            scored = index + 1 == scene.winner
            if index + 1 in scene.on_court:
                pencil.box(QRectF(x - step / 2 + 1, 5, step - 2, 95), self.tones.raised, 6)
            pencil.disc(x, 21, 12, shirt, pen(self.tones.soft))
            pencil.text(around(x, 21, 0, 0), str(index + 1), 14, readable_on(shirt), bold=True)
            pencil.text(
                around(x, 54, 0, 0), str(score), 24, self.tones.gold if scored else self.tones.ink, bold=True
            )
            if scored:
                pencil.text(
                    QRectF(x + 9 * len(str(score)), 42, 0, 0),
                    f"+{scene.gained}",
                    11,
                    self.tones.gold,
                    LEFT,
                    bold=True,
                )
            track = around(x, 90 if odds is None else 76, step - 14, 6)
            pencil.box(track, self.tones.glass, 3)
            pencil.box(
                QRectF(track.topLeft(), QSizeF(track.width() * min(1, score / target), 6)), Paint.GOLD, 3
            )
            if odds is not None:
                pencil.fitted(
                    around(x, 90, step - 4, 14),
                    words.fixed_percent(odds[index]),
                    13,
                    self.tones.odds,
                    bold=True,
                )


def _paint_player(pencil: Pencil, team: int, spot: Spot, facing: int) -> None:
    """Draw a team's player at a spot. He is laid out 100 units tall, with his feet at the origin."""
    painter = pencil.painter
    shirt = Paint.SHIRTS[team - 1]
    painter.save()
    painter.setOpacity(spot.opacity)
    painter.translate(spot.x, spot.feet)
    painter.scale(spot.height / 100, spot.height / 100)
    pencil.use(Paint.SHADOW).drawEllipse(around(0, 0, 44, 8))
    # A player raises his cesta as he comes on court, where he is drawn larger.
    raised = eased((spot.height - 72) / 40)
    for side in (-1, 1):
        for colour, width in ((NIGHT.soft, 13), (Paint.WHITE, 11)):
            pencil.line([(side * 7, -40), (side * (8 + 6 * raised), -4)], pen(colour, width))
    pencil.line([(-facing * 16, -68), (-facing * 22, -46)], pen(Paint.SKIN, 6.5))
    angle = mix(1.25, -0.45, raised)
    hand = (facing * (16 + 24 * math.cos(angle)), -68 + 24 * math.sin(angle))
    pencil.line([(facing * 16, -68), hand], pen(Paint.SKIN, 6.5))
    cesta = QPainterPath()
    cesta.moveTo(*hand)
    reach = mix(0.55, -1, raised)
    cesta.quadTo(
        hand[0] + facing * 24 * abs(reach) ** 2,
        hand[1] + 16 * reach,
        hand[0] + facing * 8 * raised,
        hand[1] + 38 * reach,
    )
    pencil.use(None, pen(Paint.WICKER, 7)).drawPath(cesta)
    body = QRectF(-18, -76, 36, 40)
    pencil.box(body, shirt, 8, pen(faded(NIGHT.soft, 0.9), 1.2))
    pencil.text(body, str(team), 27 if team < 10 else 22, readable_on(shirt), bold=True)
    pencil.disc(0, -87, 11, Paint.SKIN)
    pencil.use(Paint.WHITE).drawChord(around(0, -88, 24, 24), 0, 180 * 16)
    painter.restore()
