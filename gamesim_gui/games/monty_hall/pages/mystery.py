"""This page asks what to do when the host's rules are not known."""

from dataclasses import replace
from functools import partial

import numpy as np

from gamesim_gui.games.monty_hall.mystery import (
    Mystery,
    Sighting,
    can_be_played,
    hosts,
    posterior,
    sightings,
    switch_wins_next,
)
from gamesim_gui.games.monty_hall.pages.trickster import trickster_content
from gamesim_gui.games.monty_hall.rates import MontyHallRates
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.change import Remember
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Command, Control, Picker
from gamesim_gui.report.memory import Memory
from gamesim_gui.report.page import Headline, Page, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, percent_column
from gamesim_gui.text import words

_PAGE = "trickster"
MYSTERY = Memory(_PAGE, Mystery, Mystery())
_GAMES_SEEN = Choice(_PAGE, "seen", "Games", sightings)
"""The terminal and Python, which have no doors to play on, name the games that were seen with this."""
_QUESTION = "This host keeps his rules secret. Play against him. Should you switch?"
_SAFE = "Never switching wins 1/3 against any host."


def mystery_page(rates: MontyHallRates, settings: MontyHallSettings) -> Page:
    return Page(_PAGE, "Mystery", partial(_content, rates, settings), (_GAMES_SEEN,))


def _content(rates: MontyHallRates, settings: MontyHallSettings, results: Results) -> PageContent:
    if not can_be_played(settings):
        return trickster_content(rates, settings, results)._replace(controls=[])
    mystery = results.recall(MYSTERY)
    seen = results.value(_GAMES_SEEN) or sightings(mystery.seen)
    if not (mystery.token or seen):
        return trickster_content(rates, settings, results)._replace(controls=[_draw_command()])
    return _beliefs_content(mystery, seen, results.hidden)._replace(
        controls=_controls(mystery),
        question=_QUESTION,
        headline=Headline("The mystery host is revealed." if mystery.is_revealed else ""),
    )


def _draw_command() -> Command:
    tip = "Play by hand against a host who is drawn in secret"
    return Command("Draw a mystery host", tip, Remember(MYSTERY, Mystery.drawn()))


def _controls(mystery: Mystery) -> list[Control]:
    if mystery.is_revealed:
        finish = Command("Finish", "Play against the host of the rules again", Remember(MYSTERY, Mystery()))
        return [_draw_command(), finish]
    options = {name: f"I guess: {name}" for name in hosts()}
    guess = mystery.guess if mystery.guess in options else next(iter(options))
    return [
        Picker(
            Choice(_PAGE, "guess", "Your guess", str, options=options),
            guess,
            on_pick=lambda name: Remember(MYSTERY, replace(mystery, guess=name)),
        ),
        Command("Reveal the host", "", Remember(MYSTERY, replace(mystery, guess=guess, is_revealed=True))),
    ]


def _verdict(mystery: Mystery) -> str:
    """Say who the host was and whether the player guessed right, once he has been revealed."""
    if not mystery.is_revealed:
        return ""
    habits = hosts()[mystery.host].describe().partition(". ")[2]
    guessed = "right" if mystery.guess == mystery.host else mystery.guess
    return f"He was: {mystery.host}. You guessed {guessed}. {habits}"


def _beliefs_content(mystery: Mystery, seen: list[Sighting], hidden: bool) -> PageContent:
    """Return a chart of each host's chance by Bayes' rule, or only a note while answers are `hidden`."""
    names = list(hosts())
    played = words.counted(len(seen), "game")
    if hidden:
        suspects = f"The host is one of: {', '.join(names)}. {played} so far."
        return PageContent(None, note=_verdict(mystery) or suspects)
    beliefs = posterior(seen)
    if np.isnan(beliefs).any():
        return PageContent(None, note="No one of these hosts could have played those games.")
    switching = words.exact_percent(switch_wins_next(beliefs), 3)

    def chance(bar: int) -> str:
        return words.exact_percent(beliefs[bar], 2)

    def tip(bar: int) -> str:
        return f"{names[bar]}: {chance(bar)}\n{hosts()[names[bar]].describe()}"

    how = f"By Bayes' rule, after {played}" if seen else "Pick a door to find out"
    chart = Bars(
        title=f"Who is the host? {how}",
        subtitle=_verdict(mystery) or f"If he offers next, switching wins with a chance of {switching}.",
        y_title="Chance, given what you have seen",
        labels=names,
        has_findings=True,
        series=[Series.plain("Chance", beliefs, tip, chance)],
        simulated=False,
    )
    if mystery.is_revealed:
        at = names.index(mystery.host)
        chart = replace(chart, chosen=range(at, at + 1), chosen_name="The host")
    return PageContent(chart, Table([Column("Host", names), percent_column("Chance", beliefs)]), _SAFE)
