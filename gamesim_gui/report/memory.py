"""A memory holds what a page must remember that is not a choice, such as a game in progress."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeAlias, TypeVar

from pydantic import JsonValue, TypeAdapter, ValidationError

T = TypeVar("T")

Memories: TypeAlias = Mapping[str, JsonValue]
"""What each page remembers, as JSON under the page's name."""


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
