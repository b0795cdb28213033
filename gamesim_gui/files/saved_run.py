"""Reading and writing `.gamesim` files, whose format is described in docs/file-format.md."""

import json
import textwrap
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gamesim_gui.classroom.classes import (
    Classes,
    ClassGame,
    record_of,
)
from gamesim_gui.engine.checkpoints import between
from gamesim_gui.engine.run import Run, Tally, Track
from gamesim_gui.files.disk import read_text, write_whole
from gamesim_gui.files.migrations.choices import picks_with_pages, settings_of_format_1
from gamesim_gui.files.migrations.saved_classes import Lesson, with_scores_by_rules
from gamesim_gui.files.window_state import PageState
from gamesim_gui.games.catalogue import game_type
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_SEED, MAX_TRIALS

SUFFIX = ".gamesim"
FORMAT = "gamesim"
FORMAT_VERSION = 3

_Count = Annotated[int, Field(ge=0, le=MAX_TRIALS)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class _Tally(_Strict):
    trials: _Count
    counts: list[_Count]


class _Stream(_Tally):
    name: str
    history: list[_Tally]


class _Run(_Strict):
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
    lesson: Lesson | None = None
    choices: dict[str, str] = {}
    classes: dict[Annotated[str, Field(min_length=1)], ClassGame] = {}
    present_class: str = ""
    view: PageState | None = None
    kept: _Run | None = None


class SavedFile(NamedTuple):
    """A saved file's contents: the run, the classes, the selected class and the page on show.

    The window's own store leaves out everything but the run.
    """

    run: Run[Game]
    classes: Classes = MappingProxyType({})
    present_class: str = ""
    view: PageState | None = None

    @property
    def played(self) -> dict[str, ClassGame]:
        """Each class's record of the run's game, by name, for saving.

        A class with an empty record is left out, unless it is the selected one and another has a record.
        """
        found = {name: record_of(self.classes, name, self.run.game.name) for name in self.classes}
        if all(each.is_empty for each in found.values()):
            return {}
        return {name: each for name, each in found.items() if not each.is_empty or name == self.present_class}


def dumps(saved: SavedFile) -> str:
    """Return the JSON text of a `.gamesim` file, with a line for each top-level field and each tally."""
    run = saved.run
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

    if run.picks:
        facts["choices"] = dict(run.picks)
    if played := saved.played:
        facts["classes"] = {
            name: each.model_dump(mode="json", exclude_defaults=True) for name, each in played.items()
        }
        facts["present_class"] = saved.present_class
    if saved.view:
        facts["view"] = saved.view.model_dump(mode="json", by_alias=True)
    head = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in facts.items())
    head += f'  "kept": {textwrap.indent(dumps(SavedFile(run.kept)), "  ").strip()},\n' if run.kept else ""
    streams = ",\n".join(map(stream, run.game.stream_names, run.tracks))
    return f'{{\n{head}  "streams": [\n{streams}\n  ]\n}}\n'


def save_file(saved: SavedFile, path: Path) -> None:
    write_whole(path, dumps(saved).encode())


def load_file(path: Path) -> SavedFile:
    try:
        return loads(read_text(path))
    except InputError as error:
        raise InputError(f"Could not open {path}: {error}.") from None


def loads(text: str) -> SavedFile:
    """Read the text of a saved file. Raise InputError if it is damaged, too new or of another kind."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        ours = f'"{FORMAT}"' in text[:100]
        raise InputError(
            f"it is cut off or damaged ({error})" if ours else "it is not a GameSim file"
        ) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("it is not a GameSim file")
    version = data.get("version")
    if isinstance(version, int) and version > FORMAT_VERSION:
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

    run = replace(
        _run(saved), picks=picks_with_pages(saved.choices), kept=_run(saved.kept) if saved.kept else None
    )
    if run.kept and run.kept.game.name != run.game.name:
        raise InputError("it is inconsistent: its kept run is of another game")
    if saved.lesson:
        run = replace(run, picks=picks_with_pages(saved.lesson.choices))
        return SavedFile(run, saved.lesson.as_first_class(run.game))
    classes = {name: {} if each.is_empty else {run.game.name: each} for name, each in saved.classes.items()}
    present_class = saved.present_class if saved.present_class in classes else ""
    return SavedFile(run, with_scores_by_rules(classes), present_class, saved.view)


def _run(saved: _Run) -> Run[Game]:
    kind = game_type(saved.game)
    values = settings_of_format_1(saved.settings) if saved.version == 1 else saved.settings
    game = kind(kind.settings_type.read(values))
    stream_names = [stream.name for stream in saved.streams]
    if saved.outcomes != list(game.cell_names) or stream_names != list(game.stream_names):
        raise InputError("it is inconsistent: its outcomes are not those of its settings")
    tracks = tuple(_track(game, stream) for stream in saved.streams)
    return Run(game, saved.seed, tracks, saved.seconds, saved.stream_version, threads=saved.threads)


def _track(game: Game, stream: _Stream) -> Track:
    """Return a saved stream as a track. Raise InputError if its counts or its history are inconsistent."""
    partitions = game.rules[0].partitions
    tallies = [Tally(saved.trials, np.array(saved.counts, np.int64)) for saved in (*stream.history, stream)]
    starts = np.cumsum([0, *partitions[:-1]])
    for tally in tallies:
        has_every_cell = len(tally.counts) == sum(partitions)
        if not has_every_cell or set(np.add.reduceat(tally.counts, starts).tolist()) != {tally.trials}:
            raise InputError(
                f"it is inconsistent: the counts at trial {tally.trials:,} do not add up to that"
            )
    if [tally.trials for tally in tallies[:-1]] != list(between(game.checkpoints, 0, stream.trials)):
        raise InputError("it is inconsistent: its history does not have the checkpoints of such a run")
    if (np.diff([tally.counts for tally in tallies], axis=0) < 0).any():
        raise InputError("it is inconsistent: a count in its history goes down")
    return Track(tallies[-1], tuple(tallies[:-1]))
