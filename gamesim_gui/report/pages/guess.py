"""The class's guess, by a show of hands, and later the answer beside it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import exact_value, greatest
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.report.page import PageContent, Results
from gamesim_gui.report.tables import Column, Grid, Table
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_count

_NO_DIFFERENCE = "No difference"
_BANDS = ("Under 20%", "20–40%", "40–60%", "60–80%", "Over 80%")


class Guess(NamedTuple):
    question: str
    options: Sequence[str]
    right: Sequence[str]
    """Empty until Run has been pressed, so that a class may watch a trial and still guess."""


def guess_of(results: Results) -> Guess:
    """Which rival is best or, in a game with none, how likely its commonest outcome is."""
    game, odds = results.run.game, results.odds if results.run.seconds else None
    if len(rivals := game.rivals) > 1:
        best = greatest(np.array([exact_value(rival, odds) for rival in rivals.values()]))
        right = (
            [] if odds is None else [_NO_DIFFERENCE] if best.all() else np.array(list(rivals))[best].tolist()
        )
        return Guess(f"Which {game.rival_noun or 'choice'} does best?", [*rivals, _NO_DIFFERENCE], right)
    rate = game.guessed_rate(results.stream)
    right = [] if odds is None else [_BANDS[min(4, int(exact_value(rate, odds) * len(_BANDS)))]]
    return Guess(f"{rate.label}: how often?", _BANDS, right)


def guess_summary(results: Results) -> str:
    guesses, guess = results.run.lesson.guesses, guess_of(results)
    if not (hands := sum(guesses.get(option, 0) for option in guess.options)):
        return ""
    if guess.right:
        right = sum(guesses.get(option, 0) for option in guess.right)
        return f"{right:,} of {hands:,} in the class guessed right ({' or '.join(guess.right)})."
    return ""


def guess_content(results: Results) -> PageContent:
    lesson, guess = results.run.lesson, guess_of(results)
    hands = np.array([lesson.guesses.get(option, 0) for option in guess.options], np.float64)
    nothing, right = hands * np.nan, np.isin(guess.options, guess.right)
    bars = Series(
        "Hands",
        hands,
        nothing,
        nothing,
        nothing,
        lambda bar: f"{guess.options[bar]}: {hands[bar]:,.0f}",
        lambda bar: f"{hands[bar]:,.0f}",
    )
    chosen = np.flatnonzero(right)
    chart = Bars(
        title=guess.question,
        subtitle="" if hands.any() else "Take a show of hands, and type the counts below.",
        y_title="Hands",
        unit="number",
        labels=[
            option.replace(_NO_DIFFERENCE, "Equal") if len(guess.options) > 5 else option
            for option in guess.options
        ],
        series=[bars.only(~right, "Hands"), replace(bars.only(right, "The answer"), colour=4)]
        if right.any()
        else [bars],
        grouped=False,
        simulated=False,
        chosen=range(chosen[0], chosen[-1] + 1)
        if len(chosen) and right[chosen[0] : chosen[-1]].all()
        else range(0),
        chosen_name="Right",
    )

    def edit(_: int, column: int, block: Sequence[Sequence[str]]) -> Change:
        typed = [cell for line in block for cell in line]
        if len(typed) > len(guess.options) - column:
            raise InputError(f"there are {len(typed)} counts, and room for {len(guess.options) - column}")
        counts = {**lesson.guesses} | {
            option: read_count(cell or "0")
            for option, cell in zip(guess.options[column:], typed, strict=False)
        }
        return Change(
            lesson=replace(lesson, guesses={option: count for option, count in counts.items() if count})
        )

    grid = Grid(
        "Hands raised for each answer",
        chart.labels,
        [[f"{count:.0f}" if count else "" for count in hands]],
        edit,
    )
    table = Table([Column("Guess", guess.options), Column("Hands", hands.astype(np.int64))])
    return PageContent(chart, table, guess_summary(results), grid=grid)
