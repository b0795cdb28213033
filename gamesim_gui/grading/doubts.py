"""What the reader of a file may be told, and the doubts that it notes where it is not."""

from typing import NamedTuple

WAYS = {
    "from-0": "the numbering starts at 0",
    "from-1": "the numbering starts at 1",
    "all-games": "they count all games",
    "offers": "they count only games with an offer",
    "finishes": "place and show mean exactly second and third",
    "bets": "place and show mean the bets",
    "totals": "each second number is a number of trials",
    "losses": "each second number is a number of losses",
    "running": "the rows are running totals",
    "separate": "the rows are separate results",
    "each": "each strategy played the whole total",
    "split": "the total was split evenly between the strategies",
}


class Hints(NamedTuple):
    stream: int | None = None
    trials: int | None = None
    """Where the file does not say."""
    read_as: tuple[str, ...] = ()
    """Among `WAYS`."""


class Way(NamedTuple):
    """One side of a doubt."""

    meaning: str
    flag: str
    hints: Hints


class Doubt(NamedTuple):
    taken: Way
    other: Way
    even: bool = False
    """Whether neither is the likelier."""


class Doubts:
    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.noted: dict[str, Doubt] = {}
        self.assumed: list[str] = []

    def pick(self, usual: str, other: str, even: bool = False) -> str:
        hints = self.hints
        if other in hints.read_as:
            return other
        if usual not in hints.read_as:
            ways = (
                Way(WAYS[name], f"--read-as {name}", hints._replace(read_as=(*hints.read_as, name)))
                for name in (usual, other)
            )
            self.noted[other] = Doubt(next(ways), next(ways), even)
        return usual

    def doubt_total(self, taken: int, other: int, source: str) -> None:
        ways = [
            Way(f"they are out of {total:,}{where}", f"--trials {total}", self.hints._replace(trials=total))
            for total, where in ((taken, ""), (other, f", {source}"))
        ]
        self.noted[str(other)] = Doubt(ways[0], ways[1], even=True)

    def assume(self, sentence: str) -> None:
        if sentence not in self.assumed:
            self.assumed.append(sentence)
