"""Find the fairest rules."""

import numpy as np

from gamesim_gui.games.jai_alai.fairness import SIMULATED_GAMES, Unfairness, doubling_points, fairness_map
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import HeatMap
from gamesim_gui.report.page import NEEDS_EXACT, Choice, PageContent, Results, Study
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words

TARGETS = Choice("targets", "Targets", {str(most): f"Targets up to {most}" for most in (9, 12, 15)}, "9")


def _targets(results: Results) -> range:
    return range(2, int(results.chosen(TARGETS)) + 1)


def fairest_study(results: Results) -> Study:
    game, targets = results.run.game, _targets(results)
    return Study((game, targets), lambda options, _: fairness_map(game, targets, options))


def _rules(target: int, point: int) -> str:
    return f"target {target}, {f'doubling from point {point}' if point else 'never doubling'}"


def fairest_page(settings: JaiAlaiSettings, results: Results) -> PageContent:
    targets, points = _targets(results), doubling_points(settings)
    found: dict[tuple[int, int], Unfairness] = {
        key: each for key, each in (results.studied or {}).items() if key[0] in targets
    }
    if results.hidden or not found:
        return PageContent(None, note=NEEDS_EXACT * results.hidden)
    shares = np.full((len(targets), len(points)), np.nan)
    places = {(target, point): (targets.index(target), points.index(point)) for target, point in found}
    for key, place in places.items():
        shares[place] = found[key].share

    def said(key: tuple[int, int]) -> str:
        share, is_exact = found[key]
        return words.exact_percent(round(share, 12), 3) if is_exact else f"about {share:.1%}"

    def square(row: int, column: int) -> tuple[str, Change]:
        key = targets[row], points[column]
        return f"{_rules(*key).capitalize()}: {said(key)}\nClick to use these rules.", Change(
            {"target": key[0], "double_from": key[1]}
        )

    best = min(found, key=lambda key: round(found[key].share, 12))
    whole = len(found) == len(targets) * len(points)
    simulated = [place for key, place in places.items() if not found[key].is_exact]
    chart = HeatMap(
        title=f"Unfairness among {settings.teams} teams, in per cent",
        subtitle=words.sentences(
            "Less is fairer.",
            f"A dot marks {SIMULATED_GAMES:,} simulated games; the rest are exact." * bool(simulated),
        ),
        x_title="Points double from this point",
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
    return PageContent(
        chart,
        Table(columns),
        f"The fairest {'on this map' if whole else 'so far'}: {_rules(*best)}, at {said(best)}.",
    )
