"""Drawing Plinko: slots, pegs, bumpers, bins and disks. A disk only replays its recorded path."""

import math
from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from gamesim_gui.engine.model import settings_of
from gamesim_gui.engine.trial import Playhead
from gamesim_gui.games.plinko.pegs import chance_of_passing, prize_from_here
from gamesim_gui.games.plinko.rules import Fall, slot_positions
from gamesim_gui.games.plinko.settings import PlinkoSettings
from gamesim_gui.report.one_sample import SampleScore
from gamesim_gui.text import words
from gamesim_gui.ui.kit.drawing import Pencil, around, faded, mix, pen, polygon, shaded, text_width
from gamesim_gui.ui.kit.theme import Paint
from gamesim_gui.ui.panels.game.view import Frame, GamePainter

_MOST_TRAILS = 30


class BoardPainter(GamePainter):
    """Draws the Plinko board, with the `options` that are switched on.

    Columns are the rules' half slots. Row 0 divides the slots, and row m holds the pegs of move m.
    """

    def __init__(self, frame: Frame, size: QSizeF, options: frozenset[str], pointed: int | None) -> None:
        super().__init__(frame, size)
        self._options = options - {"passing", "worth"} if frame.hidden else options
        self._pointed = pointed
        self._settings = settings_of(frame.run.game, PlinkoSettings)
        settings = self._settings
        self._right_end = Fall(settings).right_end
        self._slots = slot_positions(settings)
        self._dx: float = min((self.whole.width() - 36) / (self._right_end + 2), 62)
        self._left: float = self.whole.center().x() - self._dx * self._right_end / 2
        self._top: float = 46
        self._floor = self.whole.height() - (62 if settings.bin_prizes else 40)
        self._lip = self._floor - self.whole.height() * 0.17
        self._dy: float = (self._lip - self._top) / (settings.rows + 0.9)
        self._peg = max(0.45, min(self._dx * 0.13, self._dy * 0.15, 5))
        self._disk = max(2.5, min(self._dx * 0.55, self._dy * 0.42, 15))
        self._first_bin = settings.rows % 2 if settings.walls else 0

    def _x(self, column: float) -> float:
        return self._left + column * self._dx

    def _y(self, row: float) -> float:
        return self._top + row * self._dy

    def _bin_x(self, bin_: int) -> float:
        return self._x(self._first_bin + 2 * bin_)

    def slot_at(self, point: QPointF) -> int | None:
        slot = (
            round(((point.x() - self._left) / self._dx - self._slots[0]) / 2) if self._settings.walls else 0
        )
        return slot if 0 <= slot < len(self._slots) and point.y() < self._lip else None

    def prize_at(self, point: QPointF) -> int | None:
        bin_ = round((point.x() - self._bin_x(0)) / self._dx / 2)
        return (
            bin_ if 0 <= bin_ < len(self._settings.bin_prizes) and 0 < point.y() - self._floor < 28 else None
        )

    def _columns(self, row: int) -> range:
        """Return the columns at which a row has pegs."""
        if not self._settings.walls:
            return range(self._slots[0] - row + 1, self._slots[0] + row, 2) if row else range(0)
        return range(0, self._right_end + 1, 2) if row % 2 else range(-1, self._right_end + 2, 2)

    # The backdrop

    @property
    def backdrop_key(self) -> Hashable:
        return self.frame.run.game, self._options, self.frame.stream if "passing" in self._options else None

    def paint_backdrop(self, pencil: Pencil) -> None:
        pencil.box(self.whole, shaded(self.whole, self.tones.raised, self.tones.deep), 8)
        if self._settings.walls:
            self._paint_walls(pencil)
        self._paint_bins(pencil)
        pegs = [
            (self._x(column), self._y(row))
            for row in range(self._settings.rows + 1)
            for column in self._columns(row)
        ]
        pencil.use(None, pen(self.tones.soft, 2 * self._peg)).drawPoints(polygon(pegs))
        lean = self._settings.right - 0.5
        if lean and self._peg > 1.2:
            reach = self._peg * 2.6
            angle = math.copysign(0.2, lean) + lean * 1.3
            dx, dy = reach * math.cos(angle), reach * math.sin(angle)
            # At a wall the bumper decides, whichever way the pegs lean.
            first, last = (self._x(0), self._x(self._right_end)) if self._settings.walls else (0, math.inf)
            leaning = [(x, y) for x, y in pegs if y > self._top and first < x < last]
            ledges = [(x - dx, y - dy, x + dx, y + dy) for x, y in leaning]
            pencil.separate_lines(ledges, pen(self.tones.soft, self._peg * 0.9))
        if "passing" in self._options or ("worth" in self._options and self._settings.bin_prizes):
            self._paint_overlay(pencil)

    def _paint_walls(self, pencil: Pencil) -> None:
        for wall, tip, outward in ((-1, 0, -1), (self._right_end + 1, self._right_end, 1)):
            x = self._x(wall)
            pencil.box(
                around(x + outward * 3.5, (self._top + self._floor) / 2 - 4, 8, self._floor - self._top + 8),
                Paint.RAIL,
                3,
            )
            for row in range(1, self._settings.rows + 1, 2):
                pencil.shape(
                    [(x, self._y(row - 0.9)), (self._x(tip), self._y(row)), (x, self._y(row + 0.9))],
                    Paint.RAIL,
                )
            if self._first_bin:
                edge = self._x(tip)
                pencil.shape(
                    [(x, self._lip), (edge, self._lip), (edge, self._floor), (x, self._floor)], Paint.RAIL
                )

    def _paint_bins(self, pencil: Pencil) -> None:
        bins = self._settings.bins
        prizes = self._settings.bin_prizes
        width = 2 * self._dx
        left, right = self._bin_x(0) - self._dx, self._bin_x(bins - 1) + self._dx
        pencil.box(QRectF(left, self._lip, right - left, self._floor - self._lip), self.tones.glass)
        for edge in range(bins + 1 if width > 6 else 0):
            pencil.line(
                [(left + edge * width, self._lip), (left + edge * width, self._floor)],
                pen(self.tones.soft, min(2, width / 12)),
            )
        pencil.line([(left, self._floor), (right, self._floor)], pen(self.tones.soft, 2))
        texts = [self._settings.prize_text(prize) for prize in prizes]
        if texts and text_width(max(texts, key=len), 10, bold=True) > width - 4:
            texts = [words.compact(prize) for prize in prizes]
        for bin_, (prize, text) in enumerate(zip(prizes, texts, strict=True)):
            big = prize == max(prizes)
            plate = around(self._bin_x(bin_), self._floor + 15, width * 0.95, 22)
            pencil.box(plate, Paint.GOLD if big else self.tones.glass, min(4, width / 4))
            ink = Paint.BLACK if big else self.tones.ink
            if width > 26:
                pencil.fitted(plate.adjusted(1, 0, -1, 0), text, 13, ink, bold=True)
            elif width > 9:
                pencil.upright(plate.center().x(), plate.center().y(), 21, text, 9, ink, bold=True)
        for bin_ in range(0, bins, math.ceil((text_width(str(bins), 11) + 4) / width)):
            pencil.text(
                around(self._bin_x(bin_), self.whole.height() - 27, 0, 0),
                str(self._settings.bin_numbers[bin_]),
                11,
                self.tones.soft,
            )

    def _worth(self, value: float) -> str:
        number = words.compact(float(f"{value:.2g}"))
        return f"{number}×" if self._settings.multipliers else f"${number}"

    def _paint_overlay(self, pencil: Pencil) -> None:
        """Mark each peg with the chance of passing it, or with the prize to expect from it."""
        passing = "passing" in self._options
        values = (
            chance_of_passing(self._settings, self.frame.stream)
            if passing
            else prize_from_here(self._settings)
        )
        size = min(11, self._dx * 0.62, self._dy * 0.55)
        for row in range(1, self._settings.rows + 1):
            top = (values[row - 1].max() if passing else values.max()) or 1
            for column in self._columns(row):
                if not 0 <= column <= self._right_end:
                    continue
                value = values[row - 1, column]
                if value / top < 0.002:
                    continue
                x = self._x(column)
                y = self._y(row)
                glow = faded(Paint.GOLD, 0.1 + 0.75 * value / top)
                if size < 7:
                    pencil.box(around(x, y, 2 * self._dx, self._dy), glow)
                    continue
                pencil.disc(x, y, self._peg * 2, glow)
                text = words.fixed_percent(value) if passing else self._worth(value)
                inward = (column == 0) - (column == self._right_end) if self._settings.walls else 0
                pencil.text(
                    around(x + inward * self._dx * 0.45, y - self._peg * 2 - size * 0.55, 0, 0),
                    text,
                    size,
                    self.tones.ink,
                )

    # The action

    def paint_action(self, pencil: Pencil) -> None:
        self._paint_slots(pencil)
        self._paint_piles(pencil)
        trials = self.frame.trials
        for playhead in trials[: _MOST_TRAILS if "trails" in self._options else 0]:
            moments = [*np.arange(0, playhead.at, 0.25 if self._dy > 12 else 1).tolist(), playhead.at]
            pencil.line(
                (self._disk_at(Playhead(playhead.trial, at)) for at in moments),
                pen(faded(Paint.DISK, 0.6), 1.6 if len(trials) < 5 else 1),
            )
        radius = self._disk * (0.6 if len(trials) > 20 else 1)
        # Disks from other slots are faint, since they will not join these piles.
        for ours in (False, True):
            places = polygon(
                self._disk_at(each) for each in trials if (each.trial.stream == self.frame.stream) == ours
            )
            opacity = 1 if ours or len(trials) == 1 else 0.4
            if len(trials) <= 20:
                pencil.use(None, pen(faded(Paint.DISK_RIM, opacity), 2 * radius)).drawPoints(places)
            pencil.use(None, pen(faded(Paint.DISK, opacity), 1.6 * radius)).drawPoints(places)

    def paint_score(self, pencil: Pencil, score: SampleScore) -> None:
        """Draw no score, since the bins show a sample and a plate would hide them."""

    def _disk_at(self, playhead: Playhead) -> tuple[float, float]:
        """Return a disk's x and y. It rests on the peg of its next move, and hops off it in an arc."""
        before, after, part = playhead.scenes
        start, end = (
            self._y(scene.moves + 1) - self._peg - self._disk
            if scene.moves < self._settings.rows
            else self._floor - self._disk - 1
            for scene in (before, after)
        )
        hop = min(self._dy, self._dx * 2) * 0.9 * part * (1 - part) * (before is not after)
        return self._x(mix(before.x, after.x, part)), mix(start, end, part * part) - hop

    def _paint_slots(self, pencil: Pencil) -> None:
        width = min(2 * self._dx - 2, 44) if self._settings.walls else 44
        for slot, (column, name) in enumerate(
            zip(self._slots, self.frame.run.game.stream_names, strict=True)
        ):
            # With empty bins, a lit slot would only be a hint at which is best.
            lit = slot == self._pointed or (slot == self.frame.stream and self.frame.run.total)
            x = self._x(column)
            colour = Paint.GOLD if lit else Paint.SKY
            pencil.box(around(x, 20, width, 24), colour, 5)
            pencil.shape([(x - width / 5, 31), (x + width / 5, 31), (x, 38)], colour)
            pencil.text(
                around(x, 20, 0, 0),
                name if self._settings.walls else "▼",
                min(16, width * 0.9),
                Paint.BLACK,
                bold=True,
            )

    def _paint_piles(self, pencil: Pencil) -> None:
        counts = self.frame.run.counts[self.frame.stream].tolist()
        odds = self.frame.live_odds
        room = self._floor - self._lip - 16
        width = 2 * self._dx
        size = min(self._disk * 1.3, width * 0.8, 12)
        abreast = (max(1, int(width * 0.85 / size)) - 1) | 1
        across = sorted(range(-(abreast // 2), abreast // 2 + 1), key=abs)
        if max(counts) <= abreast * int(room / size) and self.frame.grown == 1:
            disks = [
                (
                    self._bin_x(bin_) + across[disk % abreast] * size,
                    self._floor - 1 - (disk // abreast + 0.5) * size,
                )
                for bin_, count in enumerate(counts)
                for disk in range(count)
            ]
            pencil.use(None, pen(Paint.DISK, size * 0.92)).drawPoints(polygon(disks))
        else:
            for bin_, count in enumerate(counts):
                height = room * count / max(1, *counts) * self.frame.grown
                pencil.box(
                    QRectF(self._bin_x(bin_) - width * 0.42, self._floor - 1 - height, width * 0.84, height),
                    Paint.DISK,
                )
        for bin_, count in enumerate(counts if width > 24 else []):
            plate = around(self._bin_x(bin_), self._lip + 8, width - 4, 12)
            if odds is not None:
                pencil.fitted(plate, words.fixed_percent(odds[bin_]), 12, self.tones.odds, bold=True)
            elif count:
                pencil.fitted(plate, words.compact(count), 11, self.tones.ink)
        if odds is not None and width <= 24:
            outline = (
                (self._bin_x(bin_), self._floor - room * chance / odds.max())
                for bin_, chance in enumerate(odds.tolist())
            )
            pencil.line(outline, pen(self.tones.odds, 2))
        pencil.fitted(
            around(self.whole.center().x(), self.whole.height() - 11, self.whole.width() - 16, 12),
            self._legend(sum(counts)),
            11,
            self.tones.soft,
        )

    def _legend(self, disks: int) -> str:
        names = self.frame.run.game.stream_names
        source = "" if len(names) == 1 else f" from slot {names[self.frame.stream]}"
        parts = [f"Bins hold {words.counted(disks, 'disk')}{source}"] if self.frame.run.total else []
        if self.frame.live_odds is not None:
            parts.append("blue: this disk's chances")
        if "passing" in self._options:
            parts.append(f"pegs: chance of passing, from {names[self.frame.stream]}")
        if "worth" in self._options and self._settings.bin_prizes:
            parts.append("pegs: expected prize")
        return " · ".join(parts)
