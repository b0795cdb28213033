"""The checker passes legal traces in any words, and finds the line at which others go wrong."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim_gui import api
from gamesim_gui.api import InputError, JaiAlai, check_trace
from gamesim_gui.engine.replay import narrate
from gamesim_gui.games.catalogue import game_of
from tests.support import DATA, LEGAL_TRACE, jai_alai_settings, seeds

LINES = LEGAL_TRACE.splitlines()


def printed(rules, games=20, seed=1):
    return "".join(narrate(game_of(rules), seed, 0, range(1, games + 1)))


def in_its_own_words(ending):
    points = (
        "\n".join(LINES[:-1]).replace("PLAYS", "meets").replace("WINS THE POINT, GIVING HIM", "wins, now on")
    )
    return f"{points}\n{ending}"


@pytest.mark.parametrize(
    ("name", "line", "mistake"),
    [
        ("doubles-late", 16, "doubling starts late"),
        ("loser-jumps-queue", 13, "a wrong queue"),
        ("never-doubles", 16, "never double"),
        ("tie-to-lowest", 33, "lower-numbered"),
    ],
)
def test_each_sample_gets_the_verdict_in_its_name(name, line, mistake):
    fault = check_trace((DATA / "traces" / f"{name}.wrong-at-line-{line}.txt").read_text()).fault
    assert fault.line == line
    assert mistake in fault.mistake


@pytest.mark.parametrize(
    ("played", "checked", "mistake"),
    [
        (JaiAlai(double_from=7), JaiAlai(), "early, from point 7"),
        (JaiAlai(ties="playoff"), JaiAlai(), "ties are played off"),
        (JaiAlai(), JaiAlai(ties="playoff"), "not played off"),
        (JaiAlai(), JaiAlai(double_from=0), "from point 8"),
    ],
)
def test_other_rules_are_named(played, checked, mistake):
    assert mistake in check_trace(printed(played), checked).fault.mistake


@pytest.mark.parametrize(
    "text",
    [
        LEGAL_TRACE,
        LEGAL_TRACE.lower(),
        LEGAL_TRACE.replace("7 2 3", "723"),
        LEGAL_TRACE.replace("\n", " "),
        LEGAL_TRACE.replace("\n", "\r\n"),
        LEGAL_TRACE.replace("\n", "\r"),
        LEGAL_TRACE.replace("\n", ""),
        LEGAL_TRACE.replace(" ", " \t "),
        LEGAL_TRACE.replace(" ", "\xa0"),
        re.sub(r"(\d) PLAYS (\d)", r"\2 PLAYS \1", LEGAL_TRACE),
        re.sub(r"(\d) PLAYS (\d)", r"Team \1 plays Team \2.", LEGAL_TRACE),
        "How many games? 1\nDebug? y\n" + LEGAL_TRACE.replace("\n", "\nqueue: 3 4 5\n") + "7 2 3 1\n",
    ],
)
def test_a_legal_game_passes_however_it_is_printed(text):
    verdict = check_trace(text)
    assert (verdict.games, verdict.fault) == (1, None)


@pytest.mark.parametrize("separator", ["\n", " "])
def test_a_missing_score_is_reported_as_such(separator):
    lines = [*LINES[:25], "7 WINS THE POINT, GIVING HIM", *LINES[26:]]
    fault = check_trace(separator.join(lines)).fault
    assert (fault.incomplete, fault.reason) == (True, "the score is missing")
    assert (fault.line, fault.expected) == (26 if separator == "\n" else 1, LINES[25])


@pytest.mark.parametrize("kept", [1, 2, 20, 32])
def test_a_game_cut_short_never_passes(kept):
    fault = check_trace("\n".join(LINES[:kept])).fault
    assert (fault.incomplete, fault.line, fault.reason) == (True, kept, "the game is cut short")


@pytest.mark.parametrize("line", range(len(LINES)))
def test_a_changed_number_is_found_at_its_line(line):
    changed = re.sub(r"\d$", lambda digit: str(int(digit[0]) % 8 + 1), LINES[line])
    assert check_trace("\n".join([*LINES[:line], changed, *LINES[line + 1 :]])).fault.line == line + 1


def test_a_fault_in_a_later_game_is_found():
    fault = check_trace(LEGAL_TRACE * 1500 + LEGAL_TRACE.replace("IS 7 2 3", "IS 7 3 2")).fault
    assert (fault.game, fault.line) == (1501, 33 * 1501)


@pytest.mark.parametrize("text", ["", "hello", "WIN-PLACE-SHOW IS 7 2 3"])
def test_text_with_no_game_is_an_error(text):
    with pytest.raises(InputError, match="no game"):
        check_trace(text)


@given(jai_alai_settings(most_teams=12, most_target=15), seeds)
def test_every_trace_that_the_app_prints_passes(rules, seed):
    verdict = check_trace(printed(rules, seed=seed), rules)
    assert (verdict.games, verdict.fault) == (20, None)


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from([*LINES, "0 PLAYS 999", "99 WINS THE POINT", "\n"]) | st.text(max_size=9), max_size=40
    )
)
def test_any_text_gives_a_verdict_or_a_refusal(lines):
    with suppress(InputError):
        assert str(check_trace("\n".join(lines))).startswith(("legal", "wrong at line", "incomplete at line"))


@pytest.mark.parametrize(
    "ending",
    [
        "Team 7 wins with 8 points in 16 rallies",
        "Team 7 has 8 points and takes game 1",
        "Team 7 has reached 8 points and wins!\nTeam 2 places and team 3 shows.\nStarting game 2 of 3",
        "winner: 7\n" + "".join(f"team {team}: 0.{100 + 9 * team}\n" for team in range(1, 9)),
    ],
)
def test_other_numbers_after_a_game_are_never_taken_for_wrong_places(ending):
    with suppress(InputError):
        assert check_trace(in_its_own_words(ending)).fault is None


@pytest.mark.parametrize("ending", ["Order of finish: 7 1 3", "First: 7\nSecond: 1\nThird: 3"])
def test_wrong_places_are_found_in_any_words_that_name_them(ending):
    assert "the trace has 7 1 3" in check_trace(in_its_own_words(ending)).fault.reason


def plainly_played(choices):
    """Play a default game apart from the app's rules. Yield each point's number, court, winner and scores."""
    queue, scores = list(range(1, 9)), dict.fromkeys(range(1, 9), 0)
    for point, choice in enumerate(choices, 1):
        court = queue[:2]
        winner, loser = court[choice], court[1 - choice]
        scores[winner] += 1 if point < 8 else 2
        queue = [winner, *queue[2:], loser]
        yield point, *court, winner, scores
        if scores[winner] >= 7:
            return


WORDINGS = {
    "numbered": lambda n, a, b, won, scores: f"Point {n}: {a} vs {b} -> winner {won} (score {scores[won]})",
    "both scores": lambda n, a, b, won, scores: f"Team {a} ({scores[a]}) - Team {b} ({scores[b]}): to {won}",
    "scoreboard": lambda n, a, b, won, scores: f"{n} {a}v{b} {won} | {' '.join(map(str, scores.values()))}",
    "reworded": lambda n, a, b, won, scores: f"{'Double! ' * (n > 7)}{a} vs {b}: {won} has {scores[won]}",
}


@pytest.mark.parametrize("wording", WORDINGS)
@pytest.mark.parametrize("streak", [0, 4, 6, 7])
def test_a_right_program_is_never_blamed_for_a_misreading(wording, streak):
    for seed in range(15):
        lines = []
        for point in plainly_played([0] * streak + random.Random(seed).choices([0, 1], k=40)):
            lines.append(WORDINGS[wording](*point))
        table = [f"Team {team}: {9 + team} wins" for team in range(1, 9)]
        try:
            assert check_trace("\n".join([*lines, f"Winner is {point[3]}", *table])).fault is None
        except InputError:
            assert wording != "numbered"


def test_a_trace_in_columns_is_checked():
    points = plainly_played([0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0])
    rows = [f"{n}  {a} - {b}  {won}  {scores[won]}" for n, a, b, won, scores in points]
    trace = "\n".join(["Point  Court  Winner  Score", *rows, "Win 2, Place 6, Show {}"])
    assert check_trace(trace.format(4)).fault is None
    assert check_trace(trace.format(1)).fault.expected == "WIN-PLACE-SHOW IS 2 6 4"


def test_teams_that_are_spelled_out_are_checked():
    names = dict(enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight"], 1))
    points = plainly_played([0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0])
    trace = "".join(
        f"Team {names[a]} faces team {names[b]}. Team {names[won]} has {scores[won]}.\n"
        for _, a, b, won, scores in points
    )
    assert check_trace(f"{trace}Order: team two, team six, team four").fault is None
    assert "has 2 4 6" in check_trace(f"{trace}Order: team two, team four, team six").fault.reason


@pytest.mark.parametrize(
    "text",
    [
        "Round one: 1 and 2\nsomething else entirely\n5 6 7 8 9",
        LEGAL_TRACE.replace("4 PLAYS 3", "next up are 4 & 3"),
        LEGAL_TRACE.replace("WIN-PLACE-SHOW IS 7 2 3", "7 is the champion") * 2,
    ],
)
def test_a_trace_that_is_not_understood_is_never_wrong(text):
    with pytest.raises(api.InputError):
        api.check_trace(text)


@given(
    st.sampled_from([r"\1 vs \2", r"Court: [\1, \2]", r"On court now are T\2 and T\1."]),
    st.sampled_from(
        [
            r"\1 scores -> \2",
            r"The rally goes to \1, who has \2",
            r"score \2 for winner \1",
            r"\1 wins (+1), now \2",
        ]
    ),
    st.sampled_from([r"Trifecta: \1-\2-\3", r"gold \1 silver \2 bronze \3", r"1st \1\n2nd \2\n3rd \3"]),
    st.sampled_from([None, 9]),
    st.integers(0, 99),
)
def test_a_traces_verdict_does_not_depend_on_its_words(pairing, outcome, result, double_from, seed):
    text = own = "".join(narrate(game_of(api.JaiAlai(double_from=double_from)), seed, 0, range(1, 4)))
    for old, new in (
        (r"(\d) PLAYS (\d)", pairing),
        (r"(\d) WINS.* (\d+)", outcome),
        (r"WIN-.* (\d) (\d) (\d)", result),
    ):
        text = re.sub(old, new, text)
    ours, theirs = api.check_trace(own), api.check_trace(text)
    assert (theirs.verdict, theirs.games, theirs.choices) == (ours.verdict, 3, ours.choices)
