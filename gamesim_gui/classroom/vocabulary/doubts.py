"""The hints that a reader may be given, and the doubts that it notes without them."""

from typing import NamedTuple

from gamesim_gui.classroom.vocabulary.outcomes import Vocabulary, Way
from gamesim_gui.engine.model import Model

NUMBERED_FROM = (Way("from-0", "the numbering starts at 0"), Way("from-1", "the numbering starts at 1"))
TOTALS = Way("totals", "each second number is a number of trials")
LOSSES = Way("losses", "each second number is a number of losses")
RUNNING = Way("running", "the runs may be running totals")
SEPARATE = Way("separate", "the runs are separate")
EACH = Way("each", "the number of trials is for each, and not for all together")
SPLIT = Way("split", "the total was split evenly between them")


def way_names(vocabulary: Vocabulary) -> list[str]:
    ways = (*NUMBERED_FROM, *vocabulary.ways, TOTALS, LOSSES, RUNNING, SEPARATE, EACH, SPLIT)
    return [way.name for way in ways]


class Hints(NamedTuple):
    """What a user says about a file: its stream, its trials, its rate, and how to read it.

    A hint counts only where the file itself is silent.
    """

    stream: int | None = None
    trials: int | None = None
    rate: str = ""
    read_as: tuple[str, ...] = ()

    def read(self, way: Way) -> "Hints":
        return self._replace(read_as=(*self.read_as, way.name))


class Doubt(NamedTuple):
    """A choice between two fair ways to read a file, such as bins from 0 or from 1, and the one taken."""

    taken: Way
    other: Way
    even: bool = False
    """True if neither way is the likelier."""


class Doubts:
    """The doubts, assumptions and guesses of one reading of a file.

    A guess is a likely but unproved claim, which can pass a file but never fail it.
    """

    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.noted: dict[Way, Doubt] = {}
        self.assumed: list[str] = []
        self.guessed: list[str] = []
        self.strange_word = ""
        """An unknown word that may change what a result means, as `house` does in `house wins`."""
        self.renumbered = ""
        """A sentence on how the file's numbers for outcomes differ from the game's, if they do."""

    def pick(self, usual: Way, other: Way, even: bool = False) -> Way:
        """Return the way that the hints ask for. If they ask for neither, note a doubt and take the usual."""
        for way in (other, usual):
            if way.name in self.hints.read_as:
                self.assume(f"It is taken, as was asked, that {way.meaning}.")
                return way
        self.noted[other] = Doubt(usual, other, even)
        return usual

    def usual_stream(self, game: Model) -> int | None:
        """Return the stream of a result that names none, if that is known, and note that it was assumed."""
        stream = self.hints.stream
        if len(game.rules) > 1 and stream is not None:
            self.assume(f"The results are taken to be from {game.stream_noun} {game.stream_names[stream]}.")
        return stream if len(game.rules) > 1 else 0

    def assume(self, sentence: str) -> None:
        """Record an assumption made in reading the file, as a sentence for the verdict to include."""
        if sentence not in self.assumed:
            self.assumed.append(sentence)

    def guess(self, claim: str) -> None:
        """Record a likely but unproved claim about the file. Results that then fail get no verdict."""
        if claim not in self.guessed:
            self.guessed.append(claim)
