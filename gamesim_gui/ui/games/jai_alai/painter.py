"""Drawing jai-alai: the scoreboard, the court, the queue and the podium."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF

from gamesim_gui.engine.model import settings_of
from gamesim_gui.games.jai_alai.narration import CourtScene, opening_scene
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.text import words
from gamesim_gui.ui.games.jai_alai.players import ARM_READY, Exchange, Stance, paint_player, walking
from gamesim_gui.ui.kit.drawing import LEFT, Pencil, around, eased, faded, mix, pen, shaded, text_width
from gamesim_gui.ui.kit.theme import NIGHT, Paint, font, readable_on
from gamesim_gui.ui.panels.game.view import Frame, GamePainter

RALLY = 0.62
"""The ball is in play for this part of a step. In the rest, the teams change places."""
_TRAIL = 8
_PODIUM = (("Win", 0, 36, Paint.GOLD), ("Place", -1, 27, Paint.SILVER), ("Show", 1, 20, Paint.BRONZE))


class Action(NamedTuple):
    """One moment on the court."""

    scene: CourtScene
    players: dict[int, Stance]
    ball: Sequence[tuple[float, float, float]] = ()
    """The ball's place now, and then at each point of its trail."""
    misser: int = 0
    """The team that has just missed the ball, if any."""
    are_standing: bool = True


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
            pencil.line([(x, y), (court.width() - x, y)], pen(Paint.FLOOR_DARK, 1.5))
        pencil.box(QRectF(8, apron.top() + 8, self._podium_x - 98, apron.height() - 16), self.tones.raised, 6)
        pencil.text(
            QRectF(18, apron.top() + 12, 0, 16), "Queue: next on at the left", 12, self.tones.soft, LEFT
        )
        for name, side, height, colour in _PODIUM:
            block = QRectF(self._podium_x + side * 54 - 26, apron.bottom() - 8 - height, 52, height)
            pencil.box(block, colour, 3)
            pencil.text(block, name, 12, Paint.BLACK, bold=True)

    def _spots(self, scene: CourtScene) -> dict[int, Stance]:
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
            team: Stance(
                14 + (place + 0.5) * step,
                apron.bottom() - 16,
                min(72, step * 1.9),
                1 if team in waiting else 0.4,
            )
            for place, team in enumerate(waiting + others)
        }
        feet = court.bottom() - (32 if self._settings.names else 16)
        tall = min(160, court.height() * 0.44)
        for team, side in zip(scene.on_court, (-1, 1), strict=False):
            x = court.center().x() + side * min(court.width() * 0.29, 190)
            spots[team] = Stance(x, feet, tall, arm=ARM_READY, facing=-side)
        for team, (_, side, height, _) in zip(scene.podium, _PODIUM, strict=False):
            spots[team] = Stance(self._podium_x + side * 54, apron.bottom() - 8 - height, 68)
        return spots

    def _route(self, start: Stance, end: Stance) -> list[Stance]:
        """Return the places that a player walks through, which keep him clear of the others."""
        court = self._court
        if math.dist(start[:2], end[:2]) < 60:
            return [start, end]
        # Those who leave pass in front of the court and behind the queue.
        lane = Stance(start.x, court.bottom() + 24, 84)
        if end.feet > court.bottom():
            leaving = [lane] if start.feet > court.bottom() else []
            return [start, *leaving, lane._replace(x=end.x), end]
        if end.facing > 0:
            return [start, lane, end]
        # The way to the far side is behind the player on the near one.
        behind = Stance(court.width() * 0.11, end.feet - court.height() * 0.24, end.height * 0.66)
        return [start, lane, behind, behind._replace(x=end.x - 60), end]

    def action(self) -> Action:
        """Return what is happening at the frame's moment."""
        opening = opening_scene(self._settings)
        before, after, part = self.frame.trials[0].scenes if self.frame.trials else (opening, opening, 1)
        start, end = self._spots(before), self._spots(after)
        rally = RALLY if after.winner in before.on_court and after.scores != before.scores else 0
        if part >= rally:
            walked = eased((part - rally) / (1 - rally))
            players = {team: walking(self._route(start[team], end[team]), walked) for team in end}
            return Action(after if part >= RALLY else before, players, are_standing=part == 1)
        (loser,) = set(before.on_court) - {after.winner}
        # Whoever has stayed on serves, so the serve says nothing of who will win.
        server = before.winner if before.winner in before.on_court else before.on_court[0]
        wall = (self._court.center().x(), self._court.top() + self._court.height() * 0.27)
        exchange = Exchange(start[after.winner], start[loser], wall, server == after.winner)
        moment = exchange.moment(part / rally)
        start[after.winner], start[loser] = exchange.players(moment)
        ball = [exchange.ball(moment - age * 0.007) for age in range(_TRAIL)]
        return Action(before, start, ball, loser if exchange.is_missed(moment) else 0)

    def paint_action(self, pencil: Pencil) -> None:
        scene, players, ball, misser, are_standing = self.action()
        self._paint_scoreboard(pencil, scene)
        self._paint_banner(pencil, scene)
        for team in sorted(players, key=lambda team: players[team].feet):
            paint_player(pencil, team, players[team])
        self._paint_names(pencil, scene, players if are_standing else {})
        for age, (x, y, far) in reversed(list(enumerate(ball))):
            radius = mix(11, 7, far) * (1 - age / _TRAIL)
            pencil.disc(
                x, y, radius, faded(Paint.WHITE, 0.45 if age else 1), None if age else pen(Paint.BLACK, 1.5)
            )
        if ball and ball[0][2] > 0.85:  # it is at the wall
            pencil.disc(*ball[0][:2], 20, None, pen(Paint.GOLD, 3))
        if misser:
            plate = around(players[misser].x, players[misser].feet - players[misser].height - 20, 62, 26)
            pencil.box(plate, Paint.WHITE, 13, pen(Paint.BLACK))
            pencil.text(plate, "Miss", 17, Paint.FOUL, bold=True)

    def _paint_names(self, pencil: Pencil, scene: CourtScene, standing: dict[int, Stance]) -> None:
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
        for team in scene.on_court:
            pencil.box(QRectF(left + (team - 1) * step + 1, 5, step - 2, 95), self.tones.raised, 6)
        for index, score in enumerate(scene.scores):
            x = left + (index + 0.5) * step
            shirt = Paint.SHIRTS[index]
            scored = index + 1 == scene.winner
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
