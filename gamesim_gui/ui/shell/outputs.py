"""The commands that take things out of a tab, to files and to the clipboard."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from gamesim_gui.analysis.trials import MAX_ROWS
from gamesim_gui.files.destinations import unused_path
from gamesim_gui.files.disk import IMAGE_SUFFIXES, WriteError, make_folder, write_whole
from gamesim_gui.files.for_scripts import command_for
from gamesim_gui.files.saved_run import SUFFIX, SavedFile, save_file
from gamesim_gui.files.spreadsheet import save_table, save_trials
from gamesim_gui.report.page import Page, Shows
from gamesim_gui.report.results import Results
from gamesim_gui.ui.export.dialog import ExportDialog
from gamesim_gui.ui.export.figures import Figure, chart_figure, copy_figure, save_figure
from gamesim_gui.ui.kit.prompts import choose_folder, save_as, warn
from gamesim_gui.ui.model.pages import chart_caption
from gamesim_gui.ui.shell.tab import GameTab


def _charts(tab: GameTab, pages: list[Page], results: Results) -> dict[str, Figure]:
    """Return the pages' charts by page name. Before any trial, return only those that a lesson has filled."""
    charts = {}
    for page in pages:
        if results.run.total or page.shows is Shows.LESSON:
            content = tab.model.pages.content(page, results)
            if content.chart and not content.is_blank:
                charts[page.name] = chart_figure(content.chart, chart_caption(page, content, results))
    return charts


def _name(tab: GameTab) -> str:
    return f"{tab.session.game.name}-seed-{tab.session.run.seed}"


def export_chart(tab: GameTab) -> None:
    def offer(pages: list[Page], results: Results) -> None:
        on_show = tab.results.page_view.figure() if tab.results.page_view.isVisible() else None
        charts = ({pages[0].name: on_show} if on_show else {}) | _charts(tab, pages, results)
        ExportDialog(tab, [*charts.values(), tab.game_panel.figure()]).open()

    tab.model.pages.study_for_export(offer)


def copy_chart(tab: GameTab) -> None:
    """Copy the chart on show to the clipboard, or the game's view until there is a chart."""
    tab.session.skip_fill()
    page_view = tab.results.page_view
    chart = page_view.figure() if page_view.isVisible() else None
    copy_figure(chart or tab.game_panel.figure())
    tab.model.messages.mention("Copied. Paste it into a slide or a document.")


def export_all(tab: GameTab) -> None:
    tab.model.pages.study_for_export(partial(_export_all, tab))


def _export_all(tab: GameTab, pages: list[Page], results: Results) -> None:
    """Save every chart and table and the game's view in a new folder, so that nothing is overwritten."""
    figures = _charts(tab, pages, results)
    contents = {
        page.name: tab.model.pages.content(page, results)
        for page in pages
        if page.name in figures or results.run.total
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
