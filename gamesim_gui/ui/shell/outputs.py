"""These commands take things out of a tab, to files and to the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from gamesim_gui.analysis.trial_rows import MAX_ROWS
from gamesim_gui.files.command_line import command_for
from gamesim_gui.files.destinations import unused_path
from gamesim_gui.files.disk import IMAGE_SUFFIXES, WriteError, make_folder, write_whole
from gamesim_gui.files.saved_run import SUFFIX, SavedFile, save_file
from gamesim_gui.files.spreadsheet import save_table, save_trials
from gamesim_gui.report.page import Page
from gamesim_gui.report.pages.class_choice import has_class_work
from gamesim_gui.ui.dialogs.handout import HandoutDialog
from gamesim_gui.ui.export.dialog import ExportDialog
from gamesim_gui.ui.export.figures import Figure, chart_figure, copy_figure, save_figure
from gamesim_gui.ui.kit.prompts import choose_folder, save_as, warn
from gamesim_gui.ui.kit.theme import PAPER
from gamesim_gui.ui.model.snapshot import Snapshot
from gamesim_gui.ui.shell.tab import GameTab


def _with_pages(tab: GameTab, use: Callable[[Snapshot, list[Page]], None]) -> None:
    """Call `use` with a snapshot and its pages, once their studies are done.

    The page on show comes first, and any other slow page is left out.
    """
    tab.session.skip_fill()
    tab.model.samples.finish()
    wanted = (page for page in tab.model.pages if not page.slow or page.name == tab.model.page.name)
    pages = sorted(wanted, key=lambda page: page.name != tab.model.page.name)
    tab.model.study(pages, lambda snapshot: use(snapshot, pages))


def _charts(snapshot: Snapshot, pages: list[Page]) -> dict[str, Figure]:
    """Return the pages' charts by page name. Before any trial, return only those the class has filled."""
    wanted = (page for page in pages if snapshot.run.total or page.of_lesson)
    return {
        page.name: chart_figure(content.chart, snapshot.caption_for(page, content))
        for page in wanted
        if (page.name != "class" or has_class_work(snapshot.results))
        and (content := snapshot.content(page)).chart
    }


def _name(tab: GameTab) -> str:
    return f"{tab.session.game.name}-seed-{tab.session.run.seed}"


def export_chart(tab: GameTab) -> None:
    def offer(snapshot: Snapshot, pages: list[Page]) -> None:
        on_show = tab.results.page_view.figure() if tab.results.page_view.isVisible() else None
        charts = ({pages[0].name: on_show} if on_show else {}) | _charts(snapshot, pages)
        ExportDialog(tab, [*charts.values(), tab.game_panel.figure()]).open()

    _with_pages(tab, offer)


def export_handout(tab: GameTab) -> None:
    def offer(snapshot: Snapshot, pages: list[Page]) -> None:
        picture = partial(tab.game_panel.figure, tones=PAPER)
        dialog = HandoutDialog(tab, snapshot, pages, picture, tab.model.apply)
        dialog.saved.connect(tab.model.messages.say)
        dialog.open()

    _with_pages(tab, offer)


def copy_chart(tab: GameTab) -> None:
    """Copy the chart on show to the clipboard, or the game's view until there is a chart."""
    tab.session.skip_fill()
    page_view = tab.results.page_view
    chart = page_view.figure() if page_view.isVisible() else None
    copy_figure(chart or tab.game_panel.figure())
    tab.model.messages.mention("Copied. Paste it into a slide or a document.")


def export_all(tab: GameTab) -> None:
    _with_pages(tab, partial(_export_all, tab))


def _export_all(tab: GameTab, snapshot: Snapshot, pages: list[Page]) -> None:
    """Save every chart and table and the game's view in a new folder, so that nothing is overwritten."""
    figures = _charts(snapshot, pages)
    contents = {
        page.name: snapshot.content(page) for page in pages if page.name in figures or snapshot.run.total
    }
    figures["game"] = tab.game_panel.figure()
    if not (parent := choose_folder(tab, "Export all into")):
        return
    folder = unused_path(parent, _name(tab))
    try:
        make_folder(folder)
        for page, figure in figures.items():
            for suffix in IMAGE_SUFFIXES:
                save_figure(figure, folder / f"{page}{suffix}")
        for page, content in contents.items():
            if content.table:
                save_table(content.table, folder / f"{page}.csv")
    except WriteError as error:
        warn(tab, str(error))
    else:
        tab.model.messages.say(f"Exported to {folder}")


def save_table_on_show(tab: GameTab) -> None:
    tab.session.skip_fill()
    if tab.results.page_view.isVisible() and tab.results.page_view.content.table:
        tab.results.page_view.save_table()
    else:
        tab.model.messages.mention("There is no table on show yet.")


def copy_table(tab: GameTab) -> None:
    tab.session.skip_fill()
    if tab.results.page_view.isVisible() and tab.results.page_view.content.table:
        tab.results.page_view.copy_table()
        tab.model.messages.mention("Copied. Paste it into a spreadsheet.")
    else:
        tab.model.messages.mention("There is no table on show yet.")


def save_each_trial(tab: GameTab) -> None:
    """Ask for a file, and save the run there as CSV with a row for each trial, up to `MAX_ROWS` rows."""
    run = tab.session.run
    model = tab.model
    if not run.total:
        model.messages.mention("There are no trials yet.")
        return
    each = MAX_ROWS // sum(map(bool, run.trials))
    numbers = range(1, each + 1) if run.total > MAX_ROWS else None
    which = f"the first {each:,} trials (the limit is {MAX_ROWS:,} rows)" if numbers else "each trial"

    def write(path: Path) -> None:
        model.jobs.start(
            lambda job: save_trials(run, path, numbers, job.stop),
            lambda _: model.messages.say(f"Saved {which} as {path}"),
        )

    save_as(tab, "Save each trial", f"{_name(tab)}-trials.csv", write)


def save_log(tab: GameTab) -> None:
    if text := tab.game_panel.log.text():
        save_as(tab, "Save the log", f"{_name(tab)}-log.txt", lambda path: write_whole(path, text.encode()))
    else:
        tab.model.messages.mention("The log is empty. Press Step to start it.")


def save(tab: GameTab, saved: SavedFile) -> Path | None:
    return save_as(tab, "Save the run", _name(tab) + SUFFIX, lambda path: save_file(saved, path))


def copy_command(tab: GameTab) -> None:
    command = command_for(tab.session.run)
    QGuiApplication.clipboard().setText(command)
    lines = command.splitlines()
    tab.model.messages.say(f"Copied: {lines[0][:300]}{' …' if len(lines) > 1 else ''}")
