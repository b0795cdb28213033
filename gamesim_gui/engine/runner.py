"""The runner plays blocks of trials on several threads, and adds their counts to a run in order."""

import heapq
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, pairwise
from threading import Event, get_ident
from typing import TypeVar

from gamesim_gui.engine.allocator import keep_freed_blocks
from gamesim_gui.engine.checkpoints import between
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.rules.play import Outcomes
from gamesim_gui.engine.run import M, Run, Tally
from gamesim_gui.engine.sampling.blocks import Block
from gamesim_gui.engine.sampling.histogram import prepare_to_count
from gamesim_gui.engine.stream_constants import STREAM_VERSION
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS

T = TypeVar("T")

_SMALLEST_SHARED_BLOCK = 2**16
"""The fewest trials worth a worker thread. A smaller block is mostly interpreter work."""

OLD_STREAM = "This run was made with another version of the random streams, so more trials need a fresh run."


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def goals_after(counts: Sequence[int], trials: int, streams: Iterable[int] | None = None) -> tuple[int, ...]:
    """Return each stream's count of trials, once `trials` more have been added to some streams or to all."""
    chosen = range(len(counts)) if streams is None else set(streams)
    goals = tuple(done + trials * (stream in chosen) for stream, done in enumerate(counts))
    if max(goals) > MAX_TRIALS:
        raise InputError(f"A run holds at most {MAX_TRIALS:,} trials, and this would make {max(goals):,}.")
    return goals


def in_order(
    work: Callable[[Block], T], blocks: Iterable[Block], threads: int | None
) -> Iterator[tuple[Block, T]]:
    """Work on blocks side by side, a few ahead at most, and give the results in the blocks' order."""
    # Threads beyond the cores add memory and no speed.
    threads = min(threads or available_cores(), available_cores())
    keep_freed_blocks()
    pool = ThreadPoolExecutor(threads, "gamesim-block")
    ahead: deque[tuple[Block, Future[T]]] = deque()
    try:
        for block in blocks:
            if not ahead and (threads == 1 or len(block.trials) < _SMALLEST_SHARED_BLOCK):
                yield block, work(block)
                continue
            ahead.append((block, pool.submit(work, block)))
            if len(ahead) > 4 * threads:
                oldest, future = ahead.popleft()
                yield oldest, future.result()
        for block, future in ahead:
            yield block, future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def grow(
    run: Run[M],
    goals: Sequence[int],
    threads: int | None = None,
    stop: Event | None = None,
    checkpoints: Sequence[int] | None = None,
) -> Iterator[Run[M]]:
    """Add trials to a run until every stream has reached its goal, and yield the run after each block."""
    if run.stream_version != STREAM_VERSION:
        raise InputError(OLD_STREAM)
    marks = checkpoints or run.game.checkpoints
    caller = get_ident()
    workers = set[int]()
    seed = run.seed
    firsts = run.trials
    tracks = list(run.tracks)
    began = time.perf_counter() - run.seconds
    prepare_to_count(sum(goals) - run.total)

    def count(block: Block) -> list[Tally]:
        workers.add(get_ident())
        start = block.trials.start
        first, end = max(start, firsts[block.stream]), min(block.trials.stop, goals[block.stream])
        played = block.play(seed, stop)
        cuts = [first, *between(marks, first, end - 1), end]
        return [Tally(b - a, played.count(a - start, b - start)) for a, b in pairwise(cuts)]

    plans = [
        stream.blocks(first, goal, stop)
        for stream, first, goal in zip(run.game.streams, firsts, goals, strict=True)
    ]
    blocks = heapq.merge(*plans, key=lambda block: block.trials.start - firsts[block.stream])
    for block, pieces in in_order(count, blocks, threads):
        tracks[block.stream] = tracks[block.stream].plus(pieces, marks)
        used = max(run.threads, len(workers - {caller}), 1)
        run = replace(run, tracks=tuple(tracks), seconds=time.perf_counter() - began, threads=used)
        yield run


def extend(
    run: Run[M], goals: Sequence[int], threads: int | None = None, stop: Event | None = None
) -> Run[M]:
    """Add trials to a run until every stream has reached its goal, and return the longer run."""
    return deque(chain([run], grow(run, goals, threads, stop)), maxlen=1)[0]


def outcomes_of(
    game: Model, seed: int, stream: int, trials: range, stop: Event | None = None
) -> Iterator[Outcomes]:
    """Yield the outcomes of a range of a stream's trials, a block at a time. Trials count from 0 here."""
    for block in game.streams[stream].blocks(trials.start, trials.stop, stop):
        start = block.trials.start
        yield block.play(seed, stop).outcomes()[max(0, trials.start - start) : trials.stop - start]
