"""Unfairness under every target and doubling point."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.analysis.unevenness import trials_to_move
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.rules.exhaustive import exact_odds
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import grow
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.text.errors import TooLargeError
from gamesim_gui.text.typed import MAX_TRIALS

_QUICK_STATES = 250_000
SIMULATED_GAMES = 500_000
_MOST_KNOWN = 5000


class Unfairness(NamedTuple):
    share: float
    is_exact: bool


_known: dict[str, Unfairness] = {}
"""The unfairness found so far for each set of rules.

A click on the map changes the rules, and the cache saves working out the whole map again.
"""


def doubling_points(settings: JaiAlaiSettings) -> list[int]:
    """Return the doubling points to try, ending with 0 for never. Later points are seldom reached."""
    return [*range(1, 2 * settings.teams + 5), 0]


UnfairnessByRules: TypeAlias = Mapping[tuple[int, int], Unfairness]
"""Unfairness by target score and doubling point."""


@dataclass(frozen=True)
class FairnessMap(Study[UnfairnessByRules]):
    """A study that varies a game's target and doubling point, and keeps its other settings."""

    kind: type[Model]
    settings: JaiAlaiSettings
    targets: range

    def run(self, options: StudyOptions, earlier: UnfairnessByRules | None) -> Iterator[UnfairnessByRules]:
        points = doubling_points(self.settings)
        found = {}
        for target in self.targets:
            try_exact = True
            for point in points:
                rules = self.settings.changed(
                    target=target, double_from=point, payoffs={}, slip=None, names=()
                )
                if len(_known) > _MOST_KNOWN:
                    _known.clear()
                key = rules.model_dump_json()
                if key not in _known:
                    _known[key] = _unfairness(self.kind(rules), rules.teams, try_exact, options)
                found[target, point] = _known[key]
                try_exact = _known[key].is_exact  # the later the doubling, the larger the tree
                options.progress(len(found) / (len(self.targets) * len(points)))
                yield dict(found)


def _unfairness(game: Model, teams: int, try_exact: bool, options: StudyOptions) -> Unfairness:
    def unfair_share(tally: Array) -> float:
        wins = tally[: game.rules[0].partitions[0]].reshape(teams, -1).sum(axis=1)
        return float(trials_to_move(wins / wins.sum()))

    if try_exact:
        with suppress(TooLargeError):
            odds = exact_odds(game.rules[0], stop=options.stop, most_states=_QUICK_STATES)
            return Unfairness(unfair_share(odds), is_exact=True)
    *_, run = grow(Run.empty(game, 0), [SIMULATED_GAMES], options.threads, options.stop, [MAX_TRIALS])
    return Unfairness(unfair_share(run.counts[0]), is_exact=False)
