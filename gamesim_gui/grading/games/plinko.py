"""Grading Plinko: the boards that mistaken programs build, their printed paths, and the assignment."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.model import settings_of
from gamesim_gui.engine.rules.play import play
from gamesim_gui.engine.rules.scripted import Ragged, scripted
from gamesim_gui.games.plinko.rules import Disk, Fall, bounced_inward, left_or_right
from gamesim_gui.games.plinko.settings import PlinkoSettings
from gamesim_gui.grading.games.parts import Grading, Mistake, Narrated, played_by, table_request
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text import words


class _FlatWalls(Fall):
    def advance(self, state: Disk, step: int, choices: Array) -> Disk:
        return Disk(np.clip(state.x + left_or_right(choices), 0, self.right_end))

    def bin_below(self, state: Disk) -> Array:
        return np.asarray(np.minimum(state.x, self.right_end - self.moves % 2) // 2)


class _WholeBinSteps(Fall):
    def advance(self, state: Disk, step: int, choices: Array) -> Disk:
        return Disk(bounced_inward(state.x + 2 * left_or_right(choices), self.right_end))


_MISTAKEN_FALLS: Mapping[str, type[Fall]] = {
    "the walls stop a disk, and do not bounce it": _FlatWalls,
    "each move is a whole bin, and not half of one": _WholeBinSteps,
}


def grading(game: WordedModel) -> Grading:
    assignment = _assignment(settings_of(game, PlinkoSettings), game.stream_names)
    return Grading(partial(_usual_mistakes, game), assignment, partial(_printed_paths, game))


def _usual_mistakes(game: WordedModel) -> Mapping[str, Mistake]:
    settings = settings_of(game, PlinkoSettings)
    found = {}
    for name, rows in (("a row too many", settings.rows + 1), ("a row too few", settings.rows - 1)):
        if rows >= 1:
            found[name] = Mistake(type(game)(settings.model_copy(update={"rows": rows, "prizes": ()})))
    if settings.walls:
        for name, fall in _MISTAKEN_FALLS.items():
            rules = [replace(each, phase=fall(settings)) for each in game.rules]
            found[name] = Mistake(played_by(game, rules))
    true_percent = round(100 * settings.right)
    for percent in set(range(20, 81)) - {true_percent}:
        board = type(game)(settings.model_copy(update={"right": percent / 100}))
        name = f"a biased bounce, which goes right about {percent}% of the time"
        found[name] = Mistake(board, is_usual=percent == true_percent + 5)
    return found


def _assignment(settings: PlinkoSettings, slots: Sequence[str]) -> str:
    moves = (
        f"A disk makes {words.counted(settings.rows, 'move')}, each to the right with chance"
        f" {settings.right:g} and otherwise to the left."
    )
    if not settings.walls:
        rows = "a line for each number of moves to the right, with its count and the number of disks"
        request = table_request(rows, "1 right,COUNT,100000")
        return f"Simulate 100,000 disks that meet no walls. {moves} {request}"
    bin_below = "(x + 1)/2" if settings.rows % 2 else "x/2 + 1"
    wall = 2 * (settings.slots - 1)
    rows = "a line for each slot and bin, with its count and the number of disks from that slot"
    return (
        f"Simulate 20,000 Plinko disks from each of the slots A to {slots[-1]}. Slot A is at x = 0, and each"
        f" next slot is 2 further right. {moves} A move changes x by 1. At x = 0 or x = {wall} the disk must"
        f" move inward, which uses up that move. It lands in bin {bin_below}. "
        + table_request(rows, "B>1,COUNT,20000")
    )


def _printed_paths(game: WordedModel, text: str, stream: int | None) -> Narrated:
    """Find paths such as LRRL, and play them under the rules if their slot is known."""
    rows = settings_of(game, PlinkoSettings).rows
    path = re.compile(rf"(?<![A-Z][ ,])(?<![A-Z])[LR](?:[ ,]?[LR]){{{rows - 1}}}(?![ ,]?[A-Z])")
    paths = {at: found[0] for at, line in enumerate(text.splitlines()) if (found := path.search(line))}
    if len(paths) < 5:
        return Narrated()
    choices = np.array([move == "R" for each in paths.values() for move in each if move in "LR"], np.uint8)
    driver = scripted(Ragged(choices, np.arange(len(paths) + 1) * rows))
    bins = play(game.rules[stream or 0], len(paths), driver)[:, 0]
    return Narrated(set(paths), [Outcome(stream, keys=(bin_ + 1,)) for bin_ in bins.tolist()])
