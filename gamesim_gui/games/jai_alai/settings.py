"""The settings of jai-alai."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    PositiveFloat,
    ValidationInfo,
    field_validator,
)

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
from gamesim_gui.games.jai_alai.bets import read_bet, teams_named_in
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted, read_money, read_number, read_payoff, write_money

MOST_BETS = 2000
MOST_PAID = 10**9
LONGEST_NAME = 40
_NEVER = "never"
USUAL_STAKE = 2.0


def read_skill(text: str) -> float:
    """Read a skill that was typed as a number, such as `1.5`, or as a percentage, such as `60%`.

    A percentage is the share of points won against a team of skill 1.
    """
    if not text.strip().endswith("%"):
        return read_number(text)
    share = read_number(text)
    if not 0 < share < 1:
        raise InputError(f"{quoted(text)} is not a share of points above 0% and below 100%")
    return float(f"{share / (1 - share):.12g}")


def read_stake(text: str) -> float:
    """Read the stake on one ticket. With no text, that is the usual stake."""
    stake = read_money(text) if text.strip() else USUAL_STAKE
    if not 0.01 <= stake <= MOST_PAID:
        raise InputError(f"{quoted(text.strip())} is not a stake from $0.01 to ${MOST_PAID:,}")
    return stake


class JaiAlaiSettings(Settings):
    """Jai-alai's settings. The default is Spectacular Seven, with ties to the higher-numbered team."""

    presets_of = "jai-alai"

    teams: Annotated[int, Field(ge=3, le=12, title="Teams", description="How many teams play."), TYPED] = 8
    target: Annotated[int, Field(ge=1, le=15, title="Target", description="The score that wins."), TYPED] = 7
    double_from: Annotated[
        int | None,
        Field(
            ge=0,
            le=200,
            title="Double from point",
            description="The first point that is worth 2, or never. By default, the number of teams.",
        ),
        TYPED_OR_EMPTY,
        typed_with(lambda text: 0 if text.strip().lower() == _NEVER else text),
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
        Trait.OWN,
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
    slip: Annotated[
        Annotated[
            dict[str, Annotated[float, Field(ge=0.01, le=MOST_PAID), typed_with(read_stake)]],
            Field(max_length=MOST_BETS),
        ]
        | None,
        Field(
            title="Slip",
            description=(
                "Your bets, and the stake on each ticket: win 1=5; exacta 1-4=2, or none. By default, $2 on"
                " every bet among the payoffs."
            ),
        ),
        Trait.UNSEEN,
        Trait.REVALUES,
        Trait.OWN,
    ] = None

    @field_validator("skills", "names")
    @classmethod
    def _one_a_team(cls, items: tuple[Any, ...], info: ValidationInfo) -> tuple[Any, ...]:
        teams = info.data.get("teams", len(items))
        if items and len(items) != teams:
            raise ValueError(f"{teams} teams need {teams} {info.field_name}, not {len(items)}")
        return items

    @field_validator("payoffs", "slip", mode="before")
    @classmethod
    def _read_bets(cls, bets: Any, info: ValidationInfo) -> Any:
        if not isinstance(bets, str):
            return bets
        if bets.strip().lower() == "none":
            return {}
        pairs = [
            item.partition("=")
            for item in re.split(r"[;\n]|,(?=\s*[A-Za-z])(?!\s*all)", bets)
            if item.strip()
        ]
        _refuse_twins([bet.strip() for bet, _, _ in pairs], info)
        return {bet: amount for bet, _, amount in pairs}

    @field_validator("payoffs", "slip")
    @classmethod
    def _name_real_bets(cls, bets: dict[str, Any] | None, info: ValidationInfo) -> dict[str, Any] | None:
        if bets is None:
            return None
        names = [read_bet(bet, info.data.get("teams", 12)).name for bet in bets]
        _refuse_twins(names, info)
        return dict(zip(names, bets.values(), strict=True))

    @field_validator("slip")
    @classmethod
    def _shorten_the_default_slip(cls, slip: dict[str, float] | None, info: ValidationInfo) -> Any:
        """Store the default slip as None, so that settings which mean the same are equal.

        The default slip has the usual stake on each bet that has an entry in `payoffs`.
        """
        default = [(bet, USUAL_STAKE) for bet in info.data.get("payoffs", ())]
        return None if slip is None or list(slip.items()) == default else slip

    @property
    def stakes(self) -> dict[str, float]:
        """The amount staked on each ticket of each bet on the slip."""
        return dict.fromkeys(self.payoffs, USUAL_STAKE) if self.slip is None else self.slip

    @property
    def doubling_point(self) -> int:
        """The number of the first point that is worth 2, or 0 if points never double."""
        return self.teams if self.double_from is None else self.double_from

    @property
    def skills_differ(self) -> bool:
        return len(set(self.skills)) > 1

    def text(self, name: str) -> str:
        if name in ("payoffs", "slip"):
            bets = self.payoffs if name == "payoffs" else self.stakes
            typed = (f"{bet}={write_money(amount)}" if amount else bet for bet, amount in bets.items())
            return "; ".join(typed) or "none"
        if name == "names":
            return ", ".join(self.names)
        return super().text(name)

    def spoken(self, name: str) -> str:
        if name == "double_from":
            return str(self.doubling_point or "never")
        return super().spoken(name)

    @property
    def team_skills(self) -> tuple[float, ...]:
        return self.skills or (1.0,) * self.teams

    @property
    def team_labels(self) -> list[str]:
        return [f"{team} {name}".strip() for team, name in enumerate(self.names or [""] * self.teams, 1)]

    def name_of(self, team: int) -> str:
        """Return the name of a team, counted from 1, or no text if it has none."""
        return self.names[team - 1] if self.names else ""

    def names_in(self, bet: str) -> str:
        """List the teams that a bet names, or return no text if none of them has a name."""
        teams = teams_named_in(bet)
        if not any(map(self.name_of, teams)):
            return ""
        return ", ".join(self.name_of(team) or f"team {team}" for team in teams)

    def bet_label(self, bet: str) -> str:
        """Write a bet with its teams' names, as in `exacta 1-4 (Ann, Bo)`."""
        return f"{bet} ({names})" if (names := self.names_in(bet)) else bet

    def scales(self) -> dict[str, Scale]:
        skills = {
            f"skill_{team}": Scale(f"Team {team}'s skill", 0.001, 1000, False, "0.5 to 1.5")
            for team in range(1, self.teams + 1)
        }
        scales = super().scales()
        scales["double_from"] = scales["double_from"]._replace(phrase="the first doubled point")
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
        return self.changed(**values, skills=(), names=(), payoffs={}, slip=None).with_entries(
            self.entries({})
        )

    def entries(self, earlier: Mapping[str, Any]) -> dict[str, Any]:
        """Return the names, skills, payoffs and slip, with those from `earlier` for any removed teams."""
        payoffs = earlier.get("payoffs", {})
        stakes = earlier.get("slip", dict.fromkeys(payoffs, USUAL_STAKE))
        return {
            "names": [*(self.names or [""] * self.teams), *earlier.get("names", [])[self.teams :]],
            "skills": [*self.team_skills, *earlier.get("skills", [])[self.teams :]],
            "payoffs": self._with_those_set_aside(self.payoffs, payoffs),
            "slip": self._with_those_set_aside(self.stakes, stakes),
        }

    def _with_those_set_aside(self, bets: dict[str, Any], earlier: Mapping[str, Any]) -> dict[str, Any]:
        return {bet: earlier[bet] for bet in earlier if bet in bets or not self._has_room_for(bet)} | bets

    def _has_room_for(self, bet: str) -> bool:
        return all(team <= self.teams for team in teams_named_in(bet))

    def _that_fit(self, bets: Mapping[str, Any]) -> dict[str, Any]:
        return {read_bet(bet, self.teams).name: bets[bet] for bet in bets if self._has_room_for(bet)}

    def with_entries(self, entries: Mapping[str, Any]) -> Self:
        """Return these settings with the names, skills and bets in `entries` that fit the number of teams.

        New teams are average and unnamed.
        """
        names = [*entries["names"], *[""] * self.teams][: self.teams]
        skills = [*entries.get("skills", self.skills), *[1] * self.teams][: self.teams]
        return self.changed(
            names=names if any(names) else (),
            skills=self.skills if tuple(skills) == self.team_skills else skills,
            payoffs=self._that_fit(entries["payoffs"]),
            slip=self._that_fit(entries["slip"]),
        )

    def special_values(self) -> dict[str, dict[float, str]]:
        return {"double_from": {0: _NEVER}}

    def hints(self) -> dict[str, str]:
        return {"double_from": str(self.teams), "skills": "equal"}

    def describe(self) -> str:
        doubling = f"points double from point {self.doubling_point}" if self.doubling_point else "no doubling"
        ties = "go to the higher number" if self.ties == "highest" else "are played off, fronton-style"
        skills = f"; skills {', '.join(f'{skill:.6g}' for skill in self.skills)}" if self.skills else ""
        return f"{self.teams} teams play to {self.target}; {doubling}; ties {ties}{skills}."


def _refuse_twins(bets: list[str], info: ValidationInfo) -> None:
    for bet, times in Counter(bets).most_common(1):
        if times > 1:
            amount = "stake" if info.field_name == "slip" else "payoff"
            raise ValueError(f"{quoted(bet)} has more than one {amount}")
