"""The Teams page takes names and skills, and shows each team's chance of winning."""

from dataclasses import replace
from functools import partial

import numpy as np

from gamesim_gui.analysis.measures import greatest
from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.games.jai_alai.measures import JaiAlaiRates
from gamesim_gui.games.jai_alai.settings import LONGEST_NAME, JaiAlaiSettings, read_skill
from gamesim_gui.report.change import EditSettings
from gamesim_gui.report.charts import Bars, Hue, Series
from gamesim_gui.report.grid import Edit, Grid, Typed
from gamesim_gui.report.page import Headline, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, exact_column, percent_column
from gamesim_gui.report.wording import caption_with_rules
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted, read_number

_TITLES = ["Name", "Skill", "Points won", "Exact chance"]
_NAME, _SKILL, _SHARE = range(3)


def teams_content(rates: JaiAlaiRates, settings: JaiAlaiSettings, results: Results) -> PageContent:
    if not (results.run.total or settings.skills):
        results = replace(results, odds=None)  # naming the teams must not give the answer away
    wins = results.read(rates.win)
    skills = np.array(settings.team_skills)
    names = list(settings.names or [""] * settings.teams)
    shares = skills / (1 + skills)
    chances = [words.exact_percent(chance) for chance in wins.exact]
    rows = [
        [names[team], f"{skills[team]:.6g}", f"{shares[team]:.1%}", chances[team]]
        for team in range(settings.teams)
    ]

    def text(team: int) -> str:
        return f"{shares[team]:.0%}"

    chart = Bars(
        title="Each team's skill",
        y_title="Points won against an average rival",
        labels=settings.team_labels,
        badges=range(1, settings.teams + 1),
        series=[Series.plain("Points won", shares, text, text, Hue.ENTERED)],
        simulated=False,
    )
    columns = [
        Column("Team", range(1, settings.teams + 1)),
        Column("Name", names),
        Column("Skill", skills),
        percent_column("Points won", shares),
        *([] if results.odds is None else [exact_column("Exact", wins)]),
    ]
    hint = "Type a skill, or the share of points that a team wins against an average rival, whose skill is 1."
    grid = Grid(
        "The teams", _TITLES, rows, partial(_write_teams, settings), worked_out=1, subject=str(len(rows))
    )
    return PageContent(
        chart,
        Table(columns),
        hint=hint,
        grid=grid,
        headline=_headline(settings, wins),
        question="What is skill worth?",
        caption=caption_with_rules(results.run.game, "the teams' skills, as they were set"),
    )


def _headline(settings: JaiAlaiSettings, wins: Estimates) -> Headline:
    """Say how the most skilled team has done, if just one is the most skilled."""
    best = np.flatnonzero(greatest(np.array(settings.team_skills)))
    if len(best) > 1:
        return Headline("", "No one team is the most skilled.")
    team = int(best[0])
    name = f"Team {settings.team_labels[team]}"
    answer = f"{name}, the most skilled, won {wins.text(team)} of games." if wins.of[team] else ""
    chance = wins.exact[team]
    exact = "" if np.isnan(chance) else f"In theory, {name} wins {words.exact_percent(chance)}."
    return Headline(answer, f"A fair share would be {words.exact_percent(1 / settings.teams, 3)}.", exact)


def _write_teams(settings: JaiAlaiSettings, typed: Typed) -> Edit:
    names = list(settings.names or [""] * settings.teams)
    skills = list(settings.team_skills)
    refused = {}
    # A skill and a share say the same thing. The skill is the finer figure, so it goes last and wins.
    for (team, column), text in sorted(typed.items(), key=lambda item: item[0][1] == _SKILL):
        if column == _SKILL and not text and typed.get((team, _SHARE)):
            continue
        try:
            if column == _NAME:
                names[team] = _name(text)
            else:
                skills[team] = _skill(_in_percent(text) if text and column == _SHARE else text)
        except InputError as error:
            refused[team, column] = str(error)
    changes = {"names": names if any(names) else (), "skills": () if set(skills) == {1} else skills}
    return Edit(EditSettings(changes), refused)


def _name(text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise InputError(f"a name has at most {LONGEST_NAME} characters")
    return text


def _skill(text: str) -> float:
    """Read a skill. A team with none is average."""
    if (skill := read_skill(text or "1")) <= 0:
        raise InputError(f"{quoted(text)} is not a skill above 0")
    return skill


def _in_percent(text: str) -> str:
    """Write a share that was typed as 55%, 55 or 0.55 as `55%`."""
    share = read_number(text)
    if text.endswith("%"):
        return text
    return f"{share * 100 if share < 1 else share:.10g}%"
