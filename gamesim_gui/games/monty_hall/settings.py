"""The settings of Monty Hall, for the stage and the host."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, ValidationInfo, field_validator

from gamesim_gui.engine.settings import TYPED, TYPED_LIST, Chance, Settings, Trait, typed_with
from gamesim_gui.text import words


class MontyHallSettings(Settings):
    """Monty Hall's settings. The default is the standard puzzle."""

    presets_of = "monty-hall"

    doors: Annotated[
        int, Field(ge=3, le=100, title="Doors", description="How many doors there are."), TYPED
    ] = 3
    cars: Annotated[
        int, Field(ge=1, le=99, title="Cars", description="How many doors hide a car."), TYPED, Trait.ADVANCED
    ] = 1
    knowing: Annotated[
        bool,
        Field(
            title="The host knows",
            description="A knowing host opens only goats. An ignorant one opens at random.",
        ),
    ] = True
    opens: Annotated[
        int | None,
        Field(
            ge=1,
            le=98,
            title="Doors opened",
            description="How many doors the host opens, or all for as many as he may.",
        ),
        TYPED,
        typed_with(lambda text: None if text.strip().lower() == "all" else text),
    ] = 1
    offer_on_car: Annotated[
        Chance,
        Field(
            title="Offers a switch if you hold a car",
            description="The chance that the host goes on when the pick hides a car.",
        ),
        Trait.ADVANCED,
    ] = 1
    offer_on_goat: Annotated[
        Chance,
        Field(
            title="Offers a switch if you hold a goat",
            description="The chance that the host goes on when the pick hides a goat.",
        ),
        Trait.ADVANCED,
    ] = 1
    host_bias: Annotated[
        Chance,
        Field(
            title="Opens the higher of two goats",
            description="With three doors, his chance of opening the higher of two goats.",
        ),
        Trait.ADVANCED,
    ] = 0.5
    car_weights: Annotated[
        tuple[Annotated[NonNegativeFloat, TYPED], ...],
        Field(
            title="Car weights", description="One for each door: how often it gets the car. By default, even."
        ),
        TYPED_LIST,
        Trait.ADVANCED,
    ] = ()

    @field_validator("cars")
    @classmethod
    def _leave_a_goat(cls, cars: int, info: ValidationInfo) -> int:
        doors = info.data.get("doors", 100)
        if cars >= doors:
            raise ValueError(f"there must be fewer cars than the {doors} doors, so that there is a goat")
        return cars

    @field_validator("opens")
    @classmethod
    def _leave_a_door(cls, wanted: int | None, info: ValidationInfo) -> int | None:
        opens = wanted or 1
        doors = info.data.get("doors", 100)
        cars = info.data.get("cars", 1)
        sure = doors - cars - 1
        if cars > 1 and info.data.get("knowing") and opens > sure:
            raise ValueError(
                f"a knowing host opens only goats, and with {cars} cars behind {doors} doors"
                f" he may have {f'just {sure}' if sure else 'none'} to choose from"
            )
        if opens > doors - 2:
            raise ValueError(
                f"the host leaves the pick and one other door shut, so he opens at most {doors - 2}"
            )
        return wanted

    @field_validator("host_bias")
    @classmethod
    def _bias_needs_two_goats(cls, bias: float, info: ValidationInfo) -> float:
        may_have_a_bias = info.data.get("doors", 3) == 3 and info.data.get("knowing", True)
        if bias != 0.5 and not may_have_a_bias:
            raise ValueError("only a knowing host with three doors can have a bias, or crawl; use 0.5")
        return bias

    @field_validator("car_weights")
    @classmethod
    def _one_weight_a_door(cls, weights: tuple[float, ...], info: ValidationInfo) -> tuple[float, ...]:
        if weights and info.data.get("cars", 1) != 1:
            raise ValueError("weights place one car, not several")
        doors = info.data.get("doors", len(weights))
        if weights and len(weights) != doors:
            raise ValueError(f"{doors} doors need {doors} weights, not {len(weights)}")
        if weights and not any(weights):
            raise ValueError("at least one weight must be above 0")
        return weights

    @property
    def opened(self) -> int:
        return self.opens or self.doors - 1 - (self.cars if self.knowing else 1)

    @property
    def host_key(self) -> str:
        """The `rules_key` under which a score against this host is kept.

        It is the same however the host was typed: with `all` or that number of doors, and with 1/3 or 33.33%.
        """
        chances = ("offer_on_car", "offer_on_goat", "host_bias")
        rounded = {name: float(f"{getattr(self, name):.4g}") for name in chances}
        return self.model_copy(update={"opens": self.opened, **rounded}).rules_key

    def text(self, name: str) -> str:
        return "all" if name == "opens" and self.opens is None else super().text(name)

    @property
    def always_offers(self) -> bool:
        return self.knowing and self.offer_on_car == self.offer_on_goat == 1

    def hints(self) -> dict[str, str]:
        return {"car_weights": "even"}

    def describe(self) -> str:
        weights = f", placed by weights {self.text('car_weights')}" if self.car_weights else ""
        stage = f"{self.doors} doors hide {words.counted(self.cars, 'car')}{weights}."
        doors = "one other door" if self.opened == 1 else f"{self.opened} other doors"
        if self.knowing:
            opens = (
                f"opens {doors}, knowing that {'it hides a goat' if self.opened == 1 else 'they hide goats'}"
            )
        else:
            opens = f"opens {doors} at random, and makes no offer if he shows a car"
        return f"{stage} The host {opens}.{self.habits()}"

    def habits(self) -> str:
        """Return sentences on when the host goes on and which door he favours, if he is unusual."""
        return self._describe_offers() + self._describe_bias()

    def _describe_offers(self) -> str:
        opens = f" He opens {'a door' if self.opened == 1 else 'doors'}"
        named = {
            (1.0, 1.0): "",
            (1.0, 0.0): f"{opens} only when you have picked a car.",
            (0.0, 1.0): f"{opens} only when you have picked a goat.",
        }
        on_car, on_goat = (words.exact_percent(rate) for rate in (self.offer_on_car, self.offer_on_goat))
        rates = f"{opens} for {on_car} of car picks and {on_goat} of goat picks."
        return named.get((self.offer_on_car, self.offer_on_goat), rates)

    def _describe_bias(self) -> str:
        named = {0.5: "", 0.0: " Of two goats he always shows the lower-numbered."}
        share = words.exact_percent(self.host_bias)
        return named.get(self.host_bias, f" Of two goats he shows the higher-numbered {share} of the time.")
