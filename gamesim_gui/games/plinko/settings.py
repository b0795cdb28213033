"""The settings of Plinko."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from gamesim_gui.engine.settings import TYPED, TYPED_LIST, Chance, Settings, Trait, typed_with
from gamesim_gui.text import words
from gamesim_gui.text.typed import list_items, read_money, read_number, write_money, write_number
from gamesim_gui.text.words import Unit

_TIMES = re.compile(r"[xX×]")
TELEVISION_PRIZES = (100.0, 500.0, 1000.0, 0.0, 10000.0, 0.0, 1000.0, 500.0, 100.0)


def _bins(slots: int, rows: int, walls: bool) -> int:
    return slots - rows % 2 if walls else rows + 1


def _has_a_multiplier(prizes: Any) -> bool:
    """Say whether any prize, in one text or in a list, is written like 0.3x."""
    items = prizes if isinstance(prizes, list | tuple) else [prizes]
    return any(isinstance(each, str) and _TIMES.search(each) for each in items)


class PlinkoSettings(Settings):
    """Plinko's settings. The default is today's television board."""

    presets_of = "plinko"

    slots: Annotated[
        int, Field(ge=2, le=26, title="Slots", description="How many slots there are."), TYPED
    ] = 9
    rows: Annotated[
        int,
        Field(ge=1, le=200, title="Moves", description="How many moves a disk makes."),
        TYPED,
        Trait.SLIDER,
    ] = 12
    right: Annotated[
        Chance, Field(title="Chance of right", description="The chance of each move going right.")
    ] = 0.5
    walls: Annotated[
        bool,
        Field(title="Walls", description="Without walls, the board is Galton's quincunx, and has one slot."),
        Trait.ADVANCED,
    ] = True
    prizes: Annotated[
        tuple[Annotated[float, Field(ge=0, le=1_000_000_000), typed_with(read_money)], ...],
        Field(
            title="Prizes",
            description=(
                "One for each bin: amounts, or multipliers like 0.3x. By default television's, on a walled"
                " board with nine."
            ),
        ),
        TYPED_LIST,
        Trait.ADVANCED,
        Trait.REVALUES,
    ] = ()

    multipliers: Annotated[
        bool,
        Field(
            title="Multipliers",
            description="The prizes multiply a stake. Writing them like 0.3x says so too.",
        ),
        Trait.UNSEEN,
        Trait.REVALUES,
    ] = False

    @model_validator(mode="before")
    @classmethod
    def _notice_multipliers(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Set `multipliers` if the prizes are typed like 0.3x, and clear it if there are no prizes."""
        values = cls.over_preset(values)  # since a subclass's validator runs before its parent's
        prizes = values.get("prizes", ())
        if not _has_a_multiplier(prizes):
            return values if prizes else values | {"multipliers": False}
        return values | {"multipliers": True}

    @field_validator("prizes", mode="before")
    @classmethod
    def _read_multipliers(cls, prizes: Any) -> Any:
        items = list_items(re.sub(r"\s+(?=[xX×])", "", prizes)) if isinstance(prizes, str) else prizes
        if not _has_a_multiplier(items):
            return prizes
        if any(not _TIMES.search(str(each)) and str(each) != "0" for each in items):
            raise ValueError("write every prize as a multiplier, like 0.3x, or none")
        return [read_number(_TIMES.sub("", str(each))) for each in items]

    @field_validator("prizes")
    @classmethod
    def _one_prize_a_bin(cls, prizes: tuple[float, ...], info: ValidationInfo) -> tuple[float, ...]:
        if prizes and {"slots", "rows", "walls"} <= info.data.keys():
            bins = _bins(info.data["slots"], info.data["rows"], info.data["walls"])
            if len(prizes) != bins:
                has = words.counted(bins, "bin")
                raise ValueError(f"this board has {has}, not {len(prizes)}: give a prize for each, or none")
        return prizes

    @property
    def slot_count(self) -> int:
        return self.slots if self.walls else 1

    @property
    def bins(self) -> int:
        return _bins(self.slots, self.rows, self.walls)

    @property
    def bin_prizes(self) -> tuple[float, ...]:
        """The bins' prizes in order, or none on a board that has no prizes."""
        if self.prizes:
            return self.prizes
        return TELEVISION_PRIZES if self.walls and self.bins == len(TELEVISION_PRIZES) else ()

    @property
    def bin_numbers(self) -> range:
        """The numbers that the bins are shown with: from 1, or on a board with no walls from 0.

        With no walls, a bin's number is the number of moves to the right that reach it.
        """
        return range(self.walls, self.walls + self.bins)

    def with_form(self, values: Mapping[str, Any]) -> Self:
        return super().with_form({**values, "multipliers": False})

    @property
    def unit(self) -> Unit:
        return "return" if self.multipliers else "money"

    def typed_prize(self, prize: float) -> str:
        return f"{write_number(prize)}x" if self.multipliers else write_money(prize)

    def prize_text(self, prize: float) -> str:
        return f"{prize:,.10g}×" if self.multipliers else words.money(prize)

    def text(self, name: str) -> str:
        return ", ".join(map(self.typed_prize, self.prizes)) if name == "prizes" else super().text(name)

    def hints(self) -> dict[str, str]:
        return {"prizes": ", ".join(map(write_money, self.bin_prizes)) or "none"}

    def unused(self) -> set[str]:
        return {"multipliers"} if self.walls else {"multipliers", "slots"}

    def describe(self) -> str:
        board = f"{self.slots} slots" if self.walls else "No walls"
        odds = (
            "at even odds"
            if self.right == 0.5
            else f"going right {words.exact_percent(self.right)} of the time"
        )
        prizes = self.bin_prizes
        if tuple(prizes) == tuple(TELEVISION_PRIZES) and not self.multipliers:
            pays = "; television's prizes"
        elif len(prizes) > 13:
            pays = f"; prizes from {self.prize_text(min(prizes))} to {self.prize_text(max(prizes))}"
        elif prizes:
            write = self.typed_prize if self.multipliers else write_number
            pays = f"; prizes {', '.join(map(write, prizes))}"
        else:
            pays = ""
        return f"{board}; {words.counted(self.rows, 'move')} {odds}{pays}."
