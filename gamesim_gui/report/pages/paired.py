"""Two runs are shown as paired bars, with their headline figures and what differs."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from gamesim_gui.analysis.measures import Measure, Values, unit_of, values_of
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.run import Run
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.report.page import PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, values_table
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences

_LONGEST_NAME = 34


def paired_content(results: Results, kept: Run[WordedModel], kept_odds: Floats | None) -> PageContent:
    sides = [Results(kept, kept_odds, results.all_picks), results]
    games = [side.run.game for side in sides]
    by_rival = all(len(game.measures.rivals) > 1 for game in games)
    by_rival = by_rival and len({unit_of(next(iter(game.measures.rivals.values()))) for game in games}) == 1
    measures: list[Mapping[str, Measure]] = [
        game.measures.rivals if by_rival else game.measures.class_rates(side.stream)
        for game, side in zip(games, sides, strict=True)
    ]
    labels = list(dict.fromkeys(label for each in sorted(measures, key=len, reverse=True) for label in each))
    differences = kept.game.settings.differences(results.run.game.settings)
    names = [_name(word, differences, at) for at, word in enumerate(("Kept", "Now"))]
    values = [_lined_up(side, each, labels) for side, each in zip(sides, measures, strict=True)]
    changes = "; ".join(f"{title}: {then} → {now}" for title, (then, now) in differences.items())
    noun = games[1].wording.rival_noun if by_rival else games[1].wording.outcome_noun
    chart = Bars(
        title=_title(sides),
        subtitle=sentences(f"{changes}." if changes else "The rules are the same.", _luck(sides)),
        x_title=noun.capitalize(),
        y_title=games[1].wording.rival_title if by_rival else f"Share of {words.plural(games[1].noun)}",
        unit=values[0].unit,
        has_findings=True,
        labels=labels,
        series=[
            replace(
                Series.of_values(name, found, [f"{name}\n{noun} {label}".strip() for label in labels]),
                colour=colour,
            )
            for name, found, colour in zip(names, values, (2, 0), strict=True)
        ],
        hidden=frozenset(["95% interval"]),
    )
    columns = [Column(noun.capitalize() or "Result", labels)]
    for word, found in zip(("Kept", "Now"), values, strict=True):
        columns += [
            column._replace(title=word if column.title == "Value" else f"{word}, exact")
            for column in values_table(columns[0], found, is_rate=False).columns
            if column.title in ("Value", "Exact")
        ]
    exact = ""
    if all(side.odds is not None for side in sides):
        then, now = _key_figures(sides, lambda found: words.figure(found.exact[0], found.unit))
        exact = f"Exact: {then} → {now}."
    sizes = f"Kept: {games[0].size(kept.trials)}, seed {kept.seed}. Now: {games[1].size(results.run.trials)}."
    return PageContent(chart, Table(columns), sentences(exact, sizes))


def _name(word: str, differences: Mapping[str, tuple[str, str]], side: int) -> str:
    """Return a run's name for the legend, with the settings that set it apart if those are brief."""
    named = "; ".join(f"{title.lower()}: {pair[side]}" for title, pair in differences.items())
    return f"{word} ({named})" if 0 < len(named) <= _LONGEST_NAME else word


def _lined_up(side: Results, measures: Mapping[str, Measure], labels: Sequence[str]) -> Values:
    """Return one run's value at each label, with NaN at those that its rules lack."""
    found = values_of(measures.values(), side.run, side.odds)
    places = {label: at for at, label in enumerate(measures)}
    at = np.array([places.get(label, -1) for label in labels])
    low, high, exact = (np.append(part, np.nan)[at] for part in (found.low, found.high, found.exact))
    return Values(found.unit, np.append(found.total, 0)[at], np.append(found.of, 0)[at], low, high, exact)


def _key_measure(side: Results) -> Measure:
    return side.run.game.measures.by_name[side.run.game.measures.compared_rate(side.stream)]


def _key_figures(sides: Sequence[Results], text: Callable[[Values], str]) -> list[str]:
    return [text(values_of([_key_measure(side)], side.run, side.odds)) for side in sides]


def _luck(sides: Sequence[Results]) -> str:
    then, now = (values_of([_key_measure(side)], side.run, None) for side in sides)
    within = abs(then.value[0] - now.value[0]) < math.hypot(then.margin, now.margin)
    return "So small a difference could be luck." if within else ""


def _title(sides: Sequence[Results]) -> str:
    first, second = (f"{_key_measure(side).label}: " for side in sides)
    then, now = _key_figures(sides, lambda found: found.text(found.value[0]) if found.of[0] else "?")
    return f"{first}{then} → {'' if first == second else second}{now}"
