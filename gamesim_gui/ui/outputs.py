"""The commands that take things out of a tab: files and the clipboard."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication

from gamesim_gui.engine.report import Sheet
from gamesim_gui.engine.tally import Run
from gamesim_gui.files.command_line import command_for
from gamesim_gui.files.destinations import unused_path
from gamesim_gui.files.disk import IMAGE_SUFFIXES, WriteError, make_folder, write_whole
from gamesim_gui.files.saved_run import SUFFIX, save_run
from gamesim_gui.files.spreadsheet import save_table
from gamesim_gui.ui.dialogs.export import ExportDialog
from gamesim_gui.ui.dialogs.files import choose_folder, save_as, warn
from gamesim_gui.ui.export import chart_figure, copy_figure, save_figure
from gamesim_gui.ui.tab import GameTab


def _moment(tab: GameTab) -> tuple[dict[str, Sheet], str]:
    """Every page, with the one on show first, and their caption. All are of the same counts."""
    tab.session.skip_fill()
    panel = tab.results
    results = panel.results()
    pages = sorted(results.run.game.pages, key=lambda page: page.name != panel.page.name)
    return {page.name: panel.build(page, results) for page in pages}, panel.caption(results.run)


def _name(tab: GameTab) -> str:
    return f"{tab.session.game.name}-seed-{tab.session.run.seed}"


def export_chart(tab: GameTab) -> None:
    sheets, caption = _moment(tab)
    charts = [
        chart_figure(sheet.chart, caption)
        for sheet in sheets.values()
        if sheet.chart and tab.session.run.total
    ]
    ExportDialog(tab, [*charts, tab.stage.figure()]).open()


def export_view(tab: GameTab) -> None:
    tab.session.skip_fill()
    ExportDialog(tab, [tab.stage.figure()]).open()


def copy_chart(tab: GameTab) -> None:
    """Or the game's view, until there is a chart."""
    tab.session.skip_fill()
    copy_figure((tab.session.run.total and tab.results.sheet.figure()) or tab.stage.figure())
    tab.notice.mention("Copied. Paste it into a slide or a document.")


def export_all(tab: GameTab) -> None:
    """Into a new folder, so that nothing is overwritten."""
    (sheets, caption), view, name = _moment(tab), tab.stage.figure(), _name(tab)
    if not (parent := choose_folder(tab, "Export all into")):
        return
    folder = unused_path(parent, name)
    figures = {page: chart_figure(sheet.chart, caption) for page, sheet in sheets.items() if sheet.chart} | {
        "game": view
    }
    try:
        make_folder(folder)
        for page, figure in figures.items():
            for suffix in IMAGE_SUFFIXES:
                save_figure(figure, folder / f"{page}{suffix}")
        for page, sheet in sheets.items():
            if sheet.table:
                save_table(sheet.table, folder / f"{page}.csv")
    except WriteError as error:
        warn(tab, str(error))
    else:
        tab.notice.say(f"Exported to {folder}")


def save_table_on_show(tab: GameTab) -> None:
    tab.session.skip_fill()
    if tab.session.run.total and tab.results.sheet.sheet.table:
        tab.results.sheet.save_table()
    else:
        tab.notice.mention("There is no table on show yet.")


def save_log(tab: GameTab) -> None:
    if text := tab.stage.log.text():
        save_as(tab, "Save the log", f"{_name(tab)}-log.txt", lambda path: write_whole(path, text.encode()))
    else:
        tab.notice.mention("The log is empty. Press Step to start it.")


def save(tab: GameTab, run: Run) -> Path | None:
    return save_as(tab, "Save the run", _name(tab) + SUFFIX, lambda path: save_run(run, path))


def copy_command(tab: GameTab) -> None:
    command = command_for(tab.session.run)
    QGuiApplication.clipboard().setText(command)
    lines = command.splitlines()
    tab.notice.say(f"Copied: {lines[0][:300]}{' …' if len(lines) > 1 else ''}")
