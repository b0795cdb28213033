"""`.gamesim` files. The format is described in docs/file-format.md."""

import json
import textwrap
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gamesim_gui.engine.checkpoints import between
from gamesim_gui.engine.lesson import MAX_CLASS_ROWS, ClassRow, Lesson
from gamesim_gui.engine.run import Run, Tally, Track
from gamesim_gui.files.disk import read_text, write_whole
from gamesim_gui.games.catalogue import game_type
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_SEED, MAX_TRIALS

SUFFIX = ".gamesim"
FORMAT = "gamesim"
FORMAT_VERSION = 2

_Count = Annotated[int, Field(ge=0, le=MAX_TRIALS)]


class _Record(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class _Tally(_Record):
    trials: _Count
    counts: list[_Count]


class _Stream(_Tally):
    name: str
    history: list[_Tally]


class _ClassRow(_Record):
    name: str
    stream: _Count
    hits: dict[str, _Count]
    of: dict[str, _Count]


class _Lesson(_Record):
    guesses: dict[str, _Count] = {}
    rows: Annotated[list[_ClassRow], Field(max_length=26 * MAX_CLASS_ROWS)] = []
    choices: dict[str, str] = {}


class _Run(_Record):
    format: str
    version: Annotated[int, Field(ge=1)]
    stream_version: Annotated[int, Field(ge=0)]
    game: str
    settings: dict[str, Any]
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    seconds: Annotated[float, Field(ge=0)]
    threads: Annotated[int, Field(ge=0)] = 0
    outcomes: list[str]
    streams: list[_Stream]


class _File(_Run):
    lesson: _Lesson | None = None
    kept: _Run | None = None


def dumps(run: Run[Game]) -> str:
    """JSON with a line for each fact and each tally."""
    facts: dict[str, object] = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "stream_version": run.stream_version,
        "game": run.game.name,
        "settings": run.game.settings.model_dump(mode="json"),
        "seed": run.seed,
        "seconds": run.seconds,
        "threads": run.threads,
        "outcomes": run.game.cell_names,
    }

    def fields(tally: Tally) -> str:
        return f'"trials": {tally.trials}, "counts": {json.dumps(tally.counts.tolist())}'

    def stream(name: str, track: Track) -> str:
        history = ",".join(f"\n      {{{fields(tally)}}}" for tally in track.history)
        return f'    {{"name": {json.dumps(name)}, {fields(track.tally)}, "history": [{history}\n    ]}}'

    if run.lesson != Lesson():
        facts["lesson"] = asdict(run.lesson)
    head = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in facts.items())
    head += f'  "kept": {textwrap.indent(dumps(run.kept), "  ").strip()},\n' if run.kept else ""
    streams = ",\n".join(map(stream, run.game.stream_names, run.tracks))
    return f'{{\n{head}  "streams": [\n{streams}\n  ]\n}}\n'


def save_run(run: Run[Game], path: Path) -> None:
    write_whole(path, dumps(run).encode())


def load_run(path: Path) -> Run[Game]:
    try:
        return loads(read_text(path))
    except InputError as error:
        raise InputError(f"Could not open {path}: {error}.") from None


def loads(text: str) -> Run[Game]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        ours = f'"{FORMAT}"' in text[:100]
        raise InputError(
            f"it is cut off or damaged ({error})" if ours else "it is not a GameSim file"
        ) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("it is not a GameSim file")
    if isinstance(version := data.get("version"), int) and version > FORMAT_VERSION:
        raise InputError(
            f"it comes from a newer GameSim (format {version}; this one reads up to {FORMAT_VERSION})"
        )
    try:
        saved = _File.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"it is damaged at {'.'.join(map(str, fault['loc']))} ({fault['msg'].lower()})"
        ) from None

    run, lesson = _run(saved), saved.lesson or _Lesson()
    rows = tuple(ClassRow(**dict(row)) for row in lesson.rows)
    kept = _run(saved.kept) if saved.kept else None
    if kept and kept.game.name != run.game.name:
        raise InputError("it is inconsistent: its kept run is of another game")
    return replace(run, lesson=Lesson(lesson.guesses, rows, lesson.choices), kept=kept)


def _run(saved: _Run) -> Run[Game]:
    kind = game_type(saved.game)
    values = kind.settings_type.from_format_1(saved.settings) if saved.version == 1 else saved.settings
    game = kind(kind.settings_type.read(values))
    if saved.outcomes != list(game.cell_names) or [stream.name for stream in saved.streams] != list(
        game.stream_names
    ):
        raise InputError("it is inconsistent: its outcomes are not those of its settings")
    tracks = tuple(_track(game, stream) for stream in saved.streams)
    return Run(game, saved.seed, tracks, saved.seconds, saved.stream_version, threads=saved.threads)


def _track(game: Game, stream: _Stream) -> Track:
    partitions = game.rules[0].partitions
    tallies = [Tally(saved.trials, np.array(saved.counts, np.int64)) for saved in (*stream.history, stream)]
    for tally in tallies:
        parts = np.split(tally.counts, np.cumsum(partitions)[:-1])
        if len(tally.counts) != sum(partitions) or any(part.sum() != tally.trials for part in parts):
            raise InputError(
                f"it is inconsistent: the counts at trial {tally.trials:,} do not add up to that"
            )
    if [tally.trials for tally in tallies[:-1]] != list(between(game.checkpoints, 0, stream.trials)):
        raise InputError("it is inconsistent: its history does not have the checkpoints of such a run")
    if any((later.counts < earlier.counts).any() for earlier, later in pairwise(tallies)):
        raise InputError("it is inconsistent: a count in its history goes down")
    return Track(tallies[-1], tuple(tallies[:-1]))
