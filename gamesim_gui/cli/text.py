"""Reports as text for the terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from gamesim_gui.engine.run import Run
from gamesim_gui.report.game import Game, caption_of
from gamesim_gui.report.page import PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Table
from gamesim_gui.text import words

_WIDTH = 100


def wrapped(*paragraphs: str) -> str:
    return "\n".join(
        textwrap.fill(paragraph, _WIDTH, break_on_hyphens=False) for paragraph in paragraphs if paragraph
    )


def table_lines(table: Table) -> str:
    columns = []
    for column in table.columns:
        cells = [column.title, *map(column.text, range(table.rows))]
        width = max(map(len, cells))
        columns.append([cell.ljust(width) if column.is_text else cell.rjust(width) for cell in cells])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def content_text(content: PageContent) -> str:
    parts = [
        content.chart.title if content.chart else "",
        table_lines(content.table) if content.table else "",
        wrapped(content.words),
    ]
    return "\n".join(filter(None, parts))


def report_parts(run: Run[Game], results: Results, pages: Sequence[PageContent]) -> Iterator[str]:
    """Yield the text of the pages asked for, or else of the usual report, and last of all the answer."""
    game = run.game
    if game.report.listing and run.total and not pages:
        yield game.report.listing(run)
    yield wrapped(caption_of(run))
    yield from map(content_text, pages or [page.content(results) for page in game.pages.printed])
    threads = f" on {words.counted(run.threads, 'thread')}" if run.threads else ""
    timing = f"Simulated in {words.duration(run.seconds)}{threads}." if run.total else ""
    asks_its_own = pages and all(content.question for content in pages)
    yield wrapped(*(() if asks_its_own else game.report.headline(results)), timing)
