"""Sends a run or a study wherever the output flags say."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gamesim_gui.cli.text import report_parts, sheet_text, wrapped
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.errors import InputError, TooLargeError
from gamesim_gui.engine.game import Game
from gamesim_gui.engine.report import Results, Sheet, Table
from gamesim_gui.engine.tally import Run
from gamesim_gui.files.run_output import run_json, run_table


@contextmanager
def progress_bar(total: float, **style: Any) -> Iterator[Callable[[float], None]]:
    """Hears how much is done. It shows on a terminal only, and only for a job that takes a while."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(total=total, delay=0.5, leave=False, **style) as bar:

        def show(done: float) -> None:
            bar.update(done - bar.n)

        yield show


def odds_or_warning(game: Game[Any]) -> Floats | None:
    try:
        return game.exact()
    except TooLargeError as error:
        print(f"gamesim: {error} The simulation stands alone.", file=sys.stderr)
        return None


class Output:
    """Made before the run, so that a wrong name is refused before any time is spent."""

    def __init__(self, options: argparse.Namespace, game: Game[Any], stream: int | None = None) -> None:
        if options.chart_name and not options.chart:
            raise InputError("--chart-name needs --chart FILE")
        self._options = options
        self._streams = None if stream is None else [stream]
        self.pages = [game.page(name) for name in options.page]
        self.chart_page = game.page(options.chart_name) if options.chart_name else None
        self.choices = (
            {} if stream is None or not game.stream_noun else {game.stream_noun: game.stream_names[stream]}
        )
        if options.show:
            self.choices |= game.choices(dict(options.show))

    def send_run(self, run: Run, extra_json: dict[str, Any]) -> None:
        """Prints first, so that a file that cannot be written does not cost the result."""
        results = Results(run, odds_or_warning(run.game), self.choices)
        if self._options.json:
            print(json.dumps(run_json(results, self._streams) | extra_json))
        else:
            print("\n\n".join(filter(None, report_parts(results, self.pages))))
        if self._options.csv:
            self._write_table(run_table(results, self._streams))
        if self._options.chart:
            page = self.chart_page or (self.pages[0] if self.pages else run.game.main_page(run.trials))
            _write_chart(page.build(results), run.game.caption(run), self._options.chart)

    def send_study(self, sheet: Sheet, caption: str) -> None:
        assert sheet.table
        if self._options.json:
            print(json.dumps({"caption": caption, "note": sheet.note, "rows": _records(sheet.table)}))
        else:
            print(f"{wrapped(caption)}\n\n{sheet_text(sheet)}")
        if self._options.csv:
            self._write_table(sheet.table)
        if self._options.chart:
            _write_chart(sheet, caption, self._options.chart)

    def _write_table(self, table: Table) -> None:
        from gamesim_gui.files.spreadsheet import save_table

        sys.stdout.flush()
        save_table(table, self._options.csv)


def _records(table: Table) -> list[dict[str, Any]]:
    return [{column.title: column.plain(row) for column in table.columns} for row in range(table.rows)]


def _write_chart(sheet: Sheet, caption: str, path: Path) -> None:
    from gamesim_gui.cli.window import require_libraries

    if sheet.chart is None:
        raise InputError(f"there is no chart to write. {sheet.note}")
    require_libraries(x11=False)
    if sys.platform == "linux":  # elsewhere there is always a display, and only its own platform has fonts
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from gamesim_gui.ui.export import chart_figure, headless, save_figure

    with headless():
        save_figure(chart_figure(sheet.chart, caption), path)
