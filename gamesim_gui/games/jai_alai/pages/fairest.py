"""The page that maps unfairness under every target and doubling point, to find the fairest rules."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.analysis.unevenness import trials_to_move
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.rules.exhaustive import exact_odds
from gamesim_gui.engine.runner import in_order
from gamesim_gui.engine.sampling.blocks import Block
from gamesim_gui.engine.sampling.samplers import PlainSampler
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.report.change import Change, EditSettings
from gamesim_gui.report.charts import HeatMap
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.page import Headline, Pace, Page, PageContent, why_no_odds
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.report.wording import caption_with_rules
from gamesim_gui.text import words
from gamesim_gui.text.errors import TooLargeError

_QUICK_STATES = 250_000
SIMULATED_GAMES = 500_000
_BLOCK = SIMULATED_GAMES // 2
_MOST_KNOWN = 5000
_PAGE = "fairest"
_QUESTION = "Which target and doubling point are fairest?"
_TARGETS = Choice(
    _PAGE,
    "targets",
    "Targets",
    lambda most: range(2, int(most) + 1),
    "9",
    options={str(most): f"Targets up to {most}" for most in (9, 12, 15)},
)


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
    # A run would spend half of its time on small first blocks, and on tables that such long games outgrow.
    sampler = PlainSampler(game.rules[0])
    blocks = (Block(sampler, 0, range(first, first + _BLOCK)) for first in range(0, SIMULATED_GAMES, _BLOCK))
    played = in_order(lambda block: block.play(0, options.stop).count(0, _BLOCK), blocks, options.threads)
    return Unfairness(unfair_share(np.sum([counts for _, counts in played], axis=0)), is_exact=False)


def fairest_page(settings: JaiAlaiSettings) -> Page:
    def study(results: Results) -> FairnessMap:
        return FairnessMap(type(results.run.game), settings, results.value(_TARGETS))

    content = partial(_content, settings)
    return Page(_PAGE, "Fairest rules", content, (_TARGETS,), topic="Compare", study=study, pace=Pace.SLOW)


def _rules(target: int, point: int) -> str:
    return f"target {target}, {f'doubling from point {point}' if point else 'never doubling'}"


def _content(settings: JaiAlaiSettings, results: Results) -> PageContent:
    if results.hidden:
        return PageContent(None, note=why_no_odds(results), question=_QUESTION)
    targets = results.value(_TARGETS)
    points = doubling_points(settings)
    found = {key: each for key, each in (results.found_by(FairnessMap) or {}).items() if key[0] in targets}
    if not found:
        return PageContent(None, question=_QUESTION)
    shares = np.full((len(targets), len(points)), np.nan)
    places = {(target, point): (targets.index(target), points.index(point)) for target, point in found}
    for key, place in places.items():
        shares[place] = found[key].share

    def said(key: tuple[int, int]) -> str:
        share, is_exact = found[key]
        return words.exact_percent(round(share, 12), 3) if is_exact else f"about {share:.1%}"

    def square(row: int, column: int) -> tuple[str, Change]:
        target, point = targets[row], points[column]
        tip = f"{_rules(target, point).capitalize()}: {said((target, point))}\nClick to use these rules."
        return tip, EditSettings({"target": target, "double_from": point})

    best = min(found, key=lambda key: round(found[key].share, 12))
    whole = len(found) == len(targets) * len(points)
    simulated = [place for key, place in places.items() if not found[key].is_exact]
    chart = HeatMap(
        title=f"Unfairness among {settings.teams} teams, in per cent",
        subtitle=words.sentences(
            "Less is fairer, and the rules in use are outlined.",
            f"A dot marks {SIMULATED_GAMES:,} simulated games; the rest are exact." if simulated else "",
        ),
        x_title="Points double from this point (no: they never do)",
        y_title="Target",
        rows=list(map(str, targets)),
        columns=[str(point or "no") for point in points],
        layers={"": shares},
        square=square,
        ceiling=0.2,
        dotted=simulated,
        outlined=[
            place for key, place in places.items() if key == (settings.target, settings.doubling_point)
        ],
    )
    ranked = sorted(found, key=lambda key: found[key].share)
    columns = [
        Column("Target", [target for target, _ in ranked]),
        Column("Double from", [point for _, point in ranked], lambda row: str(ranked[row][1] or "never")),
        Column("Unfairness", [found[key].share for key in ranked], lambda row: said(ranked[row])),
        Column("How", ["exact" if found[key].is_exact else "simulated" for key in ranked]),
    ]
    # Luck may swap the order of simulated squares that are nearly as fair.
    fairest = "About the fairest" if simulated else "The fairest"
    answer = f"{fairest} {'on this map' if whole else 'so far'}: {_rules(*best)}."
    present = (settings.target, settings.doubling_point)
    beside = (
        f", against {said(present)} under the present rules" if present in found and present != best else ""
    )
    headline = Headline(answer, f"Its unfairness is {said(best)}{beside}.")
    hint = "Click a square to use its rules."
    caption = caption_with_rules(results.run.game, "other targets and doubling points, beside those in use")
    return PageContent(
        chart, Table(columns), hint=hint, headline=headline, question=_QUESTION, caption=caption
    )
