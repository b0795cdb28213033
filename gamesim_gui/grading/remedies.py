"""The hints that would let an unclear file be judged. Each is tried on the file before it is offered."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from gamesim_gui.classroom.vocabulary.doubts import Hints
from gamesim_gui.classroom.vocabulary.outcomes import Way
from gamesim_gui.grading.examiner import Examined
from gamesim_gui.grading.judgement import Alternative
from gamesim_gui.report.game import Game
from gamesim_gui.text import words

Spell: TypeAlias = Callable[[str, str], str]
"""A function that writes a hint's name and value as a person gives them: `--trials N`."""

_TRIALS_TRIED = (1000, 10**9)
"""Numbers of trials to try on a file that gives none: a usual one, and one that fits any printed share."""


class Remedies(NamedTuple):
    """What a person could say about a refused file, so that it gets a verdict."""

    game: Game
    hints: Hints
    """The hints under which the file was refused."""
    working: Sequence[Hints]
    """Those hints with what the file lacks filled in, in each way that gives a verdict."""
    ways: Sequence[Way]

    @classmethod
    def of(cls, refused: Examined, examine: Callable[[Hints], Examined], game: Game) -> "Remedies":
        hints = refused.reading.doubts.hints
        ways = [way for way in refused.ways if not examine(hints.read(way)).reading.problem]
        return cls(game, hints, list(_working(refused, examine, game)), ways)

    def values(self, hint: str) -> list[Any]:
        """Return the values that would do for `stream`, `rate` or `trials`, or none if it is not lacking."""
        found = dict.fromkeys(getattr(each, hint) for each in self.working)
        return [value for value in found if value != getattr(self.hints, hint)]

    @property
    def lacks_only_trials(self) -> bool:
        return bool(self.values("trials")) and not (self.values("stream") or self.values("rate"))

    def choices(self) -> Iterator[Alternative]:
        """Yield the answers that the window offers. None gives the trials, which are typed in the table."""
        game = self.game
        yield from (Alternative(way.meaning.capitalize(), self.hints.read(way)) for way in self.ways)
        for stream in self.values("stream"):
            meaning = f"They are from {game.stream_noun} {game.stream_names[stream]}"
            yield Alternative(meaning, self.hints._replace(stream=stream))
        if self.values("stream"):
            return
        for name in self.values("rate"):
            yield Alternative(
                f"They are for: {game.measures.rates[name].label}", self.hints._replace(rate=name)
            )

    def advice(self, spell: Spell) -> str:
        """Say which hints to give, in the terminal's or Python's own spelling."""
        game = self.game
        streams = [game.stream_names[stream] for stream in self.values("stream")]
        if len(streams) == len(game.rules):
            streams = ["NAME"]
        options = {
            game.stream_noun: streams,
            "rate": self.values("rate"),
            "trials": ["N"] * bool(self.values("trials")),
        }
        needed = [
            " or ".join(spell(hint, each) for each in values) for hint, values in options.items() if values
        ]
        return words.sentences(
            f"Add {', and '.join(needed)}." if needed else "",
            *(f"If {way.meaning}, add {spell('read-as', way.name)}." for way in self.ways),
        )


def _working(found: Examined, examine: Callable[[Hints], Examined], game: Game) -> Iterator[Hints]:
    """Yield the hints under which a file gets a verdict, by trying each value for whatever it lacks."""
    hints = found.reading.doubts.hints
    problem = found.reading.problem
    if not problem:
        yield hints
    elif problem.lacking and getattr(hints, problem.lacking) in (None, ""):
        tried: dict[str, Sequence[Any]] = {
            "stream": range(len(game.rules)),
            "trials": _TRIALS_TRIED,
            "rate": _rates(game, hints),
        }
        for value in tried[problem.lacking]:
            yield from _working(examine(hints._replace(**{problem.lacking: value})), examine, game)


def _rates(game: Game, hints: Hints) -> list[str]:
    """Return the rates that a count with no name is likeliest to be of."""
    stream = game.middle_stream if hints.stream is None else hints.stream
    key_rate = game.measures.key_rate(stream)
    if game.measures.class_counts_trials or key_rate not in game.measures.rates:
        return [rate.name for rate in game.measures.class_rates(stream).values()]
    return [key_rate]
