"""The headline of Our results: what the class found, and then whether luck could explain a gap."""

from collections.abc import Mapping

import numpy as np

from gamesim_gui.analysis.measures import greatest
from gamesim_gui.analysis.stats import rows_p_value
from gamesim_gui.analysis.watching import rows_differ
from gamesim_gui.classroom.pages.chosen_class import SIDE_BY_SIDE, arrangement
from gamesim_gui.classroom.pages.guess import guess_summary
from gamesim_gui.classroom.pooling import Pooled
from gamesim_gui.report.page import Headline
from gamesim_gui.report.pages.fit import fit_method, fit_verdict, luck_verdict
from gamesim_gui.report.results import Results
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences


def class_verdict(results: Results, pooled: Pooled, each_class: Mapping[str, Pooled]) -> tuple[Headline, str]:
    """Return the headline for the classes on show, and the figures of the usual test."""
    found = _found(results.run.game, pooled)
    method = ""
    if results.odds is not None:
        fit = pooled.fit(results.odds)
        found = sentences(found, fit_verdict(fit, pooled.strays_from(results.odds)).answer)
        method = fit_method(fit)
    played = [each for each in each_class.values() if each.trials]
    if len(played) < 2:
        return Headline(found, guess_summary(results)), method
    if arrangement(results) == SIDE_BY_SIDE:
        return Headline(_between(played), f"All together: {found}"), method
    return Headline(found, sentences(_between(played), guess_summary(results))), method


def _found(game: WordedModel, pooled: Pooled) -> str:
    shares = pooled.estimates(None)
    names = list(pooled.rates)
    if pooled.each_has_trials:
        ways = [game.wording.ways_to_win.get(name, f"with {name}") for name in names]
        won = [f"{shares.text(at, shares.margin)} {ways[at]}" for at in range(len(names)) if pooled.of[at]]
        return f"We won {words.listed(won[::-1])}."
    most = np.array(names)[greatest(shares.value)].tolist()
    noun = game.wording.outcome_noun
    count = f"{pooled.hits.max():,} of our {words.counted(pooled.trials, game.noun)}"
    if len(most) == len(names):
        return f"Every {noun} came up equally often, with {count}."
    if len(most) > 1:
        return f"The commonest {words.plural(noun)} were {words.some(most)}, each with {count}."
    return f"The commonest {noun} was {most[0]}, with {count}."


def _between(classes: list[Pooled]) -> str:
    """Say whether some classes differ by more than luck."""
    tables = np.stack([each.tables for each in classes], axis=1)
    p_values = [p_value for table in tables if (p_value := rows_p_value(table)) is not None]
    p_value = min(p_values) * len(p_values) if p_values else None
    return luck_verdict(
        "between the classes", any(rows_differ(each, len(tables)) for each in tables), p_value
    ).answer
