"""What is off in failing results, which mistake explains it, and what a pass could miss."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from threading import Event

import numpy as np

from gamesim_gui.analysis.fit import Fit
from gamesim_gui.analysis.measures import Mean, unit_of
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.classroom.vocabulary.outcomes import Vocabulary
from gamesim_gui.grading.games.parts import Grading, Mistake
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.power import BlindSpots, MistakenValue, blind_spots
from gamesim_gui.grading.reading import Count, RunCounts
from gamesim_gui.grading.series import RunSeries, fit_series
from gamesim_gui.grading.testing import sorted_counts
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError, TooLargeError

_PLAINLY_OFF_IN_SD = 2.5
_HOPELESS_IN_SD = 8
_MOST_SAID = 2


class Diagnoser:
    """Compares results with the odds of a game's known mistakes, which it keeps."""

    def __init__(self, grading: Grading, vocabulary: Vocabulary, odds: Odds, stop: Event | None) -> None:
        self._grading = grading
        self._vocabulary = vocabulary
        self._odds = odds
        self._stop = stop
        self._blind_spots: dict[object, BlindSpots] = {}

    @cached_property
    def _mistakes(self) -> dict[str, tuple[Mistake, Odds]]:
        found = self._grading.mistakes().items()
        return {name: (each, Odds(each.game, self._stop, each.miscount)) for name, each in found}

    def _mistaken_odds(self, only_usual: bool = True) -> Iterator[tuple[str, Odds]]:
        """Yield each usual mistake's name and odds, or every mistake's. Skip any too large to solve."""
        for name, (mistake, odds) in list(self._mistakes.items()):
            if mistake.is_usual or not only_usual:
                try:
                    odds.table  # noqa: B018
                except TooLargeError:
                    self._mistakes.pop(name, None)
                else:
                    yield name, odds

    def larger_games(self) -> Iterator[tuple[str, Odds]]:
        """Yield the name and odds of each usual mistake that adds numbered outcomes, such as an extra bin."""
        for name, (mistake, odds) in self._mistakes.items():
            if mistake.is_usual and type(self._vocabulary)(mistake.game).numbered > self._vocabulary.numbered:
                yield name, odds

    def what_is_off(self, series: RunSeries, fit: Fit) -> str:
        """Say in plain words which results are furthest from the exact odds."""
        sample = fit.sample
        counts = {
            (name, count.of): count
            for tally in series.tested
            for count in tally.counts
            for name in (count.measure.name, f"{count.measure.name}, in all")
        }
        distances = np.abs(sample.deviation)
        worst = [at for at in np.argsort(-distances).tolist() if distances[at] >= _PLAINLY_OFF_IN_SD]
        listed = (counts.get((sample.names[at], int(sample.of[at]))) for at in worst)
        return words.sentences(*map(self._off, list(filter(None, listed))[:_MOST_SAID]))

    def _off(self, count: Count) -> str:
        """Return a sentence that sets what a count found beside its exact value."""
        measure = count.measure
        exact = self._odds.exact(count.measure)
        found = count.hits / count.of
        unit = unit_of(measure)
        gap = abs(found - exact)
        if unit == "share":
            found_text = words.fixed_percent(found, words.decimals_for(min(gap / 3, found / 10 or 1) * 100))
            exact_text = words.exact_percent(exact, 3, gap)
        else:
            found_text = words.figure(found, unit, gap / 10)
            exact_text = words.figure(exact, unit, gap / 10)
        who, wins, condition = measure.label.partition(" wins")
        if wins:
            return f"{who} won {found_text}{condition}; it should win {exact_text}."
        return f"{measure.label}: {found_text}; it should be {exact_text}."

    def _fitting_mistakes(self, series: RunSeries) -> dict[str, float]:
        """Return the p-value of each known mistake that some results would fit."""
        p_values = {}
        for name, odds in self._mistaken_odds(only_usual=False):
            if not _is_hopeless(series.largest, odds, self._odds):
                with suppress(InputError):
                    theirs = series._replace(tested=[self._under(tally, odds) for tally in series.tested])
                    fit = fit_series(theirs, odds)
                    if fit.verdict == "fits":
                        p_values[name] = fit.p_value or 0
        return p_values

    def bears_out(self, series: RunSeries) -> bool:
        """Say whether failing results fit a known mistake, which shows that they were read rightly."""
        return any(
            not self._mistakes[name][0].is_like_a_misreading for name in self._fitting_mistakes(series)
        )

    def likely_mistakes(self, series: RunSeries) -> str:
        """Name the known mistakes that the results would fit best, or return "" if they fit none."""
        p_values = self._fitting_mistakes(series)
        # Of mistakes that differ only by a number, the best stands for all.
        best = {re.sub(r"\d+", "", name): name for name in sorted(p_values, key=p_values.__getitem__)}
        likely = sorted(best.values(), key=p_values.__getitem__, reverse=True)[:_MOST_SAID]
        return f"Likely mistake: {'; or '.join(likely)}. The counts would fit that." if likely else ""

    def _under(self, tally: RunCounts, odds: Odds) -> RunCounts:
        """Return a tally with each measure swapped for its match in `odds.game`, or raise InputError."""
        counts = []
        for count in tally.counts:
            if (own := odds.own(count.measure, self._odds.game)) is None:
                raise InputError(f"that game has no {count.measure.name}")
            counts.append(count._replace(measure=own))
        return tally._replace(counts=counts)

    def blind_spots(self, tally: RunCounts, level: float) -> BlindSpots:
        """Find which usual mistakes a passing tally had too few trials to reveal.

        `level` is the significance level at which it was tested.
        """
        samples = sorted_counts(tally, self._odds)
        singles = [*samples.separate, *samples.means]
        families = [*(sample for family in samples.partitions for sample in family), samples.listing]
        # A class's programs mostly print the same things, and the counts themselves do not matter here.
        key = (
            level,
            tuple((count.measure.name, count.of, count.step * count.is_rounded) for count in singles),
            tuple((sample.names[0], int(sample.of[0])) for sample in families if sample),
        )
        if key not in self._blind_spots:
            mistakes = {
                name: self._chance(odds)
                for name, odds in self._mistaken_odds()
                if any(odds.own(count.measure, self._odds.game) for count in tally.counts)
            }
            self._blind_spots[key] = blind_spots(samples, self._odds, mistakes, tally.trials, level)
        return self._blind_spots[key]

    def blind_spots_of_trace(self, text: str) -> BlindSpots:
        """Find the usual mistakes under which a legal trace would have been legal too."""
        obeys = self._grading.trace_obeys
        assert obeys, "only a game with traces is asked about one"
        games = {name: mistake.game for name, (mistake, _) in self._mistakes.items() if mistake.is_usual}
        missed = {name: 0 for name, game in games.items() if obeys(game, text)}
        return BlindSpots(games.keys() - missed, missed)

    def _chance(self, odds: Odds) -> MistakenValue:
        """Return a function that gives a measure's value under a mistake's odds, or 0 if it has none."""

        def chance(measure: Rate | Mean) -> float:
            own = odds.own(measure, self._odds.game)
            return odds.exact(own) if own else 0

        return chance


def _is_hopeless(tally: RunCounts, odds: Odds, origin: Odds) -> bool:
    """Say whether some rate is so far from a mistake's odds that a full test would be wasted."""
    for count in tally.counts:
        own = odds.own(count.measure, origin.game)
        if isinstance(own, Rate):
            due = odds.exact(own) * count.of
            if abs(count.nearest(due) - due) > _HOPELESS_IN_SD * (due**0.5 + 1):
                return True
    return False
