"""In jai-alai the winner stays on until a team reaches the target, and the rest place by score."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask, S
from gamesim_gui.engine.rules.chances import FAIR_COIN, Chances, Weighted, coin
from gamesim_gui.engine.rules.phases import ALL, Ending, Exits, Phase, Rules, Which
from gamesim_gui.games.jai_alai.court import (
    PLACES,
    Court,
    Lineup,
    Podium,
    Standing,
    leader,
    line_up,
    swapped_where,
    trifectas,
    without,
)
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings


class Playing(NamedTuple):
    line: Lineup


class Placing(NamedTuple):
    """A won game's state: the teams not yet placed, those placed so far, and its length."""

    line: Lineup
    podium: Podium
    points: Array
    """The game's length in points, before any playoff."""


def jai_alai_rules(settings: JaiAlaiSettings, judge: Judge) -> Rules:
    """Return jai-alai's rules, which count each game's trifecta and its points before any playoff."""
    partitions = (len(trifectas(settings.teams)), most_points(settings))
    return Rules(MainGame(judge), Playing(judge.court.first_line()), partitions)


def most_points(settings: JaiAlaiSettings) -> int:
    return settings.teams * (settings.target - 1) + 1


def point_worth(settings: JaiAlaiSettings, point: Any) -> Any:
    """Return what a point adds to a score: 1, or 2 from the doubling point on. Points count from 1."""
    return 1 + (point >= (settings.doubling_point or np.inf))


def upset_chances(settings: JaiAlaiSettings) -> Weighted:
    """Return the challenger's odds in each pairing. A team wins a point in proportion to its skill."""
    skills = [Fraction(skill) for skill in settings.skills]  # the sum of two large floats may overflow
    return coin([float(challenger / (holder + challenger)) for holder in skills for challenger in skills])


class Rally(Phase[S]):
    """A rally plays points between the first two teams in the line. Choice 1 is a win for the challenger."""

    winner_stays = True
    """True if a point's winner holds the court. False if it joins the back of the line."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.court = judge.court
        self.settings = judge.settings

    def chances(self, state: S, step: int) -> Chances:
        upsets = self.judge.upsets
        line = state[0]
        return upsets.in_case(self.court.pairing(line)) if upsets else FAIR_COIN

    def worth(self, step: int) -> int:
        return int(point_worth(self.settings, step + 1))

    def play_point(self, line: Lineup, step: int, challenger_wins: Array) -> Lineup:
        """Return the line one point later.

        The winner scores and holds the court, the loser goes to the back, and the queue moves up.
        """
        holder = line[0]
        challenger = line[1]
        queue = line[2:]
        winner, loser = swapped_where(challenger_wins, holder, challenger)
        return line_up(self.court.plus(winner, self.worth(step)), queue, loser)


class MainGame(Rally[Playing]):
    """The main game goes on until a team is at or past the target, and that team wins."""

    def advance(self, state: Playing, step: int, choices: Array) -> Playing:
        return Playing(self.play_point(state.line, step, choices))

    def over(self, state: Playing, step: int) -> Mask:
        return self.court.has_reached(state.line[0], self.settings.target)

    def close(self, state: Playing, steps: Array) -> Exits:
        winner = state.line[0]
        others = state.line[1:]
        return self.judge.settle(Placing(others, self.court.podium_with(0, winner), steps), placed=1)


class Judge:
    """A judge awards second and third place by score, and gives a tie to the higher-numbered team.

    The judge in `playoffs.py` has ties played off instead.
    """

    def __init__(self, settings: JaiAlaiSettings) -> None:
        self.settings = settings
        self.court = Court(settings.teams)
        self.upsets = upset_chances(settings) if settings.skills_differ else None

    def settle(self, game: Placing, placed: int, which: Which = ALL) -> Exits:
        """Award the places after the first `placed`, and yield the games as ended or sent to playoffs."""
        if placed < len(PLACES):
            yield from self.give_next_place(game, placed, which)
        else:
            yield Ending(which, (self.court.trifecta_cell(game.podium), self.court.length_cell(game.points)))

    def give_next_place(self, game: Placing, placed: int, which: Which) -> Exits:
        best = leader(game.line)  # the best score and, among equals, the highest number
        return self.settle(self.place(game, best, without(game.line, best)), placed + 1, which)

    def place(self, game: Placing, standing: Standing, others: Lineup) -> Placing:
        """Return the game with one more team on the podium, and the others left in the line."""
        return Placing(others, self.court.podium_with(game.podium, standing), game.points)
