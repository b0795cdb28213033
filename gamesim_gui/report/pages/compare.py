"""The Compare page sets a kept run beside this one, or sweeps one setting."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.measures import Measure
from gamesim_gui.analysis.studies import Study, StudyOptions, odds_or_none
from gamesim_gui.analysis.sweep import Sweep
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.settings import Scale
from gamesim_gui.report.change import ForgetKeptRun, KeepRun
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Command
from gamesim_gui.report.page import Page, PageContent, Shows, why_no_odds
from gamesim_gui.report.pages.paired import QUESTION, paired_content
from gamesim_gui.report.pages.sweep import sweep_content
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import rate_choice
from gamesim_gui.text import words
from gamesim_gui.text.typed import read_count, read_range

_PAGE = "compare"
COMPARE_VIEW = Choice(
    _PAGE,
    "compare-view",
    "View",
    str,
    "runs",
    options={"runs": "Two runs", "sweep": "Sweep"},
)
_ONLY_RUNS = Choice(_PAGE, "compare-view", "View", str, "runs", options={"runs": "Two runs"})
_SIZE = Choice(_PAGE, "sweep-size", "n =", read_count, "10,000")
_LONGEST_USUAL_SWEEP = 20


class _Choices(NamedTuple):
    view: Choice[str]
    setting: Choice[str]
    ranges: Mapping[str, Choice[tuple[float, ...]]]


class _KeptOdds(NamedTuple):
    game: RatedModel
    odds: Floats | None


@dataclass(frozen=True)
class _OddsOfKeptRun(Study[_KeptOdds]):
    game: RatedModel

    def run(self, options: StudyOptions, earlier: _KeptOdds | None) -> Iterator[_KeptOdds]:
        yield _KeptOdds(self.game, odds_or_none(self.game, options.stop))


def compare_page(game: RatedModel, key_setting: str) -> Page:
    """Return the page, which sweeps `key_setting` until the reader picks another."""
    unused = game.settings.unused()
    scales = {name: scale for name, scale in game.settings.scales().items() if name not in unused}
    usual = key_setting if key_setting in scales else next(iter(scales), "")
    titles = {name: scale.title for name, scale in scales.items()}
    choices = _Choices(
        view=COMPARE_VIEW if scales else _ONLY_RUNS,
        setting=Choice(_PAGE, "setting", "Setting", str, usual, options=titles),
        ranges={name: _range_choice(name, scale) for name, scale in scales.items()},
    )
    return Page(
        _PAGE,
        "Compare",
        partial(_content, choices),
        (choices.view, rate_choice(game), choices.setting, *choices.ranges.values(), _SIZE),
        study=partial(_study, choices),
        views=choices.view,
        shows=Shows.LESSON,
    )


def _range_choice(setting: str, scale: Scale) -> Choice[tuple[float, ...]]:
    end = min(scale.most, max(scale.least + 5, _LONGEST_USUAL_SWEEP))
    return Choice(
        _PAGE, f"{setting}-range", "Range", read_range, scale.usual or f"{scale.least:g} to {end:g}"
    )


def swept_measure(results: Results) -> Measure:
    """Return the measure that the reader has picked, or else the one that the game usually sweeps."""
    game = results.run.game
    return results.value(rate_choice(game).with_default(game.measures.swept_rate(results.stream)))


def _study(choices: _Choices, results: Results) -> Study[Any] | None:
    run = results.run
    if results.value(choices.view) == "runs":
        return _OddsOfKeptRun(run.kept.game) if run.kept else None
    setting = results.value(choices.setting)
    typed_range = results.text(choices.ranges[setting])
    return Sweep(run.game, run.seed, results.value(_SIZE), swept_measure(results).name, setting, typed_range)


def _content(choices: _Choices, results: Results) -> PageContent:
    if results.value(choices.view) == "sweep":
        return _sweep_view(choices, results)
    return _runs_view(choices, results)


def _sweep_view(choices: _Choices, results: Results) -> PageContent:
    swept = results.found_by(Sweep)
    content = PageContent(None, question=QUESTION)
    if results.hidden:
        content = content._replace(note=why_no_odds(results))
    elif swept:
        content = sweep_content(results.run.game, swept)
    controls = [
        results.picker(choices.view),
        results.rate_picker(swept_measure(results)),
        results.picker(choices.setting),
        results.picker(choices.ranges[results.value(choices.setting)]),
        results.picker(_SIZE),
    ]
    return content._replace(controls=controls)


def _runs_view(choices: _Choices, results: Results) -> PageContent:
    run = results.run
    view = results.picker(choices.view)
    keep = Command("Keep this run", "Set this run aside, to compare with the next", KeepRun(), run.total > 0)
    if not run.kept:
        note = "Keep this run, change the rules, and run again. The two then stand side by side."
        if not run.total:
            note = f"Run some {words.plural(run.game.noun)} first. {note}"
        return PageContent(None, note=note, controls=[view, keep], question=QUESTION)
    kept_odds = None
    found = results.found_by(_OddsOfKeptRun)
    if found and found.game is run.kept.game and not results.hidden:
        kept_odds = found.odds
    forget = Command("Forget", "Stop comparing with the kept run", ForgetKeptRun())
    return paired_content(results, run.kept, kept_odds)._replace(controls=[view, keep, forget])
