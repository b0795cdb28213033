"""What a column of a class's table can mean, and which meanings cannot stand together."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from gamesim_gui.classroom.tables.titles import TitleReader
from gamesim_gui.text.typed import quoted

ColumnPart: TypeAlias = Literal["unused", "name", "stream", "outcome", "hits", "misses", "of", "split"]
"""The kind of thing that a column holds, such as students' names or wins (`hits`).

`of` is an outcome's number of trials, and `split` is a number of trials to divide among all the outcomes.
"""

TRIALS: tuple[ColumnPart, ...] = ("of", "misses", "split")
"""The kinds of column that give an outcome's number of trials: directly, as losses, or as a total."""


class Meaning(NamedTuple):
    part: ColumnPart
    outcome: int | None = None
    """The index of the outcome that the column is about.

    None means the outcome that each row names or, if rows name none, every outcome.
    """
    first: int = 1
    """The first outcome's number, in a column that names outcomes by number."""


UNUSED = Meaning("unused")
NAME = Meaning("name")
STREAM = Meaning("stream")


def labels(reader: TitleReader) -> dict[Meaning, str]:
    """Return every meaning that a column may have, with the words for it."""
    game = reader.game
    grid = reader.grid
    kind = reader.game.wording.outcome_noun.capitalize()
    found = {UNUSED: "Leave out", NAME: "Name"}
    if len(game.rules) > 1:
        found[STREAM] = game.stream_noun.capitalize()
    for at, outcome in enumerate(grid.outcomes):
        if grid.trials_noun:
            found[Meaning("hits", at)] = f"{outcome} wins"
            found[Meaning("of", at)] = f"{outcome} {grid.trials_noun}"
            found[Meaning("misses", at)] = f"{outcome} losses"
        else:
            found[Meaning("hits", at)] = f"{kind} {outcome}" if reader.vocabulary.numbered else outcome
    if reader.vocabulary.numbered:
        found |= {Meaning("outcome", first=first): f"Which {kind.lower()}, from {first}" for first in (1, 0)}
    else:
        found[Meaning("outcome")] = f"Which {kind.lower()}"
    if not grid.trials_noun:
        return found | {Meaning("hits"): "How many"}
    trials = grid.trials_noun.capitalize()
    return found | {
        Meaning("hits"): "Wins",
        Meaning("misses"): "Losses",
        Meaning("of"): f"{trials} of each",
        Meaning("split"): f"{trials}, split evenly",
    }


def clashes(meanings: Sequence[Meaning], reader: TitleReader) -> list[str]:
    """Return the reasons why columns cannot have these meanings together, such as two with the same one."""
    named = labels(reader)
    noun = reader.game.wording.outcome_noun
    parts = Counter(meaning.part for meaning in meanings)
    found = []
    for meaning, times in Counter(meanings).items():
        if times > 1 and meaning.part not in ("name", "unused", "outcome"):
            first, second, *_ = (at + 1 for at, each in enumerate(meanings) if each == meaning)
            found.append(f"two columns ({first} and {second}) are taken for {quoted(named[meaning])}")
    # Where nothing else is counted, each such column may be one trial.
    if parts["outcome"] > 1 and (parts["hits"] or reader.grid.trials_noun):
        found.append(f"two columns say which {noun} a row is about")
    if parts["outcome"] and any(meaning.outcome is not None for meaning in meanings):
        found.append(f"both its rows and its titles name a {noun}")
    if not parts["outcome"] and (Meaning("hits") in meanings or not parts["hits"]):
        found.append(f"no column is taken for a {noun}")
    for meaning in meanings:
        has_wins = Meaning("hits", meaning.outcome) in meanings or (
            meaning.outcome is None and meaning.part != "misses"
        )
        if meaning.part in TRIALS and not has_wins:
            found.append(
                f"a column is taken for {quoted(named[meaning])}, but none for the wins that go with it"
            )
    return found
