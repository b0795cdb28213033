"""Two runs are shown as paired bars, with their headline figures and what differs."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from gamesim_gui.analysis.measures import Mean, Measure, Summary, unit_of, values_of
from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.analysis.stats import Z95
from gamesim_gui.analysis.watching import watched_z
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.settings import Trait, preset_title
from gamesim_gui.report.charts import Bars, Hue, ReferenceLine, Series
from gamesim_gui.report.page import Headline, PageContent, TooClose
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, exact_column, value_column
from gamesim_gui.report.wording import WordedModel, caption_with_rules
from gamesim_gui.text import words

QUESTION = "What does a change of rules do?"
_THIS_RUN = "This run"
_LONGEST_NAME = 34
_SLIGHT_SHARE = 0.005
_SLIGHT_PART = 0.02
"""Two shares are alike once they are known to be this close, and two means within this part of one."""
_FEWEST_FOR_A_MEAN = 10
"""The fewest trials for comparing means. Fewer may be alike by luck, and give far too narrow an interval."""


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
    names = _names(games, differences)
    values = [_lined_up(side, each, labels) for side, each in zip(sides, measures, strict=True)]
    changes = "; ".join(f"{title}: {then} → {now}" for title, (then, now) in differences.items())
    noun = games[1].wording.rival_noun if by_rival else games[1].wording.outcome_noun
    sizes = (
        f"The kept run has {games[0].size(kept.trials)}, and this one {games[1].size(results.run.trials)}."
    )
    chart = Bars(
        title=f"{names[0]} against {names[1].replace(_THIS_RUN, _THIS_RUN.lower())}",
        subtitle=words.sentences(f"{changes}." if changes else "The rules are the same.", sizes),
        x_title=noun.capitalize(),
        y_title=games[1].wording.rival_title if by_rival else f"Share of {words.plural(games[1].noun)}",
        unit=values[0].unit,
        has_findings=True,
        labels=labels,
        badges=games[1].wording.badges_for(labels),
        series=[
            Series.of(name, found, labels=[f"{name}\n{noun} {label}".strip() for label in labels], colour=hue)
            for name, found, hue in zip(names, values, (Hue.EARLIER, Hue.SIMULATED), strict=True)
        ],
        level=_fair_share(games) if by_rival else None,
        hidden=frozenset(["95% interval"]),
    )
    columns = [Column(noun.capitalize() or "Result", labels)]
    for word, found in zip(("Kept", "Now"), values, strict=True):
        if found.of.any():
            columns.append(value_column(word, found))
        if not np.isnan(found.exact).all():
            columns.append(exact_column(f"{word}, exact", found))
    key = _key_measure(results)
    note = key.meaning if isinstance(key, Summary) else ""
    kept_run = caption_with_rules(kept.game, f"the kept run has seed {kept.seed}")
    caption = f"{kept_run} The other has seed {results.run.seed}, and any changes named above."
    headline = _headline(sides, names)
    return PageContent(chart, Table(columns), note, headline=headline, question=QUESTION, caption=caption)


def _fair_share(games: Sequence[WordedModel]) -> ReferenceLine | None:
    """Return a line at 1/n, the fair share of n rivals, if both games have n and are about fairness."""
    counts = {len(game.measures.rivals) for game in games}
    return (
        ReferenceLine("Fair share", 1 / counts.pop())
        if games[1].wording.fairness and len(counts) == 1
        else None
    )


def _names(games: Sequence[WordedModel], differences: Mapping[str, tuple[str, str]]) -> list[str]:
    """Name each run's rules by their preset if that tells them apart, or else by a brief difference."""
    titles = [preset_title(game.name, game.settings) for game in games]
    then, now = (game.settings for game in games)
    own = then.fields_with(Trait.OWN) - then.fields_with(Trait.REVALUES)
    if any(then.spoken(name) != now.spoken(name) for name in own):
        titles = ["", ""]  # or a preset would get the credit for what the teams' skills did
    names = []
    for side, word in enumerate(("Kept run", _THIS_RUN)):
        apart = "; ".join(f"{title.lower()}: {pair[side]}" for title, pair in differences.items())
        brief = f"{word} ({apart})" if 0 < len(apart) <= _LONGEST_NAME else word
        names.append(titles[side] if titles[side] not in ("", titles[1 - side]) else brief)
    return names


def _lined_up(side: Results, measures: Mapping[str, Measure], labels: Sequence[str]) -> Estimates:
    """Return one run's value at each label, with NaN at those that its rules lack."""
    found = values_of(measures.values(), side.run, side.odds)
    places = {label: at for at, label in enumerate(measures)}
    at = np.array([places.get(label, -1) for label in labels])
    # A rival that has yet to be played must not give its answer away.
    of_those_played = np.where(found.of > 0, found.exact, np.nan)
    low, high, exact = (np.append(part, np.nan)[at] for part in (found.low, found.high, of_those_played))
    return Estimates(found.unit, np.append(found.hits, 0)[at], np.append(found.of, 0)[at], low, high, exact)


def _key_measure(side: Results) -> Measure:
    return side.run.game.measures.by_name[side.run.game.measures.compared_rate(side.stream)]


def _headline(sides: Sequence[Results], names: Sequence[str]) -> Headline:
    """Say whether the two runs differ by more than luck, and in a game about fairness, which is fairer."""
    game = sides[1].run.game
    if not sides[1].run.total:
        return Headline("", f"No {words.plural(game.noun)} have been run under these rules yet.")
    measures = [_key_measure(side) for side in sides]
    then, now = (values_of([each], side.run, side.odds) for each, side in zip(measures, sides, strict=True))
    first, second = (f"{each.label}: " for each in measures)
    sampled = [found.write(found.value[0]) if found.of[0] else "unknown" for found in (then, now)]
    detail = f"{first}{sampled[0]} before, and {'' if first == second else second}{sampled[1]} now."
    if first != second or not (then.of[0] and now.of[0]):
        return Headline(detail)

    exact = _exact_line(measures[1], then, now)
    if sides[0].run.game.settings.plays_like(game.settings):
        if _are_alike(*measures):
            return Headline(_no_effect(sides), detail, exact)
        if sides[0].run.seed == sides[1].run.seed:
            return _on_shared_trials(sides, measures)._replace(exact=exact)

    if math.isclose(then.exact[0], now.exact[0], rel_tol=1e-12):
        return Headline(f"{first}the change makes no difference in the long run.", detail, exact)

    is_lower = bool(now.value[0] < then.value[0])
    gap = abs(then.value[0] - now.value[0])
    reach = _reach_of_luck(measures[1], then, now)
    if not gap > reach:
        slight = _SLIGHT_SHARE if now.unit == "share" else _SLIGHT_PART * abs(now.value[0])
        if gap + reach < slight:
            bound = "half a percentage point" if now.unit == "share" else f"{_SLIGHT_PART:.0%}"
            return Headline(f"{first}any difference is less than {bound}.", detail, exact)
        answer = f"{first}it is too early to tell the two runs apart."
        if game.wording.fairness:
            answer = "It is too early to say which is fairer."
        return TooClose(answer, f"{detail} Larger runs of both would say more.", exact)
    if game.wording.fairness:
        return Headline(f"{names[is_lower]} is fairer.", detail, exact)
    answer = f"{first}{'down' if is_lower else 'up'} from {sampled[0]} to {sampled[1]}."
    return Headline(answer, "The change makes a difference: that is more than luck would do.", exact)


def _exact_line(measure: Measure, then: Estimates, now: Estimates) -> str:
    if np.isnan([then.exact[0], now.exact[0]]).any():
        return ""
    before, after = (words.figure(found.exact[0], found.unit) for found in (then, now))
    if before == after:
        return f"In theory both are {after}."
    what = f" {measure.label.lower()} was" if isinstance(measure, Summary) else ":"
    return f"In theory{what} {before} before, and {after} now."


def _are_alike(then: Measure, now: Measure) -> bool:
    """Say whether two measures of one name, under rules that play alike, give every trial the same value."""
    return not (isinstance(then, Mean) and isinstance(now, Mean)) or np.array_equal(then.values, now.values)


def _no_effect(sides: Sequence[Results]) -> str:
    """Word the answer for two runs whose rules play alike, and are measured alike."""
    kept, present = (side.run for side in sides)
    cause = (
        "The rules are the same"
        if kept.game.settings == present.game.settings
        else "The change does not affect play"
    )
    if kept.seed == present.seed and kept.trials == present.trials:
        return f"{cause}, and these are the very same {words.plural(present.game.noun)}."
    return f"{cause}, so any difference is luck."


def _on_shared_trials(sides: Sequence[Results], measures: Sequence[Measure]) -> Headline:
    """Compare two ways to value the trials that both runs have, in which luck plays no part."""
    stream = measures[0].stream
    shorter = min((side.run for side in sides), key=lambda run: run.trials[stream])
    then, now = (values_of([measure], shorter, None) for measure in measures)
    shared = words.counted(shorter.trials[stream], shorter.game.noun)
    before, after = (words.figure(found.value[0], found.unit) for found in (then, now))
    whole = "The bars show the whole of each run." if sides[0].run.trials != sides[1].run.trials else ""
    if math.isclose(then.value[0], now.value[0], rel_tol=1e-12):
        return Headline(
            f"On the same {shared}, the change has made no difference.",
            words.sentences(f"{measures[0].label}: {after}.", whole),
        )
    return Headline(
        f"On the same {shared}, the change alone made the difference.",
        words.sentences(f"{measures[0].label}: {before} before, and {after} now.", whole),
    )


def _reach_of_luck(measure: Measure, then: Estimates, now: Estimates) -> float:
    """Return the gap between two runs' values that luck alone ever passes in at most 1 pair in 100."""
    widening = float(watched_z(max(then.of[0], now.of[0]))) / Z95
    if isinstance(measure, Summary):
        # Luck pushes a summary of k shares up, by at most about 0.4 √((k − 1) / n), and a small run most.
        pushes = [0.4 * math.sqrt((len(measure.rates) - 1) / found.of[0]) for found in (then, now)]
        return math.hypot(then.margin, now.margin) * widening + abs(pushes[0] - pushes[1])
    # An interval may be lopsided, and only the side that faces the other run matters.
    lower, higher = sorted((then, now), key=lambda found: found.value[0])
    reach = math.hypot(lower.high[0] - lower.value[0], higher.value[0] - higher.low[0]) * widening
    has_too_few = isinstance(measure, Mean) and min(then.of[0], now.of[0]) < _FEWEST_FOR_A_MEAN
    return math.inf if has_too_few else reach
