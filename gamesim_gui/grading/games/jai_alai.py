"""Grading jai-alai: the rules that mistaken programs play by, their traces, and the assignment."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import numpy as np

from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.engine.model import settings_of
from gamesim_gui.engine.rules.phases import Exits, Which
from gamesim_gui.games.jai_alai.court import leader, without
from gamesim_gui.games.jai_alai.rules import Judge, Placing, jai_alai_rules
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.grading.games.parts import Grading, Mistake, Narrated, played_by, table_request
from gamesim_gui.grading.traces.checker import check_trace, trace_obeys
from gamesim_gui.grading.traces.claims import lines_of_games, trace_in
from gamesim_gui.grading.traces.mistakes import TIES_TO_THE_LOWEST, mistaken_rules
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text.errors import InputError


class _TiesToTheLowest(Judge):
    def give_next_place(self, game: Placing, placed: int, which: Which) -> Exits:
        best = np.where(self.court.level_with(game.line, leader(game.line)), game.line, 255).min(axis=0)
        return self.settle(self.place(game, best, without(game.line, best)), placed + 1, which)


def grading(game: WordedModel) -> Grading:
    settings = settings_of(game, JaiAlaiSettings)
    return Grading(
        partial(_usual_mistakes, game),
        _assignment(settings),
        lambda text, _: _traced_games(text, settings.teams),
        partial(check_trace, game),
        trace_obeys,
    )


def _usual_mistakes(game: WordedModel) -> Mapping[str, Mistake]:
    settings = settings_of(game, JaiAlaiSettings)
    found = {name: Mistake(type(game)(rules)) for name, rules in mistaken_rules(settings, furthest=1).items()}
    lowest = jai_alai_rules(settings, _TiesToTheLowest(settings))
    return found | {TIES_TO_THE_LOWEST: Mistake(played_by(game, [lowest]))}


def _assignment(settings: JaiAlaiSettings) -> str:
    chance = "Each point is a fair toss."
    if settings.skills:
        chance = (
            f"Their skills are {settings.text('skills')}, and skill s beats skill t with chance s/(s + t)."
        )
    worth = "1"
    if point := settings.doubling_point:
        worth += f", or 2 from point {point} of the game on (counting every point that is played)"
    tie = "goes to the higher-numbered team" if settings.ties == "highest" else "is played off"
    rows = (
        "a line for each order of the first three teams that occurred, with its count and the number of games"
    )
    return (
        f"Simulate 100,000 games of jai-alai among {settings.teams} teams. Teams 1 and 2 start on court, and"
        f" the rest queue in order. {chance} A point's loser goes to the back of the queue, and its winner"
        f" stays on and scores {worth}. The first team with a score of {settings.target} or more wins. Second"
        f" and third go by score, and a tie {tie}. {table_request(rows, 'trifecta 3-1-2,COUNT,100000')}"
    )


def _traced_games(text: str, teams: int) -> Narrated:
    with suppress(InputError):
        numbered, games = trace_in(text, teams)
        ended = [game for game in games if game[-1].kind == "result"]
        if any(len(game) > 6 and game[-1].numbers[0] == game[-2].numbers[0] for game in ended):
            results = [Outcome(keys=game[-1].numbers) for game in ended]
            return Narrated({number - 1 for number in lines_of_games(games, numbered)}, results)
    return Narrated()
