"""One model holds a game's settings. The form, the flags, the saved file and the validation come from it."""

import json
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic.fields import FieldInfo

from gamesim_gui.engine.presets import presets
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import list_items, match, read_number, write_chance, write_number


class Trait(Enum):
    """A mark in a setting's annotation, which says how the form, the presets or a run treat it."""

    ADVANCED = "The form shows it under More."
    UNSEEN = "The form leaves it out, since it is set in some other way."
    LABEL = "It only names things, so a command that repeats the run leaves it out."
    SLIDER = "The form gives it a slider too."
    REVALUES = "It changes what trials are worth and not how they go, so a run survives a change to it."
    OWN = "It is the person's own, so a preset leaves it as it is."


def _number(value: Any) -> Any:
    return read_number(value) if isinstance(value, str) and value.strip() else value


def _number_or_nothing(value: Any) -> Any:
    return None if isinstance(value, str) and not value.strip() else _number(value)


def typed_with(read: Callable[[str], Any]) -> BeforeValidator:
    """Return a validator that lets a field take text too, which `read` turns into a value."""
    return BeforeValidator(lambda value: read(value) if isinstance(value, str) else value)


TYPED = BeforeValidator(_number)
TYPED_OR_EMPTY = BeforeValidator(_number_or_nothing)
TYPED_LIST = typed_with(list_items)
"""Parts typed text into a list, whose items need a validator of their own."""
ANY_CASE = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)

Chance = Annotated[float, Field(ge=0, le=1), TYPED, Trait.SLIDER]


class SettingsError(InputError):
    """Settings cannot be used. `problems` gives the reason at each field."""

    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__("; ".join(f"{name}: {reason}" for name, reason in problems.items()))
        self.problems = problems


class OnPage(NamedTuple):
    """An annotation for a setting that is edited on a results `page`, which the form's `button` opens."""

    page: str
    button: str


class Scale(NamedTuple):
    """A numeric setting that a sweep can vary."""

    title: str
    least: float
    most: float
    whole: bool
    usual: str = ""
    """A sweep's default range, as typed text. If it is empty, the range starts at `least`."""
    phrase: str = ""
    """The setting's name in a sentence, if its title would not read well there."""


class Settings(BaseModel):
    """The base of each game's settings, which are its frozen, checked fields.

    A check that spans fields belongs to the last of them, where the form then explains it.
    """

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, validate_default=True, defer_build=True
    )

    presets_of: ClassVar[str] = ""
    """The game whose presets can be chosen with `preset=`."""

    @model_validator(mode="before")
    @classmethod
    def _start_from_preset(cls, values: dict[str, Any]) -> dict[str, Any]:
        return cls.over_preset(values)

    @classmethod
    def over_preset(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Return values with their `preset`, if they name one, replaced by the values that it stands for."""
        if "preset" not in values:
            return values
        known = presets(cls.presets_of)
        others = dict(values)
        return known[match(others.pop("preset"), list(known), "preset")].values | others

    @classmethod
    def read(cls, values: Mapping[str, Any]) -> Self:
        """Make settings from values or typed text, or raise SettingsError with plain words for each fault."""
        try:
            return cls.model_validate(dict(values))
        except ValidationError as error:
            problems: dict[str, str] = {}
            for fault in error.errors():
                name = str(fault["loc"][0])
                problems.setdefault(name, _reason(cls.model_fields.get(name), fault))
            raise SettingsError(problems) from None

    def changed(self, **changes: Any) -> Self:
        """Return a copy of these settings with some fields changed, and check it as `read` does."""
        return self.read({**dict(self), **changes})

    def describe(self) -> str:
        """Return the rules in a sentence or two."""
        fields = type(self).model_fields
        return (
            "; ".join(f"{field.title or name}: {self.spoken(name)}" for name, field in fields.items()) + "."
        )

    def hints(self) -> dict[str, str]:
        """Return what an empty value means, for each field that may be left empty."""
        return {}

    def scales(self) -> dict[str, Scale]:
        """Return the numeric settings that a sweep can vary, by name."""
        return {
            name: Scale(field.title or name, *span, field.annotation is not float)
            for name, field in type(self).model_fields.items()
            if (span := limits(field))
        }

    def at(self, scale: str, value: float) -> Self:
        """Return a copy of these settings with the numeric setting named `scale` set to `value`."""
        return self.changed(**{scale: value})

    def with_form(self, values: Mapping[str, Any]) -> Self:
        """Return these settings with the form's values. A game may adjust the other fields to match them."""
        return self.changed(**values)

    @property
    def own_entries(self) -> dict[str, Any]:
        """The value of each filled-in field that presets leave alone, such as the teams' names."""
        return {name: getattr(self, name) for name in self.fields_with(Trait.OWN) if getattr(self, name)}

    def entries(self, earlier: Mapping[str, Any]) -> dict[str, Any]:
        """Return the details that a person has typed in, such as teams' names, by field.

        `earlier` entries that no longer fit, such as the name of a team that was removed, are kept too.
        """
        return {}

    def with_entries(self, entries: Mapping[str, Any]) -> Self:
        """Return these settings with the typed-in details that fit, such as a name for each present team."""
        return self

    @classmethod
    def fields_with(cls, trait: Trait) -> set[str]:
        return {name for name, field in cls.model_fields.items() if trait in field.metadata}

    def special_values(self) -> dict[str, dict[float, str]]:
        """Return the numbers that have a special meaning, by field, as in `{"double_from": {0: "never"}}`."""
        return {}

    def unused(self) -> set[str]:
        """Return the fields that the other settings leave with no effect."""
        return set()

    def text(self, name: str) -> str:
        """Return a field's value as it would be typed."""
        value = getattr(self, name)
        if (special := self.special_values().get(name)) and value in special:
            return special[value]
        if isinstance(value, tuple):
            return ", ".join(map(write_number, value))
        if isinstance(value, float):
            return write_number(value)
        return "" if value is None else str(value)

    def spoken(self, name: str) -> str:
        """Return a field's value as it would be read out, or its meaning if it is empty."""
        if limits(type(self).model_fields[name]) == (0, 1):
            return write_chance(getattr(self, name))
        value = getattr(self, name)
        if isinstance(value, bool):
            return "yes" if value else "no"
        return self.text(name) or self.hints().get(name, "none")

    def differences(self, other: "Settings") -> dict[str, tuple[str, str]]:
        """Return this value and the other's for each setting in which the two differ, by its title.

        A person's own entries that leave the trials alone, such as names, are left out.
        """
        asides = self.fields_with(Trait.OWN) & self.fields_with(Trait.REVALUES)
        pairs = {
            field.title or name: (self.spoken(name), other.spoken(name))
            for name, field in type(self).model_fields.items()
            if name not in asides | (self.unused() & other.unused())
        }
        return {title: pair for title, pair in pairs.items() if pair[0] != pair[1]}

    def plays_like(self, other: "Settings") -> bool:
        """Say whether the same seed gives the same trials under these settings and the other's."""
        return self.rules_key == other.rules_key

    @property
    def rules_key(self) -> str:
        """JSON that identifies the rules: the settings that affect how trials go.

        Default values are left out, so that adding a field does not change it.
        """
        revaluing = self.fields_with(Trait.REVALUES)
        return json.dumps(
            self.model_dump(mode="json", exclude=revaluing, exclude_defaults=True), sort_keys=True
        )


def preset_title(game: str, settings: Settings) -> str:
    """Return the title of the game's preset that has these settings, a person's own entries apart, or ""."""
    own = settings.fields_with(Trait.OWN)
    rules = settings.model_dump(exclude=own)
    for preset in presets(game).values():
        if settings.read(preset.values).model_dump(exclude=own) == rules:
            return preset.title
    return ""


def limits(field: FieldInfo) -> tuple[float, float] | None:
    """Return the least and the most that a numeric field may be, or None unless it has both."""
    found = {
        name: getattr(mark, name) for mark in field.metadata for name in ("ge", "le") if hasattr(mark, name)
    }
    return (found["ge"], found["le"]) if len(found) == 2 else None


def _reason(field: FieldInfo | None, fault: Mapping[str, Any]) -> str:
    """Put one of pydantic's faults into plain words."""
    if field is None:
        return "there is no such setting"
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    if span := limits(field):
        kind = "number" if field.annotation is float else "whole number"
        share = ", or a percentage such as 60%" if span == (0, 1) and field.annotation is float else ""
        return f"must be a {kind} from {span[0]:,} to {span[1]:,}{share}"
    return str(fault["msg"]).replace("Input should", "each must" if len(fault["loc"]) > 1 else "must")
