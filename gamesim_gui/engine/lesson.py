"""What a class has added to a run. It is saved with the run, and plays no part in its trials."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MAX_CLASS_ROWS = 2000


@dataclass(frozen=True)
class ClassRow:
    """One student's or group's own results, by the names of rates."""

    name: str = ""
    stream: int = 0
    hits: Mapping[str, int] = field(default_factory=dict)
    of: Mapping[str, int] = field(default_factory=dict)
    """Where each rate has its own number of trials."""


@dataclass(frozen=True)
class Lesson:
    guesses: Mapping[str, int] = field(default_factory=dict)
    """Hands raised, by the answer that they were raised for."""
    rows: tuple[ClassRow, ...] = ()
    choices: Mapping[str, str] = field(default_factory=dict)
    """Those of the lesson's pages, from which their studies are worked out again."""

    @property
    def has_class(self) -> bool:
        return bool(self.guesses or self.rows)
