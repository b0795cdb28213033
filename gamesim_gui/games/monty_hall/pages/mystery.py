"""What if you do not know the host's rules?"""

import numpy as np

from gamesim_gui.games.monty_hall.mystery import (
    GUESS,
    SECRET,
    SEEN,
    hosts,
    posterior,
    secret_host,
    sightings,
    switch_wins_next,
)
from gamesim_gui.games.monty_hall.pages.trickster import trickster_page
from gamesim_gui.games.monty_hall.rates import MontyHallRates
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.report.page import Choice, Command, PageContent, Results
from gamesim_gui.report.tables import Column, Table, percent_column
from gamesim_gui.text import words

GAMES_SEEN = Choice(SEEN, "Games", read=sightings)
_DRAW = Command(
    "Draw a mystery host",
    "Play by hand against a host who is drawn in secret",
    Change(choices={SEEN: "", GUESS: "", "guess": ""}, draw=SECRET),
)
_LEAVE = Command(
    "Finish", "Play against the host of the rules again", Change(choices={SECRET: "", SEEN: "", GUESS: ""})
)
_QUESTION = "This host keeps his rules secret. Play against him. Should you switch?"
_SAFE = "Never switching wins 1/3 against any host."


def mystery_page(rates: MontyHallRates, settings: MontyHallSettings, results: Results) -> PageContent:
    playable = (settings.doors, settings.cars) == (3, 1)
    if not (playable and (results.picked.get(SECRET) or results.chosen(GAMES_SEEN))):
        return trickster_page(rates, settings, results)._replace(controls=[_DRAW] * playable)
    return _mystery(results)._replace(
        headline="The mystery host is revealed." if results.picked.get(GUESS) else _QUESTION
    )


def _mystery(results: Results) -> PageContent:
    seen, names, guessed = results.typed(GAMES_SEEN) or [], list(hosts()), results.picked.get(GUESS)
    guess = results.shown(
        Choice("guess", "Your guess", {name: f"I guess: {name}" for name in names}, names[0])
    )
    reveal = Command("Reveal the host", "", Change(choices={GUESS: guess.default}))
    controls: list[Choice | Command] = [_DRAW, _LEAVE] if guessed else [guess, reveal]
    truth = secret_host(results.picked) if guessed and results.picked.get(SECRET) else ""
    habits = hosts()[truth].describe().partition(". ")[2] if truth else ""
    verdict = ""
    if truth:
        habits = hosts()[truth].describe().partition(". ")[2]
        verdict = f"He was: {truth}. You guessed {'right' if guessed == truth else guessed}. {habits}"
    played = words.counted(len(seen), "game")
    if results.hidden:
        return PageContent(
            None,
            note=verdict or f"The host is one of: {', '.join(names)}. {played} so far.",
            controls=controls,
        )
    beliefs = posterior(seen)
    if np.isnan(beliefs).any():
        return PageContent(
            None, note="No one of these hosts could have played those games.", controls=controls
        )
    switching = words.exact_percent(switch_wins_next(beliefs), 3)
    nothing = beliefs * np.nan

    def chance(bar: int) -> str:
        return words.exact_percent(beliefs[bar], 2)

    bars = Series(
        "Chance",
        beliefs,
        nothing,
        nothing,
        nothing,
        lambda bar: f"{names[bar]}: {chance(bar)}\n{hosts()[names[bar]].describe()}",
        chance,
    )
    chart = Bars(
        title=(
            f"Who is the host? By Bayes' rule, after {played}"
            if seen
            else "Who is the host? Pick a door to find out"
        ),
        subtitle=verdict or f"If he offers next, switching wins with a chance of {switching}.",
        y_title="Chance, given what you have seen",
        labels=names,
        has_findings=True,
        series=[bars],
        simulated=False,
        chosen=range(at := names.index(truth), at + 1) if truth else range(0),
        chosen_name="The host" * bool(truth),
    )
    return PageContent(
        chart, Table([Column("Host", names), percent_column("Chance", beliefs)]), _SAFE, controls
    )
