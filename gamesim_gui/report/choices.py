"""What a page keeps: the choices that its reader picks or types, and any memory of its own."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic, Self, TypeAlias, TypeVar

from pydantic import JsonValue, TypeAdapter, ValidationError

from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import match

T = TypeVar("T")

SHARED = "shared"
"""Stands for the page's name, in a choice that several pages follow together."""

Picks: TypeAlias = Mapping[str, str]
"""The text that the reader picked or typed for each choice, by its `key`."""

Memories: TypeAlias = Mapping[str, JsonValue]
"""What each page remembers, as JSON under the page's name."""


class Lifetime(Enum):
    """How long a page's choice keeps its value: always, until a reset, or for one run."""

    LASTING = auto()
    UNTIL_RESET = auto()
    """The pick survives a change of rules, but not a reset or a new seed."""
    ONE_RUN = auto()


@dataclass(frozen=True)
class Choice(Generic[T]):
    """A menu if it has options, and otherwise a field to type in. Its value is a `T`."""

    page: str
    """The name of the page that owns the choice, or `SHARED`."""
    name: str
    """The choice's name in the terminal's `--show` and Python's `page`."""
    title: str
    read: Callable[[str], T]
    """Turns the chosen text into the value, or raises InputError."""
    default: str = ""
    _: KW_ONLY
    options: Mapping[str, str] | None = None
    """A menu's label for each text that may be chosen."""
    as_buttons: bool = False
    """True if the window shows the options side by side."""
    depends_on: tuple["Choice[Any]", ...] = ()
    """The choices whose change drops the pick, since it would no longer mean the same."""
    lifetime: Lifetime = Lifetime.LASTING

    @property
    def key(self) -> str:
        """The key of the choice's pick. It includes the page, so two pages may have choices of one name."""
        return f"{self.page}.{self.name}"

    def with_default(self, default: str) -> Self:
        return replace(self, default=default)

    def checked(self, text: str) -> str:
        """Return a person's text as it is kept, or raise InputError if this choice cannot take it."""
        if self.options is not None:
            return match(text, list(self.options), self.name)
        if text.strip():
            self.read(text)
        return text.strip()

    def text_in(self, picks: Picks) -> str:
        """Return the text that was picked, or the default if there is none that the present rules allow."""
        with suppress(InputError):
            if text := picks.get(self.key):
                return self.checked(text)
        return self.default


def or_nothing(read: Callable[[str], T]) -> Callable[[str], T | None]:
    """Wrap a function that parses a field's text, so that an empty field gives None."""
    return lambda text: read(text) if text else None


def with_pick(picks: Picks, choice: Choice[Any], text: str, others: Iterable[Choice[Any]]) -> Picks:
    """Return picks with one choice set to a text, and without those of `others` that depended on it."""
    if picks.get(choice.key) == text:
        return picks
    stale = {other.key for other in others if any(cause.key == choice.key for cause in other.depends_on)}
    return {key: kept for key, kept in picks.items() if key not in stale} | {choice.key: text}


def lasting_picks(picks: Picks, choices: Iterable[Choice[Any]], is_reset: bool) -> Picks:
    """Return the picks that carry on into a fresh run, which is either a reset or has new rules."""
    ended = {Lifetime.ONE_RUN, Lifetime.UNTIL_RESET} if is_reset else {Lifetime.ONE_RUN}
    spent = {choice.key for choice in choices if choice.lifetime in ended}
    return {key: text for key, text in picks.items() if key not in spent}


@dataclass(frozen=True)
class Memory(Generic[T]):
    """What a page keeps besides its choices: one value that pydantic can save. It lasts between launches."""

    page: str
    kind: type[T]
    blank: T
    """The value until the page has remembered another."""

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.kind)

    def value_in(self, memories: Memories) -> T:
        """Return the remembered value, or the blank one if there is none that can be read."""
        if self.page not in memories:
            return self.blank
        try:
            return self._adapter.validate_python(memories[self.page])
        except ValidationError:
            return self.blank

    def stored(self, value: T) -> dict[str, JsonValue]:
        """Return memories that hold just this value."""
        return {self.page: self._adapter.dump_python(value, mode="json")}
