"""This module finds the hints that would let an unclear file be judged, trying each before it is offered."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from gamesim_gui.grading.doubts import Hints
from gamesim_gui.grading.judgement import Choice
from gamesim_gui.grading.reader.reading import Reading
from gamesim_gui.grading.ways_in import Read
from gamesim_gui.report.game import Game
from gamesim_gui.report.vocabulary import Way
from gamesim_gui.text import words

Spell: TypeAlias = Callable[[str, str], str]
"""A function of this type writes a hint's name and value as a person gives them: `--trials N`."""

_TRIAL_TOTAL = 10**9
"""This number of trials is tried, to see whether `--trials` would make a file readable. Any share fits it."""


def needed_hints(read: Read, reading: Reading, game: Game) -> list[str]:
    """Return the names of the hints with which a refused file could be read, or none if no hints would do."""
    hints = reading.doubts.hints
    needed: list[str] = []
    trial_values = {"stream": game.middle_stream, "trials": _TRIAL_TOTAL, "rate": _rates(game, hints)[0]}
    while reading.problem:
        if not (lacking := reading.problem.lacking) or lacking in needed:
            return []
        needed.append(lacking)
        hints = hints._replace(**{lacking: trial_values[lacking]})  # type: ignore[arg-type]
        reading = read(hints)
    return needed


def _rates(game: Game, hints: Hints) -> list[str]:
    """Return the rates that a count with no name is likeliest to be of."""
    stream = game.middle_stream if hints.stream is None else hints.stream
    is_named = game.measures.class_counts_trials or game.measures.key_rate(stream) not in game.measures.rates
    return (
        [rate.name for rate in game.measures.class_rates(stream).values()]
        if is_named
        else [game.measures.key_rate(stream)]
    )


def choices_for(needed: Sequence[str], ways: Sequence[Way], game: Game, hints: Hints) -> Iterator[Choice]:
    """Yield the answers that the window offers for an unclear file, such as which slot it is from.

    None gives a number of trials, since that is typed in the table.
    """
    yield from (Choice(way.meaning.capitalize(), hints.read(way)) for way in ways)
    if "stream" in needed:
        for stream, name in enumerate(game.stream_names):
            yield Choice(f"They are from {game.stream_noun} {name}", hints._replace(stream=stream))
    elif "rate" in needed:
        for name in _rates(game, hints):
            yield Choice(f"They are for: {game.measures.rates[name].label}", hints._replace(rate=name))


def advice(needed: Sequence[str], ways: Sequence[Way], game: Game, spell: Spell) -> str:
    """Say which hints to give, in the terminal's or Python's own spelling."""
    spelled = {"stream": (game.stream_noun, "NAME"), "trials": ("trials", "N"), "rate": ("rate", "NAME")}
    return words.sentences(
        f"Add {' and '.join(spell(*spelled[name]) for name in needed)}." if needed else "",
        *(f"If {way.meaning}, add {spell('read-as', way.name)}." for way in ways),
    )
