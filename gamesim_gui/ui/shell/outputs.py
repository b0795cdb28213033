"""The commands that take things out of a tab: files and the clipboard."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication

from gamesim_gui.engine.run import Run
from gamesim_gui.files.command_line import command_for
from gamesim_gui.files.destinations import unused_path
from gamesim_gui.files.disk import IMAGE_SUFFIXES, WriteError, make_folder, write_whole
from gamesim_gui.files.saved_run import SUFFIX, save_run
from gamesim_gui.files.spreadsheet import save_table
from gamesim_gui.report.game import Game
from gamesim_gui.report.page import PageContent
from gamesim_gui.ui.export.dialog import ExportDialog
from gamesim_gui.ui.export.figures import chart_figure, copy_figure, save_figure
from gamesim_gui.ui.kit.prompts import choose_folder, save_as, warn
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.shell.tab import GameTab


def _contents(model: TabModel) -> tuple[dict[str, PageContent], str]:
    """Every page, with the one on show first, and their caption. All are of the same counts."""
    model.session.skip_fill()
    results = model.results()
    pages = sorted(model.session.game.pages, key=lambda page: page.name != model.page.name)
    return {page.name: model.content(page, results) for page in pages}, model.caption()


def _name(tab: GameTab) -> str:
    return f"{tab.session.game.name}-seed-{tab.session.run.seed}"


def export_chart(tab: GameTab) -> None:
    contents, caption = _contents(tab.model)
    charts = [
        chart_figure(content.chart, caption)
        for content in contents.values()
        if content.chart and tab.session.run.total
    ]
    ExportDialog(tab, [*charts, tab.game_panel.figure()]).open()


def export_view(tab: GameTab) -> None:
    tab.session.skip_fill()
    ExportDialog(tab, [tab.game_panel.figure()]).open()


def copy_chart(tab: GameTab) -> None:
    """Or the game's view, until there is a chart."""
    tab.session.skip_fill()
    copy_figure((tab.session.run.total and tab.results.page_view.figure()) or tab.game_panel.figure())
    tab.model.messages.mention("Copied. Paste it into a slide or a document.")


def export_all(tab: GameTab) -> None:
    """Into a new folder, so that nothing is overwritten."""
    (contents, caption), view, name = _contents(tab.model), tab.game_panel.figure(), _name(tab)
    if not (parent := choose_folder(tab, "Export all into")):
        return
    folder = unused_path(parent, name)
    figures = {
        page: chart_figure(content.chart, caption) for page, content in contents.items() if content.chart
    } | {"game": view}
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
    if tab.session.run.total and tab.results.page_view.content.table:
        tab.results.page_view.save_table()
    else:
        tab.model.messages.mention("There is no table on show yet.")


def save_log(tab: GameTab) -> None:
    if text := tab.game_panel.log.text():
        save_as(tab, "Save the log", f"{_name(tab)}-log.txt", lambda path: write_whole(path, text.encode()))
    else:
        tab.model.messages.mention("The log is empty. Press Step to start it.")


def save(tab: GameTab, run: Run[Game]) -> Path | None:
    return save_as(tab, "Save the run", _name(tab) + SUFFIX, lambda path: save_run(run, path))


def copy_command(tab: GameTab) -> None:
    command = command_for(tab.session.run)
    QGuiApplication.clipboard().setText(command)
    lines = command.splitlines()
    tab.model.messages.say(f"Copied: {lines[0][:300]}{' …' if len(lines) > 1 else ''}")
