"""A tab from one launch to the next."""

from typing import Any

from gamesim_gui.engine.game import Game
from gamesim_gui.engine.tally import MAX_TRIALS, Run
from gamesim_gui.engine.typed import fresh_seed
from gamesim_gui.files.shelf import UNPLAYED, Shelf, TabState
from gamesim_gui.ui.tab import GameTab
from gamesim_gui.ui.theme import Look


def state_of(tab: GameTab) -> TabState:
    session, results, focus = tab.session, tab.results, tab.playback.focus
    seeded = focus and focus.kind in ("run", "replay")
    return TabState(
        run=session.name,
        seed_typed=session.seed_typed,
        goals=list(session.goals) if session.goals else None,
        trials=tab.transport.trials.text(),
        threads=session.threads,
        speed=tab.playback.speed,
        aim=tab.playback.aim,
        more_settings=tab.settings.more.isChecked(),
        page=results.page_name,
        choices=results.choices,
        tables=results.tables,
        show_exact=results.show_exact.isChecked(),
        show_headline=results.show_headline,
        live_odds=tab.stage.live_odds.isChecked(),
        trial=(focus.trial.stream, focus.trial.number, focus.step) if focus and seeded else None,
        view=tab.stage.view.save_state(),
    )


def restored_tab(kind: type[Game[Any]], state: TabState, shelf: Shelf, look: Look) -> GameTab:
    kept = shelf.get(kind.name, state.run)
    run = kept or Run.empty(kind(kind.settings_type()), fresh_seed())
    tab, streams = GameTab(run, state.run if kept else UNPLAYED, shelf, look), len(run.trials)
    tab.transport.trials.setText(state.trials)
    tab.transport.speed.setValue(state.speed)
    tab.settings.threads.setValue(state.threads or tab.settings.threads.maximum())
    tab.settings.more.setChecked(state.more_settings)
    if state.aim is not None and state.aim < streams:
        tab.settings.aim.setCurrentIndex(state.aim + 1)
    tab.results.choices, tab.results.tables = dict(state.choices), dict(state.tables)
    tab.results.show_headline = state.show_headline
    tab.results.show_exact.setChecked(state.show_exact)
    tab.results.open_page(state.page)
    tab.stage.live_odds.setChecked(state.live_odds)
    tab.stage.view.restore_state(state.view)
    if kept:
        tab.session.seed_typed = state.seed_typed
        tab.session.owe(state.goals or ())
        if state.trial and state.trial[0] < streams and 1 <= state.trial[1] <= MAX_TRIALS:
            tab.playback.resume_at(*state.trial)
    return tab
