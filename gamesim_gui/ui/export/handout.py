"""This module makes the handout with answers, as a print-friendly PDF.

It has the question, the rules, the game's picture, and chosen charts under their headlines.
"""

from collections.abc import Sequence
from functools import partial

from gamesim_gui.report.page import Headline, PageContent
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.export.figures import Figure, chart_figure
from gamesim_gui.ui.export.sheets import WIDTH, Sheets, printed, text_height
from gamesim_gui.ui.kit.theme import LIGHT
from gamesim_gui.ui.model.snapshot import Snapshot

_PICTURE_HEIGHT = 250
_CHART_HEIGHT = 330
_LARGE = 16
_SMALL = 12


def handout_bytes(snapshot: Snapshot, question: str, picture: Figure, pages: Sequence[PageContent]) -> bytes:
    return printed(snapshot.run.game.title, partial(_write, snapshot, question, picture, pages))


def _write(
    snapshot: Snapshot, question: str, picture: Figure, pages: Sequence[PageContent], sheets: Sheets
) -> None:
    title = snapshot.run.game.title
    sheets.text(title, 24, bold=True)
    sheets.text(question, _LARGE)
    sheets.text(snapshot.caption.removeprefix(f"{title}: "), _SMALL, LIGHT.muted)
    sheets.space()
    sheets.figure(picture, _PICTURE_HEIGHT * 1.5, _PICTURE_HEIGHT)
    headlines = [snapshot.headline(content) for content in pages]
    answer = snapshot.headline(PageContent(None))
    if snapshot.run.total and answer not in headlines:
        _write_headline(sheets, answer, 0)
    for content, headline in zip(pages, headlines, strict=True):
        assert content.chart
        _write_headline(sheets, headline, _CHART_HEIGHT + 5 + text_height(content.note, _SMALL))
        sheets.figure(chart_figure(content.chart, "", padding=2, text_scale=1), WIDTH, _CHART_HEIGHT)
        sheets.text(content.note, _SMALL)


def _write_headline(sheets: Sheets, headline: Headline, below: float) -> None:
    """Write a headline on a page that also has room for the height `below` it."""
    detail = sentences(headline.detail, headline.exact)
    sheets.space()
    sheets.make_room(text_height(headline.answer, _LARGE, bold=True) + text_height(detail, _SMALL) + below)
    sheets.text(headline.answer, _LARGE, bold=True)
    sheets.text(detail, _SMALL)
