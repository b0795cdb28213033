"""The page on which a player meets a host whose rules are secret, and guesses who he is."""

from dataclasses import replace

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
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.change import Remember
from gamesim_gui.report.charts import Bars, Hue, Series
from gamesim_gui.report.choices import Choice, Memory
from gamesim_gui.report.controls import Command, Control, Picker
from gamesim_gui.report.page import Headline, Page, PageContent, Shows
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, percent_column
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences

TOPIC = "Mystery"
_PAGE = "mystery"
MYSTERY = Memory(_PAGE, Mystery, Mystery())
GAMES_SEEN = Choice(_PAGE, "seen", "Games", sightings)
"""Games typed as digits, such as `132 202`, for the terminal and Python, which have no doors to play on.

Each game is the pick, the door opened and the car's door.
"""
_QUESTION = "Can you tell who the mystery host is?"
_NO_GUESS = "none"


def mystery_page(settings: MontyHallSettings) -> Page:
    return Page(
        _PAGE,
        "Play",
        _content,
        (GAMES_SEEN,),
        topic=TOPIC,
        applies=can_be_played(settings),
        shows=Shows.OWN,
    )


def _content(results: Results) -> PageContent:
    if seen := results.value(GAMES_SEEN):
        return clues_content(seen)
    mystery = results.recall(MYSTERY)
    headline = _headline(mystery)
    if not mystery.token:
        content = PageContent(None, note=_suspects())
    elif results.hidden:
        # The score and a verdict that was asked for are no answers, so they stay when the headline goes.
        said = sentences(headline.answer, headline.detail)
        content = PageContent(None, note=f"{said}\n\n{_suspects()}")
    elif not (mystery.guess or mystery.is_revealed):
        # Bayes' rule soon names the host, so it waits for the player's guess.
        content = PageContent(None, note=f"{_suspects()}\n\nMake a guess to see what Bayes' rule says.")
    else:
        content = clues_content(sightings(mystery.seen))
        headline = headline._replace(exact="" if mystery.is_revealed else content.headline.exact)
    if mystery.is_revealed and isinstance(content.chart, Bars):
        at = list(hosts()).index(mystery.host)
        chart = replace(content.chart, chosen=range(at, at + 1), chosen_name="The host")
        content = content._replace(chart=chart, note=habits_of(hosts()[mystery.host]))
    return content._replace(controls=_controls(mystery), question=_QUESTION, headline=headline)


def habits_of(host: MontyHallSettings) -> str:
    """Say how a host behaves, in sentences that call him `he`."""
    habits = host.habits()
    if not host.knowing:
        return f"He opens doors at random.{habits}"
    return f"He always offers a switch.{habits}" if host.always_offers else habits.strip()


def _suspects() -> str:
    lines = [f"{name}: {habits_of(host)}" for name, host in hosts().items()]
    return "\n".join(["The host is one of these five.", "", *lines])


def _controls(mystery: Mystery) -> list[Control]:
    tip = "Play by hand against a host who is drawn in secret"
    draw = Command("Draw a mystery host", tip, Remember(MYSTERY, Mystery.drawn()))
    if not mystery.token:
        return [draw]
    if mystery.is_revealed:
        finish = Command("Finish", "Play against the host of the rules again", Remember(MYSTERY, Mystery()))
        return [draw, finish]
    options = {_NO_GUESS: "Your guess…"} | {name: f"I guess: {name}" for name in hosts()}
    return [
        Picker(
            Choice(_PAGE, "guess", "Your guess", str, options=options),
            mystery.guess if mystery.guess in options else _NO_GUESS,
            on_pick=lambda name: Remember(MYSTERY, replace(mystery, guess=name if name in hosts() else "")),
        ),
        Command("Reveal the host", "", Remember(MYSTERY, replace(mystery, is_revealed=True))),
    ]


def _headline(mystery: Mystery) -> Headline:
    """Give the player's score or, once the host has been revealed, say who he was."""
    if not mystery.token:
        return Headline("")
    score = mystery.score
    won = ""
    if score.games:
        won = f"You won {words.counted(mystery.cars_won, 'car')} in {words.counted(score.games, 'game')}."
    if mystery.is_revealed:
        return Headline(sentences(f"The host was “{mystery.host}”.", _verdict(mystery)), won)
    if not won:
        return Headline("", "He keeps his rules secret. Pick a door to play him.")
    plays = {"Staying": score.stayed, "Switching": score.switched}
    parts = [f"{play} won {each.cars:,} of {each.games:,}." for play, each in plays.items() if each.games]
    if score.no_offer:
        parts.append(f"He made no offer in {words.counted(score.no_offer, 'game')}.")
    return Headline(won, sentences(*parts))


def _verdict(mystery: Mystery) -> str:
    if mystery.guess not in hosts():
        return ""
    return "You guessed right." if mystery.guess == mystery.host else f"You guessed “{mystery.guess}”."


def clues_content(seen: list[Sighting]) -> PageContent:
    """Return a chart of each host's chance by Bayes' rule, after some games."""
    names = list(hosts())
    beliefs = posterior(seen)
    if np.isnan(beliefs).any():
        note = "No one of these hosts could have played those games."
        return PageContent(None, note=note, question=_QUESTION)

    def chance(bar: int) -> str:
        return words.exact_percent(beliefs[bar], 2)

    def tip(bar: int) -> str:
        return f"{names[bar]}: {chance(bar)}\n{habits_of(hosts()[names[bar]])}"

    when = f"after {words.counted(len(seen), 'game')}" if seen else "before any game"
    chart = Bars(
        title=f"Who is the host? By Bayes' rule, {when}",
        y_title="Chance, given what you have seen",
        labels=names,
        series=[Series.plain("Chance", beliefs, tip, chance, Hue.THEORY)],
        simulated=False,
    )
    likeliest = [
        name for name, belief in zip(names, beliefs, strict=True) if np.isclose(belief, max(beliefs))
    ]
    switching = words.exact_percent(switch_wins_next(beliefs), 3)
    headline = Headline(
        f"The likeliest {words.agreeing(len(likeliest), 'host is', 'hosts are')} {words.listed(likeliest)}.",
        exact=f"In theory, if he makes an offer next, switching wins with a chance of {switching}.",
    )
    habits = Column("Details", [habits_of(host) for host in hosts().values()], is_prose=True)
    table = Table([Column("Host", names), percent_column("Chance", beliefs), habits])
    caption = "Monty Hall: games with a mystery host."
    return PageContent(chart, table, headline=headline, question=_QUESTION, caption=caption)
