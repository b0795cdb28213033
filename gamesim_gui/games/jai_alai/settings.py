"""This module defines the settings of jai-alai."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveFloat, ValidationInfo, field_validator

from gamesim_gui.engine.settings import (
    ANY_CASE,
    TYPED,
    TYPED_LIST,
    TYPED_OR_EMPTY,
    OnPage,
    Scale,
    Settings,
    Trait,
    typed_with,
)
from gamesim_gui.games.jai_alai.bets import read_bet
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted, read_number, read_payoff, write_money

MOST_BETS = 2000
MOST_PAID = 10**9
LONGEST_NAME = 40


def read_skill(text: str) -> float:
    """Read a skill as a number, or in per cent as a share of points won against rivals of skill 1."""
    if not text.strip().endswith("%"):
        return read_number(text)
    share = read_number(text)
    if not 0 < share < 1:
        raise InputError(f"{quoted(text)} is not a share of points above 0% and below 100%")
    return float(f"{share / (1 - share):.12g}")


class JaiAlaiSettings(Settings):
    """These settings of jai-alai default to Spectacular Seven, with ties to the higher-numbered team."""

    presets_of = "jai-alai"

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
        tuple[Annotated[PositiveFloat, typed_with(read_skill)], ...],
        Field(
            title="Skills",
            description=(
                "One for each team: a beats b with chance a/(a+b). 55% is a share of points won. By default,"
                " equal."
            ),
        ),
        TYPED_LIST,
        OnPage("teams", "Teams and skills…"),
        Trait.ADVANCED,
    ] = ()
    names: Annotated[
        tuple[Annotated[str, Field(max_length=LONGEST_NAME)], ...],
        Field(title="Names", description="One for each team, with commas between."),
        typed_with(lambda text: [name.strip() for name in text.split(",")] if text.strip() else []),
        Trait.UNSEEN,
        Trait.LABEL,
        Trait.REVALUES,
        Trait.OWN,
    ] = ()
    payoffs: Annotated[
        dict[
            str,
            Annotated[
                Annotated[float, Field(gt=0, le=MOST_PAID)] | None,
                typed_with(lambda text: read_payoff(text) if text.strip() else None),
            ],
        ],
        Field(
            title="Posted payoffs",
            description=(
                "Bets, and what $1 returns or the odds: win 1=7.5; win 2=5/2; trifecta box 1-2-4=480 for $2."
            ),
            max_length=MOST_BETS,
        ),
        OnPage("bets", "Bets and payoffs…"),
        Trait.ADVANCED,
        Trait.REVALUES,
        Trait.OWN,
    ] = {}  # noqa: RUF012 (pydantic copies it)

    @field_validator("skills", "names")
    @classmethod
    def _one_a_team(cls, items: tuple[Any, ...], info: ValidationInfo) -> tuple[Any, ...]:
        teams = info.data.get("teams", len(items))
        if items and len(items) != teams:
            raise ValueError(f"{teams} teams need {teams} {info.field_name}, not {len(items)}")
        return items

    @field_validator("payoffs", mode="before")
    @classmethod
    def _read_payoffs(cls, payoffs: Any) -> Any:
        if not isinstance(payoffs, str):
            return payoffs
        pairs = [
            item.partition("=")
            for item in re.split(r"[;\n]|,(?=\s*[A-Za-z])(?!\s*all)", payoffs)
            if item.strip()
        ]
        _refuse_twins([bet.strip() for bet, _, _ in pairs])
        return {bet: payoff for bet, _, payoff in pairs}

    @field_validator("payoffs")
    @classmethod
    def _name_real_bets(cls, payoffs: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        names = [read_bet(bet, info.data.get("teams", 12)).name for bet in payoffs]
        _refuse_twins(names)
        return dict(zip(names, payoffs.values(), strict=True))

    @property
    def doubling_point(self) -> int:
        """The first point that is worth 2, or 0 if points never double."""
        return self.teams if self.double_from is None else self.double_from

    @property
    def skills_differ(self) -> bool:
        return len(set(self.skills)) > 1

    def text(self, name: str) -> str:
        if name == "payoffs":
            return "; ".join(
                f"{bet}={write_money(payoff)}" if payoff else bet for bet, payoff in self.payoffs.items()
            )
        if name == "names":
            return ", ".join(self.names)
        return super().text(name)

    def spoken(self, name: str) -> str:
        if name == "double_from":
            return str(self.doubling_point or "never")
        return "none" if name == "payoffs" and not self.payoffs else super().spoken(name)

    @property
    def team_skills(self) -> tuple[float, ...]:
        return self.skills or (1.0,) * self.teams

    @property
    def team_labels(self) -> list[str]:
        return [f"{team} {name}".strip() for team, name in enumerate(self.names or [""] * self.teams, 1)]

    def scales(self) -> dict[str, Scale]:
        skills = {
            f"skill_{team}": Scale(f"Team {team}'s skill", 0.001, 1000, False, "0.5 to 1.5")
            for team in range(1, self.teams + 1)
        }
        scales = super().scales()
        scales["double_from"] = scales["double_from"]._replace(phrase="the point at which doubling starts")
        return scales | skills

    def at(self, scale: str, value: float) -> Self:
        if not scale.startswith("skill_"):
            return super().at(scale, value)
        team = int(scale.removeprefix("skill_"))
        skills = self.team_skills
        return self.changed(skills=(*skills[: team - 1], value, *skills[team:]))

    def with_form(self, values: Mapping[str, Any]) -> Self:
        if JaiAlaiSettings.read({"teams": values["teams"]}).teams == self.teams:
            return self.changed(**values)
        return self.changed(**values, skills=(), names=(), payoffs={}).with_entries(self.entries({}))

    def entries(self, earlier: Mapping[str, Any]) -> dict[str, Any]:
        """Return the names, skills and bets, with those of teams that have left the game."""
        payoffs = {
            bet: payoff
            for bet, payoff in earlier.get("payoffs", {}).items()
            if bet in self.payoffs or _highest_team(bet) > self.teams
        }
        return {
            "names": [*(self.names or [""] * self.teams), *earlier.get("names", [])[self.teams :]],
            "skills": [*self.team_skills, *earlier.get("skills", [])[self.teams :]],
            "payoffs": payoffs | self.payoffs,
        }

    def with_entries(self, entries: Mapping[str, Any]) -> Self:
        """Return these settings with the entries of their teams. New teams are average and unnamed."""
        names = [*entries["names"], *[""] * self.teams][: self.teams]
        skills = [*entries.get("skills", self.skills), *[1] * self.teams][: self.teams]
        payoffs = {
            read_bet(bet, self.teams).name: payoff
            for bet, payoff in entries["payoffs"].items()
            if _highest_team(bet) <= self.teams
        }
        return self.changed(
            names=names if any(names) else (),
            skills=self.skills if tuple(skills) == self.team_skills else skills,
            payoffs=payoffs,
        )

    def special_values(self) -> dict[str, dict[float, str]]:
        return {"double_from": {0: "never"}}

    def hints(self) -> dict[str, str]:
        return {"double_from": str(self.teams), "skills": "equal"}

    def describe(self) -> str:
        doubling = f"points double from point {self.doubling_point}" if self.doubling_point else "no doubling"
        ties = "to the higher number" if self.ties == "highest" else "played off, fronton-style"
        skills = f"; skills {', '.join(f'{skill:.6g}' for skill in self.skills)}" if self.skills else ""
        return f"{self.teams} teams play to {self.target}; {doubling}; ties {ties}{skills}."


def _highest_team(bet: str) -> int:
    return max(map(int, re.findall(r"\d+", bet)), default=0)


def _refuse_twins(bets: list[str]) -> None:
    for bet, times in Counter(bets).most_common(1):
        if times > 1:
            raise ValueError(f"{quoted(bet)} has more than one payoff")
