"""The table of teams: names and skills, with each team's chance of winning."""

from collections.abc import Sequence

import numpy as np

from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings, read_skill
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import Bars, ReferenceLine, Series
from gamesim_gui.report.page import PageContent, Results
from gamesim_gui.report.tables import Column, Grid, Table, exact_column, percent_column
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_number

_TITLES = ["Team", "Name", "Skill", "Points won", "Exact chance"]
_NAME, _SKILL, _SHARE = 1, 2, 3


def teams_page(rates: JaiAlaiRates, settings: JaiAlaiSettings, results: Results) -> PageContent:
    wins, skills = results.read(rates.win), np.array(settings.team_skills)
    names, shares = list(settings.names or [""] * settings.teams), skills / (1 + skills)

    def edit(top: int, left: int, block: Sequence[Sequence[str]]) -> Change:
        if top + len(block) > settings.teams:
            raise InputError(
                f"that is {words.counted(len(block), 'row')}, and there is room for {settings.teams - top}"
            )
        new_names, new_skills = list(names), skills.tolist()
        for team, line in enumerate(block, top):
            typed = dict(enumerate(line, left))
            new_names[team] = typed.get(_NAME, names[team])
            if skill := typed.get(_SKILL):  # where a row has both, this is the finer figure
                new_skills[team] = read_skill(skill)
            elif _SKILL in typed or _SHARE in typed:
                new_skills[team] = read_skill(_in_percent(typed.get(_SHARE) or "50%"))
        return Change(
            {
                "names": new_names if any(new_names) else (),
                "skills": () if set(new_skills) == {1} else new_skills,
            }
        )

    chances = [words.exact_percent(chance) for chance in wins.exact]
    rows = [
        [str(team + 1), names[team], f"{skills[team]:.6g}", f"{shares[team]:.1%}", chances[team]]
        for team in range(settings.teams)
    ]
    chart = Bars(
        title="Each team's chance of winning a game",
        y_title="Share of games",
        labels=settings.team_labels,
        series=[Series.of("Simulated", wins)],
        level=ReferenceLine("Fair share", 1 / settings.teams),
    )
    columns = [
        Column("Team", range(1, settings.teams + 1)),
        Column("Name", names),
        Column("Skill", skills),
        percent_column("Points won", shares),
        *([] if results.odds is None else [exact_column("Exact", wins)]),
    ]
    note = "Type a skill, or the share of points that a team wins against an average rival, whose skill is 1."
    return PageContent(
        chart, Table(columns), note, grid=Grid("The teams", _TITLES, rows, edit, fixed_columns=(0, 4))
    )


def _in_percent(text: str) -> str:
    """A share is written 55%, 55 or 0.55."""
    share = read_number(text)
    return text if text.endswith("%") else f"{share * (100 if share < 1 else 1):.10g}%"
