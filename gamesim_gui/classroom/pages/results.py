"""The Class page shows the class's guess, and its own results beside the simulated and the exact ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from gamesim_gui.analysis.rates import Rates
from gamesim_gui.classroom.classes import ClassWork
from gamesim_gui.classroom.pages.chosen_class import (
    CLASS_NAME,
    CLASS_TOPIC,
    CLASSES,
    NO_VERDICT,
    ONE,
    SIDE_BY_SIDE,
    arrangement,
    row_in_doubt,
    rows_elsewhere,
    whose,
    work_on_show,
)
from gamesim_gui.classroom.pages.grid import class_grid, class_table
from gamesim_gui.classroom.pages.guess import guess_content
from gamesim_gui.classroom.pages.verdict import class_verdict
from gamesim_gui.classroom.pooling import Pooled, pool
from gamesim_gui.classroom.rows import GridColumns, count_rows
from gamesim_gui.report.charts import Bars, Series, class_hue
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.page import Page, PageContent, Shows
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import stream_choice
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.report.wording import WordedModel, caption_with_rules
from gamesim_gui.text import words
from gamesim_gui.text.typed import quoted
from gamesim_gui.text.words import sentences

CLASS_PAGE = "class"
CLASS_VIEW = Choice(
    CLASS_PAGE,
    "class-view",
    "View",
    str,
    "guess",
    options={"guess": "Guess", "results": "Our results"},
)
_INVITATION = "Type or paste a row for each student or group."


def class_page(game: WordedModel) -> Page:
    streams = (stream_choice(game),) if game.stream_noun else ()
    choices = (CLASS_VIEW, *streams, CLASS_NAME, CLASSES)
    return Page(
        CLASS_PAGE,
        CLASS_TOPIC,
        partial(_content, streams),
        choices,
        views=CLASS_VIEW,
        show_table=True,
        shows=Shows.LESSON,
    )


def _content(streams: Sequence[Choice[int]], results: Results) -> PageContent:
    works = work_on_show(results).values()
    has_rows = any(work.rows for work in works)
    view = results.picker(CLASS_VIEW.with_default("results") if has_rows else CLASS_VIEW)
    if view.text == "guess":
        content = guess_content(results)
        pickers: list[Choice[Any]] = [CLASS_NAME]
    else:
        content = _results_content(results)
        pickers = [*streams, CLASS_NAME]
    controls = [view, *map(results.picker, pickers)]
    return content._replace(controls=controls, is_blank=all(work.is_empty for work in works))


def _results_content(results: Results) -> PageContent:
    game = results.run.game
    stream = results.stream
    works = work_on_show(results)
    pooled = pool(game, works.values(), stream)
    each_class = {name: pool(game, [work], stream) for name, work in works.items()}
    is_apart = arrangement(results) == SIDE_BY_SIDE
    is_conditional = any(rate.given is not None for rate in pooled.rates.values())
    won = " won" if pooled.each_has_trials else ""
    chart = Bars(
        title=_title(results, pooled.trials),
        subtitle=row_in_doubt(results, stream) or _subtitle(game, works, stream, pooled),
        has_findings=pooled.in_doubt,
        x_title=game.wording.outcome_noun.capitalize(),
        y_title=game.wording.rival_title if is_conditional else f"Share of {words.plural(game.noun)}{won}",
        labels=list(pooled.rates),
        badges=game.wording.badges_for(pooled.rates),
        series=_series(results, each_class if is_apart else {"Class": pooled}),
    )
    content = PageContent(
        chart, question="What happened when we played?", hint="" if chart.subtitle else _invitation(results)
    )
    if not results.run.trials[stream]:
        content = content._replace(
            caption=caption_with_rules(game, f"the class's own {words.plural(game.noun)}")
        )
    if pooled.in_doubt:
        content = content._replace(note=NO_VERDICT)
    elif pooled.trials:
        headline, method = class_verdict(results, pooled, each_class)
        content = content._replace(headline=headline, method=method)
    if arrangement(results) != ONE:
        return content._replace(table=_totals_table(game, each_class))
    ((name, work),) = works.items()
    return content._replace(table=class_table(game, work, stream), grid=class_grid(game, name, work, stream))


def _title(results: Results, trials: int) -> str:
    game = results.run.game
    what = words.counted(trials, game.noun) if trials else "results"
    if len(game.rules) > 1:
        what += f" from {game.stream_noun} {game.stream_names[results.stream]}"
    if not trials:
        return f"No class {what} yet"
    if len(results.classes) < 2:
        return f"The class's {what}"
    return f"{whose(results) if arrangement(results) == ONE else 'All classes'}: {what}"


def _series(results: Results, pools: Mapping[str, Pooled]) -> list[Series]:
    series = []
    for at, (name, pooled) in enumerate(pools.items()):
        # The exact odds wait for the simulation, so that the class sees its own results first.
        found = pooled.estimates(None)
        # However few a class's games are, a bar with no whisker would look certain.
        series.append(
            replace(Series.of(name, found), colour=class_hue(at), rates=(), low=found.low, high=found.high)
        )
    if results.run.trials[results.stream]:
        simulated = results.read(Rates(results.run.game.measures.class_rates(results.stream).values()))
        series.append(Series.of("Simulated", simulated))
    return series


def _subtitle(game: WordedModel, works: Mapping[str, ClassWork], stream: int, pooled: Pooled) -> str:
    """Give the totals in words, and name any row that is left out of them or deserves a second look."""
    said = []
    summaries = []
    for work in works.values():
        rows = work.rows_of(game, stream)
        counted = count_rows(GridColumns.of(game), rows)
        summaries += [
            quoted(rows[at][0]) if rows[at][0] else f"row {at + 1}"
            for at, state in enumerate(counted.states)
            if state == "summary"
        ]
        if len(works) == 1:
            said += [f"Row {each.row + 1} {each.reason}." for each in counted.remarks[:1]]
    if summaries:
        said.append(f"Not counted as a student: {words.some(summaries)}.")
    return sentences(pooled.in_words if pooled.trials and pooled.each_has_trials else "", *said)


def _invitation(results: Results) -> str:
    """Say what goes in an empty grid, or where its rows went when the rules changed."""
    game = results.run.game
    works = work_on_show(results)
    if arrangement(results) != ONE or pool(game, works.values(), results.stream).trials:
        return ""
    return sentences(rows_elsewhere(results) or _INVITATION, game.wording.class_advice)


def _totals_table(game: WordedModel, pools: Mapping[str, Pooled]) -> Table:
    columns = GridColumns.of(game)
    totals = np.zeros((len(columns.titles), len(pools)), np.int64)
    for at, pooled in enumerate(pools.values()):
        for outcome in range(len(columns.outcomes)):
            totals[columns.hits_at(outcome), at] = pooled.hits[outcome]
            if columns.trials_noun:
                totals[columns.trials_at(outcome), at] = pooled.of[outcome]
    return Table([Column("Class", list(pools)), *map(Column, columns.titles[1:], totals[1:])])
