"""The settings of Plinko."""

from typing import Annotated, Any

from pydantic import Field, ValidationInfo, field_validator

from gamesim_gui.engine.settings import TYPED, TYPED_LIST, Chance, Settings, Trait, typed_with
from gamesim_gui.text import words
from gamesim_gui.text.typed import read_money, write_money, write_number

TELEVISION_PRIZES = (100.0, 500.0, 1000.0, 0.0, 10000.0, 0.0, 1000.0, 500.0, 100.0)


def _bins(slots: int, rows: int, walls: bool) -> int:
    return slots - rows % 2 if walls else rows + 1


class PlinkoSettings(Settings):
    """The defaults are today's television board."""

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
            description="One for each bin. By default television's, on a walled board with nine.",
        ),
        TYPED_LIST,
        Trait.ADVANCED,
        Trait.REVALUES,
    ] = ()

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
        """Empty on a board with no prizes."""
        return self.prizes or (
            TELEVISION_PRIZES if self.walls and self.bins == len(TELEVISION_PRIZES) else ()
        )

    @property
    def bin_numbers(self) -> range:
        """As people read them. The quincunx's count the moves to the right, from 0."""
        return range(self.walls, self.walls + self.bins)

    @classmethod
    def from_format_1(cls, values: dict[str, Any]) -> dict[str, Any]:
        """A quincunx with nine bins had television's prizes too."""
        had_them = values.get("walls") is False and values.get("rows") == 8 and not values.get("prizes")
        return values | {"prizes": TELEVISION_PRIZES} if had_them else values

    def text(self, name: str) -> str:
        return ", ".join(map(write_money, self.prizes)) if name == "prizes" else super().text(name)

    def hints(self) -> dict[str, str]:
        return {"prizes": ", ".join(map(write_money, self.bin_prizes)) or "none"}

    def unused(self) -> set[str]:
        return set() if self.walls else {"slots"}

    def describe(self) -> str:
        board = f"{self.slots} slots" if self.walls else "One slot and no walls"
        odds = (
            "at even odds"
            if self.right == 0.5
            else f"going right {words.exact_percent(self.right)} of the time"
        )
        prizes = self.bin_prizes
        if len(prizes) > 13:
            pays = f"; prizes from {words.money(min(prizes))} to {words.money(max(prizes))}"
        else:
            pays = f"; prizes {', '.join(map(write_number, prizes))}" if prizes else ""
        return f"{board}; {words.counted(self.rows, 'move')} {odds}{pays}."
