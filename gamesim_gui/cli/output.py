"""Printing a run or a study, and writing the files that flags such as `--csv` ask for."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from gamesim_gui.analysis.studies import odds_or_none
from gamesim_gui.cli.flags import FORCE_ADVICE
from gamesim_gui.cli.status import BAD_INPUT, FAULT, PIPE_CLOSED, Interrupts, is_closed_pipe, silence
from gamesim_gui.cli.text import content_text, report_parts, wrapped
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend
from gamesim_gui.files.disk import check_writable, is_device, read_text
from gamesim_gui.files.for_scripts import run_json, run_table
from gamesim_gui.report.game import Game, page_caption
from gamesim_gui.report.page import PageContent, Shows
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import stream_picks
from gamesim_gui.report.tables import Table
from gamesim_gui.text.errors import InputError, TooLargeError

if TYPE_CHECKING:
    from gamesim_gui.files.saved_run import SavedFile

_TRIALS_FOR_A_PREVIEW = 1000


@contextmanager
def progress_bar(total: float, **style: Any) -> Iterator[Callable[[float], None]]:
    """Yield a function to call with the amount done. On a terminal, a long job shows that as a bar."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(total=total, delay=0.5, leave=False, **style) as bar:

        def show(done: float) -> None:
            bar.update(done - bar.n)

        yield show


class Output:
    """Writes a command's files and report. It is made before the run, to refuse a wrong name early.

    Files are written before the report is printed, and no failure of one output costs another.
    """

    def __init__(
        self,
        options: argparse.Namespace,
        game: Game,
        stream: int | None = None,
        saved: "SavedFile | None" = None,
    ) -> None:
        if options.chart_name and not options.chart:
            raise InputError("--chart-name needs --chart FILE")
        if options.csv and len(options.page) > 1:
            raise InputError("--csv holds one table, so give just one --page")
        self._options = options
        self._game = game
        self._saved = saved
        self.files = {
            f"--{flag}": path
            for flag in ("save", "csv", "each", "chart")
            if (path := vars(options).get(flag))
        }
        self.interrupts = Interrupts()
        self._fault = 0
        self._pipe_closed = False
        self._streams = None if stream is None else [stream]
        self.pages = [game.pages.find(name) for name in options.page]
        self.chart_page = game.pages.find(options.chart_name) if options.chart_name else None
        self.picks = stream_picks(game, stream)
        if options.show:
            wanted = [*(self.pages or game.pages.printed), *filter(None, [self.chart_page])]
            self.picks = {**self.picks, **game.pages.picks(dict(options.show), wanted)}
        if self.files:
            _check_files(self.files, options, self._is_its_own_table)

    @property
    def status(self) -> int:
        if self._fault:
            return self._fault
        if self.interrupts.heard:
            return 128 + self.interrupts.heard
        return PIPE_CLOSED if self._pipe_closed else 0

    def write(self, text: str, stream: TextIO | None) -> bool:
        """Print a text, and say whether the stream still has a reader."""
        if stream is None:  # as under Windows's launcher for windows
            return False
        try:
            print(text, end="", file=stream, flush=True)
        except OSError as error:
            silence(stream)
            if is_closed_pipe(error):
                self._pipe_closed = True
            else:
                self._fail(error)
            return False
        return True

    def warn(self, text: str) -> None:
        self.write(f"gamesim: {text}\n", sys.stderr)

    def odds(self, game: Game) -> Floats | None:
        try:
            return game.exact()
        except TooLargeError as error:
            self.warn(f"{error} The simulation stands alone.")
            return None

    def save(self, run: Run[Game]) -> None:
        if path := self.files.get("--save"):
            from gamesim_gui.files.saved_run import SavedFile, save_file

            with self._writing_file():
                save_file(SavedFile(run), path)

    def _results(self, run: Run[Game], odds: Floats | None) -> Results:
        results = Results(run, odds, self.picks)
        if self._saved:
            return replace(results, classes=self._saved.classes, present_class=self._saved.present_class)
        return results

    def _is_its_own_table(self, path: Path) -> bool:
        """Say whether a file is an earlier table of the page that `--csv` is to hold, before the run is made.

        It is if it has the same titles. A lesson's table may hold a class's own rows, so none may be lost.
        No study is carried out, so that a refusal comes at once.
        """
        from gamesim_gui.files.destinations import own_titles
        from gamesim_gui.files.spreadsheet import table_text

        if not self.pages:
            return False
        page = self.pages[0]
        game = self._game
        goals = [_TRIALS_FOR_A_PREVIEW] * len(game.rules)
        run = self._saved.run if self._saved else extend(Run.empty(game, 0), goals)
        if not (table := page.build(self._results(run, odds_or_none(game))).table):
            return False
        if page.shows is Shows.LESSON:
            return set(read_text(path).splitlines()) <= set(table_text(table).splitlines())
        return own_titles(path) == list(table.to_dict())

    def send_run(self, run: Run[Game], extra_json: dict[str, Any]) -> None:
        results = self._results(run, self.odds(run.game))
        # Once each, since a study may be slow, and a timing would come out differently.
        contents = {page.name: page.content(results) for page in self.pages}
        if self._options.csv:
            asked = next((contents[name] for name in map(str.lower, self._options.page)), None)
            self._write_table(
                asked.table if asked else run_table(results, self._streams), asked.note if asked else ""
            )
        if self._options.each:
            from gamesim_gui.files.spreadsheet import save_trials

            with self._writing_file():
                save_trials(run, self._options.each)
        if self._options.chart:
            page = self.chart_page or (self.pages[0] if self.pages else run.game.pages.opening(run.trials))
            with self._writing_file():
                content = contents.get(page.name) or page.content(results)
                write_chart(content, page_caption(page, content, run), self._options.chart)
        if self._options.json:
            pages = {
                name: {"note": each.words, "rows": _records(each.table)} for name, each in contents.items()
            }
            text = json.dumps(
                run_json(results, self._streams) | extra_json | ({"pages": pages} if pages else {})
            )
        else:
            text = "\n\n".join(filter(None, report_parts(run, results, list(contents.values()))))
        self.write(f"{text}\n", sys.stdout)

    def send_study(self, content: PageContent, caption: str) -> None:
        assert content.table
        if self._options.csv:
            self._write_table(content.table)
        if self._options.chart:
            with self._writing_file():
                write_chart(content, caption, self._options.chart)
        if self._options.json:
            text = json.dumps({"caption": caption, "note": content.words, "rows": _records(content.table)})
        else:
            text = f"{wrapped(caption)}\n\n{content_text(content)}"
        self.write(f"{text}\n", sys.stdout)

    def _write_table(self, table: Table | None, note: str = "") -> None:
        from gamesim_gui.files.spreadsheet import save_table

        with self._writing_file():
            if table is None:
                raise InputError(f"there is no table to write. {note}")
            save_table(table, self._options.csv)

    @contextmanager
    def _writing_file(self) -> Iterator[None]:
        try:
            with self.interrupts.held():
                yield
        except (InputError, OSError) as error:
            self._fail(error)

    def _fail(self, error: InputError | OSError) -> None:
        self._fault = BAD_INPUT if isinstance(error, InputError) else FAULT
        self.warn(str(error))


def _check_files(
    files: dict[str, Path], options: argparse.Namespace, is_its_own: Callable[[Path], bool]
) -> None:
    from gamesim_gui.files.destinations import identity

    source = vars(options).get("file")
    taken: dict[Hashable, str] = {identity(source): "the run that is being read"} if source else {}
    with suppress(OSError):
        printed_to = os.fstat(1)
        taken[printed_to.st_dev, printed_to.st_ino] = "standard output"
    for flag, path in files.items():
        check_writable(path)
        if not is_device(path) and (other := taken.setdefault(identity(path), flag)) != flag:
            raise InputError(f"{flag} {path} is the same file as {other}")
    if not options.force:
        try:
            for flag, path in files.items():
                _refuse_to_lose_work(flag, path, options, is_its_own)
        except InputError as error:
            raise InputError(f"{error} {FORCE_ADVICE}") from None
    if "--chart" in files:
        from gamesim_gui.system_libraries import require_libraries

        require_libraries(x11=False)


def _refuse_to_lose_work(
    flag: str, path: Path, options: argparse.Namespace, is_its_own: Callable[[Path], bool]
) -> None:
    from gamesim_gui.files import destinations

    if flag != "--save" or options.trials == 0:
        destinations.refuse_to_overwrite_a_run(path)
    if flag == "--save":
        destinations.refuse_to_overwrite(path)
    is_a_persons = flag in ("--csv", "--each") and destinations.is_a_persons_table(path)
    if is_a_persons and not (flag == "--csv" and is_its_own(path)):
        raise InputError(f"{path} is not a table that this command wrote, and this would replace it.")


def _records(table: Table | None) -> list[dict[str, Any]]:
    plain = table.to_dict() if table else {}
    return [dict(zip(plain, row, strict=True)) for row in zip(*plain.values(), strict=True)]


def write_chart(content: PageContent, caption: str, path: Path) -> None:
    if content.chart is None:
        raise InputError(f"there is no chart to write. {content.note}")
    from gamesim_gui.ui.export.figures import chart_figure, save_figure, start_headless

    start_headless()
    save_figure(chart_figure(content.chart, caption), path)
