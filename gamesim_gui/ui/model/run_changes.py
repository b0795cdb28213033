"""Resetting, reseeding or replacing a tab's run, or giving it other rules. Undo can take each back."""

from dataclasses import dataclass, replace

from gamesim_gui.engine.carry_over import carried_over
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import OLD_STREAM
from gamesim_gui.engine.settings import Settings
from gamesim_gui.engine.stream_constants import STREAM_VERSION
from gamesim_gui.files.run_store import UNPLAYED, RunStore, fingerprint, new_name
from gamesim_gui.report.choices import lasting_picks
from gamesim_gui.report.game import Game
from gamesim_gui.report.pages.samples.choices import COUNT
from gamesim_gui.text.typed import fresh_seed
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.model.history import History
from gamesim_gui.ui.model.session import HeldRun, Session


@dataclass(frozen=True)
class _Replacement:
    """A step of Undo that brings back a run that was replaced."""

    session: Session
    store: RunStore
    earlier: HeldRun

    def revert(self) -> "_Replacement":
        self.session.pause()
        earlier = self.earlier
        # The run may have been restored and continued since, and must not lose those trials.
        stored = self.store.get(earlier.run.game.name, earlier.name) if earlier.run.total else None
        if stored and stored.total > earlier.run.total:
            earlier = earlier._replace(run=replace(stored, game=earlier.run.game))
        return replace(self, earlier=self.session.swap(earlier))


@dataclass(frozen=True)
class _Revaluation:
    """A step of Undo that brings back earlier prizes or payoffs, and keeps the run."""

    session: Session
    earlier: Settings

    def revert(self) -> "_Revaluation":
        opposite = replace(self, earlier=self.session.game.settings)
        self.session.revalue(self.earlier)
        return opposite


class RunChanges:
    """Changes a session's run. A run that is replaced stays in the store, under Recent runs."""

    def __init__(self, session: Session, history: History, store: RunStore, messages: Messages) -> None:
        self._session = session
        self._history = history
        self._store = store
        self._messages = messages

    def restart(self, game: Game | None = None) -> None:
        """Start an empty run, of another game if one is given. Only a seed that was typed is used again."""
        self.adopt(self._empty_run(game or self._session.game, self._next_seed()))

    def reseed(self, typed: int | None) -> None:
        """Start an empty run under a seed that was typed, or under a fresh one for None."""
        seed = fresh_seed() if typed is None else typed
        self.adopt(self._empty_run(self._session.game, seed), seed_typed=typed is not None)

    def make_continuable(self) -> None:
        """Restart the run and tell the user, if it was made with another version of the random streams."""
        if self._session.run.stream_version != STREAM_VERSION:
            self.restart()
            self._messages.say(f"{OLD_STREAM} The old one is under Recent runs.")

    def configure(self, settings: Settings, keep_copy: bool = False, sliding: bool = False) -> None:
        """Apply new settings. The run is kept if only its prizes or payoffs differ, and otherwise restarts.

        With `keep_copy`, a run that is kept also stays under Recent runs as it was. The values that a slider
        passes while it is `sliding` are one step of Undo, and share a seed.
        """
        session = self._session
        earlier = session.game.settings
        if settings == earlier:
            return
        if settings.plays_like(earlier):
            if keep_copy:
                session.name = UNPLAYED
            session.revalue(settings)
            self._history.record(_Revaluation(session, earlier))
        elif sliding and not session.run.total:
            run = self._empty_run(type(session.game)(settings), session.run.seed)
            session.swap(HeldRun(run, UNPLAYED, session.seed_typed))
        else:
            self.restart(type(session.game)(settings))

    def adopt(self, run: Run[Game], name: str = UNPLAYED, seed_typed: bool | None = None) -> None:
        """Make a run the tab's own. `name` is the one that it has in the store, if it is there."""
        earlier = self._swap(run, name, seed_typed)
        if fingerprint(earlier.run) != fingerprint(run):
            self._history.record(_Replacement(self._session, self._store, earlier))

    def _swap(self, run: Run[Game], name: str, seed_typed: bool | None = None) -> HeldRun:
        session = self._session
        entries = session.game.settings.own_entries
        if session.name == UNPLAYED and entries and entries != run.game.settings.own_entries:
            # Otherwise the next run with no trials would replace what was typed.
            self._store.put(new_name(), session.run)
        is_typed = session.seed_typed if seed_typed is None else seed_typed
        return session.swap(HeldRun(carried_over(run), name, is_typed))

    def set_aside(self) -> str:
        """Keep the run in the store and return its name, or no name if it has no trials and no samples."""
        session = self._session
        session.pause()
        if not (session.run.total or session.run.kept or COUNT.key in session.run.picks):
            return ""
        return self._store.put(new_name() if session.name == UNPLAYED else session.name, session.run)

    def take_up(self, name: str) -> None:
        """Go on with the run that was set aside under a name, or else start from nothing.

        Undo cannot then bring back an earlier run, which may hold another class's answers.
        """
        session = self._session
        if run := self._store.get(session.game.name, name):
            self._swap(run, name)
        else:
            self._swap(replace(self._empty_run(session.game, self._next_seed()), kept=None), UNPLAYED)
        self._history.forget((_Replacement, _Revaluation))

    def _next_seed(self) -> int:
        return self._session.run.seed if self._session.seed_typed else fresh_seed()

    def _empty_run(self, game: Game, seed: int) -> Run[Game]:
        """Return a run with no trials, which takes over the present run's kept run and lasting picks."""
        old = self._session.run
        picks = lasting_picks(old.picks, old.game.pages.choices, is_reset=game is old.game)
        return replace(Run.empty(game, seed), picks=picks, kept=old.kept)
