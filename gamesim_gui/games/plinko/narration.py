"""A disk's fall, told peg by peg."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.engine.rules.play import Move, Outcomes
from gamesim_gui.engine.trial import Narration, Narrator
from gamesim_gui.games.plinko.rules import Fall
from gamesim_gui.games.plinko.settings import PlinkoSettings


class DiskScene(NamedTuple):
    moves: int
    x: int
    """The distance across the board, in half slots."""


class PlinkoNarrator(Narrator):
    def __init__(self, settings: PlinkoSettings, slot: str, numbers: range) -> None:
        self._settings = settings
        self._fall = Fall(settings)
        self._source = f" from slot {slot}" if settings.walls else ""
        self._numbers = numbers
        self._moves = 0
        self._x: list[int] = []
        self._said: list[str] = []

    def announce(self, move: Move) -> Sequence[str]:
        self._x = move.before.x.tolist()
        self._said = ["drops in"] * len(self._x)
        return [f"Disk {number} drops{self._source}" for number in self._numbers]

    def tell(self, move: Move) -> Sequence[str]:
        self._moves = move.step + 1
        self._x = move.after.x.tolist()
        ways = np.array(["left", "right", "left, off the bumper", "right, off the bumper"], object)
        self._said = ways[(move.after.x > move.before.x) + 2 * self._fall.at_wall(move.before.x)].tolist()
        return [f"Move {self._moves}: {way}" for way in self._said]

    def conclude(self, outcomes: Outcomes) -> Sequence[str]:
        prizes = [f" and wins {self._settings.prize_text(prize)}" for prize in self._settings.bin_prizes]
        self._said = [
            f"lands in bin {self._settings.bin_numbers[bin_]}{prizes[bin_] if prizes else ''}"
            for bin_ in outcomes[:, 0].tolist()
        ]
        return [f"It {said}" for said in self._said]

    def narration(self, trial: int) -> Narration:
        disk = f"Disk {self._numbers[trial]:,}{self._source}"
        x = self._x[trial]
        scene = DiskScene(self._moves, x)
        last = self._settings.rows
        moving = f", move {self._moves} of {last}:" if 0 < self._moves < last else ""
        free = self._moves < last and not self._fall.at_wall(x)
        return Narration(
            scene, f"{disk}{moving} {self._said[trial]}.", options=(("Left", 0), ("Right", 1)) if free else ()
        )
