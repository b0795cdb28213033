"""Jai-alai is played by its rule book, and has its known odds."""

import re

import pytest
from hypothesis import example, given
from scipy.stats import chisquare

from gamesim_gui import api
from gamesim_gui.api import JaiAlai
from gamesim_gui.engine.replay import play_from, replay
from gamesim_gui.games.catalogue import game_of
from tests.support import LEGAL_TRACE, jai_alai_settings, seeds

# Skiena, CSE 214 lecture 14: 100,000 games at equal skill, teams 1 to 8.
SKIENA = {
    "win": [16549, 16207, 13584, 12349, 10103, 10352, 9027, 11829],
    "second": [17989, 17804, 16735, 13314, 10997, 7755, 8143, 7263],
    "third": [15123, 15002, 14551, 13786, 13059, 11286, 9007, 8186],
}


def trifectas(odds):
    return {name: chance for name, chance in odds.items() if name[0].isdecimal() and " " not in name}


def test_the_assignments_sample_game_is_reproduced_from_its_point_winners():
    winners = [int(team) for team in re.findall(r"(\d) WINS", LEGAL_TRACE)]
    challenger_wins = [int(winner != holder) for holder, winner in zip([1, *winners], winners, strict=False)]
    assert play_from(game_of(JaiAlai()), 0, 0, 1, challenger_wins).log == LEGAL_TRACE.strip()


def test_the_known_facts_of_the_default_game():
    odds = api.exact_odds(JaiAlai())
    lengths = {
        int(name.split()[0]): chance
        for name, chance in odds.items()
        if name[0].isdecimal() and "points" in name and chance
    }
    assert (min(lengths), max(lengths)) == (7, 28)
    assert sum(points * chance for points, chance in lengths.items()) == pytest.approx(13.9029, abs=5e-5)
    assert sum(chance * 2**points for points, chance in lengths.items()) == 422_384
    assert odds["win 1"] == 43786347 / 268435456
    assert sum(chance > 1 / 336 for chance in trifectas(odds).values()) == 152
    assert (
        odds["1-8-7"] == odds["2-8-7"] == max(trifectas(odds).values()) == pytest.approx(0.010431, abs=5e-7)
    )
    assert odds["5-6-7"] == 0


def test_playoffs_fit_skienas_table_and_move_the_best_trifecta():
    odds = api.exact_odds(JaiAlai(ties="playoff"))
    tests = [
        chisquare(counts, [odds[f"{finish} {team}"] * 1e5 for team in range(1, 9)])
        for finish, counts in SKIENA.items()
    ]
    assert [test.statistic for test in tests] == pytest.approx([14.5, 10.8, 16.2], abs=0.05)
    assert all(test.pvalue > 0.01 for test in tests)
    assert odds["1-4-2"] == max(trifectas(odds).values())


class RuleBook:
    """Plays one game by the rules read word for word, and takes each point's winner from a log."""

    def __init__(self, settings, log):
        self.settings, self.points = settings, iter(re.findall(r"(\d+) PLAYS (\d+)\n(\d+) WINS\D+(\d+)", log))
        self.score = dict.fromkeys(range(1, settings.teams + 1), 0)

    def point(self, a, b):
        left, right, winner, score = map(int, next(self.points))
        self.score[winner] += self.worth
        assert ({left, right}, score) == ({a, b}, self.score[winner])
        return winner, a + b - winner

    def stay_on(self, line):
        winner, loser = self.point(*line[:2])
        return [winner, *line[2:], loser]

    def game(self):
        line, number, doubling = list(self.score), 0, self.settings.doubling_point
        while True:
            number += 1
            self.worth = 2 if doubling and number >= doubling else 1
            if self.score[line[0]] >= self.settings.target:
                return [line[0], *self.by_score(line[1:], 2)]
            line = self.stay_on(line)

    def by_score(self, line, places):
        if not places:
            return []
        tied = [team for team in line if self.score[team] == max(self.score[other] for other in line)]
        if len(tied) > 1 and self.settings.ties == "playoff":
            return self.playoff(tied, places)
        return [max(tied), *self.by_score([team for team in line if team != max(tied)], places - 1)]

    def playoff(self, tied, places):
        start, target = self.score[tied[0]], self.settings.target
        if len(tied) == 2:
            return list(self.point(*tied))[:places]
        if start + self.worth >= target:
            winner, *others = self.stay_on(tied)
            return [winner, *(self.playoff(others, 1) if places == 2 else [])]
        if len(tied) == 3:
            first, loser = self.point(*tied[:2])
            if self.point(first, tied[2])[0] == tied[2]:
                return [tied[2], first][:places]
            return [first, *(self.point(loser, tied[2])[:1] if places == 2 else [])]
        if len(tied) % 2 == 0:
            return self.playoff([self.point(*tied[at : at + 2])[0] for at in range(0, len(tied), 2)], places)
        line = tied
        while self.score[line[0]] < min(start + len(tied) - 1, target):
            line = self.stay_on(line)
        return [line[0], *self.by_score(line[1:], places - 1)]


@given(jai_alai_settings(most_teams=12, most_target=15), seeds)
@example(JaiAlai(teams=12, target=5, ties="playoff", skills=[1e6] + [1] * 11), 1)
@example(JaiAlai(teams=11, target=7, ties="playoff", skills=[1e6] + [1] * 10), 1)
@example(JaiAlai(teams=12, target=15, double_from=1, ties="playoff"), 1)
def test_narrated_games_follow_the_rule_book(settings, seed):
    for trial in replay(game_of(settings), seed, 0, range(1, 61)):
        book = RuleBook(settings, trial.log)
        assert trial.log.endswith("WIN-PLACE-SHOW IS {} {} {}".format(*book.game()))
        assert next(book.points, None) is None


@given(jai_alai_settings())
def test_odds_sum_to_one_and_bets_to_their_number_of_winners(settings):
    odds = api.exact_odds(settings)
    assert sum(trifectas(odds).values()) == pytest.approx(1)
    for kind, winners in {"win": 1, "place": 2, "show": 3, "quiniela": 1, "exacta": 1, "second": 1}.items():
        assert sum(chance for name, chance in odds.items() if name.startswith(kind)) == pytest.approx(winners)
    assert odds["place 2"] == pytest.approx(odds["win 2"] + odds["second 2"])
    assert odds["quiniela 1-3"] == pytest.approx(odds["exacta 1-3"] + odds["exacta 3-1"])


@given(jai_alai_settings(skilled=False))
def test_teams_one_and_two_win_equally_often_at_equal_skill(settings):
    odds = api.exact_odds(settings)
    assert odds["win 1"] == pytest.approx(odds["win 2"])


def test_skills_may_be_as_large_or_small_as_a_number_can_be():
    assert api.exact_odds(JaiAlai(teams=3, target=1, skills=[1.5e308, 0.5e308, 5e-324]))["win 1"] == 0.75


def test_a_tree_that_is_too_large_is_refused():
    with pytest.raises(api.TooLargeError, match="limit"):
        api.exact_odds(JaiAlai(teams=12, target=15))


def test_a_share_of_points_is_not_taken_for_a_skill():
    assert api.JaiAlai(teams=3, skills="60%, 50%, 2").skills == (1.5, 1, 2)
