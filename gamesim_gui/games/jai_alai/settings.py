"""The settings of jai-alai."""

import re
from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import Field, PositiveFloat, ValidationInfo, field_validator

from gamesim_gui.engine.settings import (
    ANY_CASE,
    TYPED,
    TYPED_LIST,
    TYPED_OR_EMPTY,
    Settings,
    Trait,
    typed_with,
)
from gamesim_gui.games.jai_alai.bets import bet_name
from gamesim_gui.text.typed import quoted, read_payoff, write_money


class JaiAlaiSettings(Settings):
    """The defaults are Spectacular Seven, with ties to the higher-numbered team."""

    teams: Annotated[int, Field(ge=3, le=12, title="Teams", description="How many teams play."), TYPED] = 8
    target: Annotated[int, Field(ge=1, le=15, title="Target", description="The score that wins."), TYPED] = 7
    double_from: Annotated[
        int | None,
        Field(
            ge=0,
            le=200,
            title="Double from point",
            description="The first point that is worth 2. 0 is never. By default, the number of teams.",
        ),
        TYPED_OR_EMPTY,
    ] = None
    ties: Annotated[
        Literal["highest", "playoff"],
        Field(title="Ties go to", description="The higher-numbered team, or a fronton-style playoff."),
        ANY_CASE,
        Trait.ADVANCED,
    ] = "highest"
    skills: Annotated[
        tuple[Annotated[PositiveFloat, TYPED], ...],
        Field(
            title="Skills", description="One for each team: a beats b with chance a/(a+b). By default, equal."
        ),
        TYPED_LIST,
        Trait.ADVANCED,
    ] = ()
    payoffs: Annotated[
        dict[str, Annotated[float, Field(gt=0, le=1e9), typed_with(read_payoff)]],
        Field(
            title="Posted payoffs",
            description=(
                "What $1 returns, stake included, or the odds: win 1=7.5; win 2=5/2; exacta 1-4=+3900."
            ),
        ),
        Trait.ADVANCED,
        Trait.REVALUES,
    ] = {}  # noqa: RUF012 (pydantic copies it)

    @field_validator("skills")
    @classmethod
    def _one_skill_a_team(cls, skills: tuple[float, ...], info: ValidationInfo) -> tuple[float, ...]:
        if skills and len(skills) != (teams := info.data.get("teams", len(skills))):
            raise ValueError(f"{teams} teams need {teams} skills, not {len(skills)}")
        return skills

    @field_validator("payoffs", mode="before")
    @classmethod
    def _read_payoffs(cls, payoffs: Any) -> Any:
        if not isinstance(payoffs, str):
            return payoffs
        pairs = [item.partition("=") for item in re.split(r";|,(?=\s*[A-Za-z])", payoffs) if item.strip()]
        if not all(equals for _, equals, _ in pairs):
            raise ValueError("write each as bet=payoff, like win 1=7.5")
        _refuse_twins([bet.strip() for bet, _, _ in pairs])
        return {bet: payoff for bet, _, payoff in pairs}

    @field_validator("payoffs")
    @classmethod
    def _name_real_bets(cls, payoffs: dict[str, float], info: ValidationInfo) -> dict[str, float]:
        names = [bet_name(bet, info.data.get("teams", 12)) for bet in payoffs]
        _refuse_twins(names)
        return dict(zip(names, payoffs.values(), strict=True))

    @property
    def doubling_point(self) -> int:
        """0 is never."""
        return self.teams if self.double_from is None else self.double_from

    @property
    def skills_differ(self) -> bool:
        return len(set(self.skills)) > 1

    def text(self, name: str) -> str:
        if name == "payoffs":
            return "; ".join(f"{bet}={write_money(payoff)}" for bet, payoff in self.payoffs.items())
        return super().text(name)

    def spoken(self, name: str) -> str:
        if name == "double_from":
            return str(self.doubling_point or "never")
        return "none" if name == "payoffs" and not self.payoffs else super().spoken(name)

    def special_values(self) -> dict[str, dict[float, str]]:
        return {"double_from": {0: "never"}}

    def hints(self) -> dict[str, str]:
        return {"double_from": str(self.teams), "skills": "equal", "payoffs": "win 1=7.5"}

    def describe(self) -> str:
        doubling = f"points double from point {self.doubling_point}" if self.doubling_point else "no doubling"
        ties = "to the higher number" if self.ties == "highest" else "played off, fronton-style"
        skills = f"; skills {self.text('skills')}" if self.skills else ""
        return f"{self.teams} teams play to {self.target}; {doubling}; ties {ties}{skills}."


def _refuse_twins(bets: list[str]) -> None:
    for bet, times in Counter(bets).most_common(1):
        if times > 1:
            raise ValueError(f"{quoted(bet)} has more than one payoff")
