"""Replays of single trials, on the very choices that a run counts."""

from collections.abc import Iterator, Sequence
from threading import Event

import numpy as np

from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.rules.play import Chooser, Listener, Move, play
from gamesim_gui.engine.rules.scripted import Ragged, collate, one_path, scripted
from gamesim_gui.engine.sampling.draws import Draws
from gamesim_gui.engine.trial import Step, Trial

_TOLD_AT_ONCE = 2**12
_RECORDED_AT_ONCE = 2**14
_WHAT_IF_KEY = 2**32
"""Stands for the stream's index in the seed of a trial with forced choices, so that no run has its draws."""


def tell_trials(game: Model, stream: int, numbers: range, choose: Chooser) -> list[Trial]:
    """Play trials with the choices that `choose` gives, and return them with every step narrated."""
    narrator = game.narrator(stream, numbers)
    steps: list[list[Step]] = [[] for _ in numbers]
    choices: list[list[int]] = [[] for _ in numbers]

    def keep(trials: Array, texts: Sequence[str]) -> None:
        for trial, text in zip(trials.tolist(), texts, strict=True):
            if text or not steps[trial]:
                steps[trial].append(Step(text, narrator.narration(trial), len(choices[trial])))

    def hear(move: Move) -> None:
        if move.step == 0:
            keep(move.trials, narrator.announce(move))
        for trial, choice in zip(move.trials.tolist(), move.choices.tolist(), strict=True):
            choices[trial].append(choice)
        keep(move.trials, narrator.tell(move))

    outcomes = play(game.rules[stream], len(numbers), choose, Listener(range(len(numbers)), hear))
    trials = []
    for trial, text in enumerate(narrator.conclude(outcomes)):
        last = Step(f"{steps[trial][-1].text}\n{text}", narrator.narration(trial), len(choices[trial]))
        cells = tuple(outcomes[trial].tolist())
        trials.append(Trial(stream, numbers[trial], tuple(choices[trial]), (*steps[trial][:-1], last), cells))
    return trials


def replay(game: Model, seed: int, stream: int, numbers: range, stop: Event | None = None) -> list[Trial]:
    """Return trials of a seeded run with all their steps, by their numbers from 1."""
    return [
        trial
        for part, paths in _recorded(game, seed, stream, numbers, stop)
        for trial in tell_trials(game, stream, part, scripted(paths))
    ]


def play_from(game: Model, seed: int, stream: int, number: int, choices: Sequence[int]) -> Trial:
    """Play a trial that belongs to no run. It starts with these choices, and goes on at random."""
    draws = Draws(seed, _WHAT_IF_KEY, number, *choices)
    return tell_trials(game, stream, range(number, number + 1), scripted(one_path(choices), draws))[0]


def narrate(game: Model, seed: int, stream: int, numbers: range) -> Iterator[str]:
    """Yield the logs of a seeded run's trials, many at a time, each followed by an empty line."""
    for part, paths in _recorded(game, seed, stream, numbers, None):
        yield _logs(game, stream, part, paths)


def _logs(game: Model, stream: int, numbers: range, paths: Ragged) -> str:
    narrator = game.narrator(stream, numbers)
    pieces: list[tuple[Array, Array]] = []

    def hear(move: Move) -> None:
        if move.step == 0:
            pieces.append((move.trials, np.array(narrator.announce(move), object)))
        pieces.append((move.trials, np.array(narrator.tell(move), object)))

    outcomes = play(game.rules[stream], len(numbers), scripted(paths), Listener(range(len(numbers)), hear))
    endings = [f"{text}\n" for text in narrator.conclude(outcomes)]
    pieces.append((np.arange(len(numbers)), np.array(endings, object)))
    return "\n".join(filter(None, collate(pieces, len(numbers)).items.tolist())) + "\n"


def _recorded(
    game: Model, seed: int, stream: int, numbers: range, stop: Event | None
) -> Iterator[tuple[range, Ragged]]:
    """Yield the numbers of a run's trials and the choices that they made, a few thousand at a time."""
    for block in game.streams[stream].blocks(numbers.start - 1, numbers.stop - 1, stop):
        start = block.trials.start
        wanted = range(max(numbers.start - 1, start), min(numbers.stop - 1, block.trials.stop))
        for recorded in _chunks(wanted, _RECORDED_AT_ONCE):
            paths = block.paths(seed, recorded, stop)
            for told in _chunks(recorded, _TOLD_AT_ONCE):
                part = paths.part(told.start - recorded.start, told.stop - recorded.start)
                yield range(told.start + 1, told.stop + 1), part


def _chunks(whole: range, size: int) -> Iterator[range]:
    return (whole[first : first + size] for first in range(0, len(whole), size))


def retold(game: Model, trials: Sequence[Trial]) -> list[Trial]:
    """Return the same trials narrated afresh under the game's present settings, such as new prizes."""
    # Consecutive trials are played side by side, since hundreds may be in the air.
    batches: list[list[int]] = []
    following = None
    for stream, number, at in sorted((trial.stream, trial.number, at) for at, trial in enumerate(trials)):
        if (stream, number) != following:
            batches.append([])
        batches[-1].append(at)
        following = stream, number + 1
    told: dict[int, Trial] = {}
    for batch in batches:
        first = trials[batch[0]]
        choices = [list(trials[at].choices) for at in batch]
        paths = Ragged(np.concatenate(choices), np.cumsum([0, *map(len, choices)]))
        numbers = range(first.number, first.number + len(batch))
        told.update(zip(batch, tell_trials(game, first.stream, numbers, scripted(paths)), strict=True))
    return [told[at] for at in range(len(trials))]
