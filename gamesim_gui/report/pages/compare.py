"""The Compare page: a kept run beside this one, or a sweep of one setting."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.studies import StudyOptions, odds_or_none
from gamesim_gui.analysis.sweep import Sweep, sweep, sweep_values
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.change import Change
from gamesim_gui.report.page import (
    Choice,
    Command,
    Page,
    PageContent,
    Results,
    Study,
    rate_choice,
    short_listed,
)
from gamesim_gui.report.pages.paired import paired_content
from gamesim_gui.report.pages.sweep import sweep_content
from gamesim_gui.text import words
from gamesim_gui.text.typed import read_count, read_range

_VIEW = Choice("compare-view", "View", {"runs": "Two runs", "sweep": "Sweep"}, "runs", as_buttons=True)
_SIZE = Choice("sweep-size", "n =", default="10,000", read=read_count)
_LONGEST_USUAL_SWEEP = 20


class _Sweeping(NamedTuple):
    """The choices of a sweep."""

    rate: Choice
    setting: Choice
    ranges: Mapping[str, Choice]

    def shown(self, results: Results) -> list[Choice]:
        game, rate = results.run.game, short_listed(self.rate, results)
        if results.picked.get("rate") != rate.default:
            rate = rate._replace(default=game.swept_rate(results.stream))
        setting = results.shown(self.setting)
        return [rate, setting, results.shown(self.ranges[setting.default]), results.shown(_SIZE)]


def compare_page(game: RatedModel, key_setting: str) -> Page:
    spans = {
        name: scale for name, scale in game.settings.scales().items() if name not in game.settings.unused()
    }
    titles = {name: scale.title for name, scale in spans.items()}
    ranges = {
        name: Choice(
            f"{name}-range",
            "Range",
            default=usual or f"{least:g} to {min(most, max(least + 5, _LONGEST_USUAL_SWEEP)):g}",
            read=read_range,
        )
        for name, (_, least, most, _, usual) in spans.items()
    }
    setting = Choice(
        "setting", "Setting", titles, key_setting if key_setting in spans else next(iter(spans), "")
    )
    sweeping = _Sweeping(rate_choice(game), setting, ranges)
    view = _VIEW if spans else _VIEW._replace(options={"runs": _VIEW.options["runs"]})
    choices = (view, sweeping.rate, setting, *ranges.values(), _SIZE)
    return Page(
        "compare",
        "Compare",
        partial(_content, view, sweeping),
        choices,
        study=partial(_study, view, sweeping),
        of_lesson=True,
    )


def _kept_odds(
    game: RatedModel, options: StudyOptions, _: object
) -> Iterator[tuple[RatedModel, Floats | None]]:
    yield game, odds_or_none(game, options.stop)


def _study(view: Choice, sweeping: _Sweeping, results: Results) -> Study | None:
    game, seed, kept = results.run.game, results.run.seed, results.run.kept
    if results.chosen(view) == "runs":
        return Study(kept.game, partial(_kept_odds, kept.game)) if kept else None
    rate, setting, span, size = (choice.default for choice in sweeping.shown(results))

    def run(options: StudyOptions, _: object) -> Iterator[Sweep]:
        points = sweep_values(game.settings, setting, *read_range(span))
        return sweep(game, seed, read_count(size), setting, points, game.measure(rate), options)

    return Study((game, seed, rate, setting, span, size), run)


def _content(view: Choice, sweeping: _Sweeping, results: Results) -> PageContent:
    run, found = results.run, results.studied
    if results.chosen(view) == "sweep":
        content = (
            sweep_content(run.game, found, results.hidden) if isinstance(found, Sweep) else PageContent(None)
        )
        return content._replace(controls=[results.shown(view), *sweeping.shown(results)])
    keep = Command(
        "Keep this run", "Set this run aside, to compare with the next", Change(keep=True), run.total > 0
    )
    if not run.kept:
        note = "Keep this run, change the rules, and run again. The two then stand side by side."
        return PageContent(
            None,
            note=note if run.total else f"Run some {words.plural(run.game.noun)} first. {note}",
            controls=[results.shown(view), keep],
        )
    known = (
        found is not None
        and not isinstance(found, Sweep)
        and found[0] is run.kept.game
        and not results.hidden
    )
    content = paired_content(results, run.kept, found[1] if known else None)
    forget = Command("Forget", "Stop comparing with the kept run", Change(keep=False))
    return content._replace(controls=[results.shown(view), keep, forget])
