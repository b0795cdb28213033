"""A class guesses by a show of hands, and later sees the answer beside its guess."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import exact_value, greatest
from gamesim_gui.classroom.classes import ClassWork
from gamesim_gui.classroom.pages.chosen_class import SIDE_BY_SIDE, arrangement, whose, work_on_show
from gamesim_gui.engine.arrays import Counts
from gamesim_gui.report.change import SetClassWork
from gamesim_gui.report.charts import Bars, Hue, Series, class_hue
from gamesim_gui.report.grid import Edit, Grid, Typed
from gamesim_gui.report.page import Headline, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.report.wording import caption_with_rules
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_count

_NO_DIFFERENCE = "No difference"
_BANDS = ("Under 20%", "20–40%", "40–60%", "60–80%", "Over 80%")


class Guess(NamedTuple):
    question: str
    options: Sequence[str]
    right: Sequence[str]
    """The right options. Empty until Run is pressed, so that a class can watch a trial and still guess."""


def guess_of(results: Results) -> Guess:
    """Return the question for a class: which rival is best or, with no rivals, how likely one outcome is."""
    game = results.run.game
    odds = results.odds if results.run.seconds else None
    right: list[str] = []
    if len(rivals := game.measures.rivals) > 1:
        if odds is not None:
            best = greatest(np.array([exact_value(rival, odds) for rival in rivals.values()]))
            right = [_NO_DIFFERENCE] if best.all() else np.array(list(rivals))[best].tolist()
        question = f"Which {game.wording.rival_noun or 'choice'} does best"
        question += ", or are all equal?" if game.wording.fairness else "?"
        return Guess(question, [*rivals, _NO_DIFFERENCE], right)
    rate = game.measures.guessed_rate(results.stream)
    if odds is not None:
        right = [_BANDS[min(len(_BANDS) - 1, int(exact_value(rate, odds) * len(_BANDS)))]]
    return Guess(f"{rate.label}: how often?", _BANDS, right)


def _hands(works: Iterable[ClassWork], guess: Guess) -> Counts:
    """Add up the hands that some classes raised for each answer."""
    hands: Counts = np.sum([[work.guesses.get(each, 0) for each in guess.options] for work in works], axis=0)
    return hands


def guess_summary(results: Results) -> str:
    """Say how many guessed right, once a class has guessed and the answer is out."""
    guess = guess_of(results)
    hands = _hands(work_on_show(results).values(), guess)
    if not (hands.any() and guess.right):
        return ""
    right = hands[np.isin(guess.options, guess.right)].sum()
    noun = results.run.game.wording.rival_noun
    is_a_rival = guess.right[0] in results.run.game.measures.rivals
    feat = f"picked the best {noun}" if noun and is_a_rival else "guessed right"
    return f"{right:,} of {hands.sum():,} in {whose(results)} {feat} ({' or '.join(guess.right)})."


def _bars(name: str, guess: Guess, hands: Counts, colour: int) -> Series:
    return Series.plain(
        name,
        hands.astype(np.float64),
        lambda bar: f"{guess.options[bar]}: {hands[bar]:,}",
        lambda bar: f"{hands[bar]:,}",
        colour,
    )


def guess_content(results: Results) -> PageContent:
    guess = guess_of(results)
    works = work_on_show(results)
    is_apart = arrangement(results) == SIDE_BY_SIDE
    hands = _hands(works.values(), guess)
    right = np.isin(guess.options, guess.right) & hands.any()
    each_class = {name: _hands([work], guess) for name, work in works.items()}
    series = [_bars("Hands", guess, hands, Hue.ENTERED)]
    if is_apart:
        series = [
            _bars(name, guess, theirs, class_hue(at)) for at, (name, theirs) in enumerate(each_class.items())
        ]
    elif right.any():
        series = [
            series[0].only(~right, "Hands", Hue.ENTERED),
            series[0].only(right, "The answer", Hue.PICKED),
        ]
    chosen = np.flatnonzero(right)
    are_adjacent = len(chosen) and right[chosen[0] : chosen[-1]].all()
    chart = Bars(
        title=guess.question,
        y_title="Hands",
        unit="number",
        labels=[
            option.replace(_NO_DIFFERENCE, "Equal") if len(guess.options) > 5 else option
            for option in guess.options
        ],
        badges=results.run.game.wording.badges_for(guess.options),
        series=series,
        grouped=is_apart,
        simulated=False,
        chosen=range(chosen[0], chosen[-1] + 1) if are_adjacent else range(0),
        chosen_name="Right",
    )
    game = results.run.game
    hint = ""
    if not hands.any() and len(works) == 1:
        hint = "Take a show of hands, and type the counts below."
    elif hands.any() and not results.run.seconds:
        hint = (
            "Press Run, and then reveal the answers." if results.hidden else "Press Run to see who is right."
        )
    # "Stay" or "Switch" answers the game's own question, but a team's number or a band of chances does not.
    answers_the_game = len(game.measures.rivals) > 1 and not game.wording.rival_noun
    question = game.wording.question if answers_the_game else guess.question
    caption = caption_with_rules(game, "a show of hands")
    headline = Headline(guess_summary(results))
    content = PageContent(chart, headline=headline, question=question, hint=hint, caption=caption)
    if len(works) > 1:
        table = Table(
            [Column("Class", list(works)), *map(Column, chart.labels, np.transpose([*each_class.values()]))]
        )
        return content._replace(table=table)
    ((name, work),) = works.items()
    grid = Grid(
        "Hands raised for each answer",
        chart.labels,
        [[str(work.guesses.get(option, "")) for option in guess.options]],
        partial(_write_hands, work, guess),
        count_columns=range(len(guess.options)),
        subject=f"{name} {results.run.game.settings.rules_key}",
    )
    table = Table([Column("Guess", guess.options), Column("Hands", hands)])
    return content._replace(table=table, grid=grid)


def _write_hands(work: ClassWork, guess: Guess, typed: Typed) -> Edit:
    guesses = dict(work.guesses)
    refused = {}
    for (row, column), text in typed.items():
        option = guess.options[column]
        try:
            if text:
                guesses[option] = read_count(text)
            else:
                guesses.pop(option, None)
        except InputError as error:
            refused[row, column] = str(error)
    return Edit(SetClassWork(work.model_copy(update={"guesses": guesses})), refused)
