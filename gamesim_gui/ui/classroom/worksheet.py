"""The handout without answers: one page on which a student predicts, tallies and charts.

It is built from a run with no trials and no odds, so it can hold no result.
"""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF

from gamesim_gui.classroom.pages.guess import guess_of
from gamesim_gui.classroom.pages.results import CLASS_VIEW, class_page
from gamesim_gui.classroom.rows import GridColumns
from gamesim_gui.engine.run import Run
from gamesim_gui.report.charts import Bars
from gamesim_gui.report.results import Results
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.charts.bar_labels import BarLabels
from gamesim_gui.ui.charts.plot import Area, Axes, Canvas
from gamesim_gui.ui.export.figures import Figure
from gamesim_gui.ui.export.printout import WIDTH, Printout, printed, text_height
from gamesim_gui.ui.kit.drawing import LEFT, Pencil, around, pen, text_width
from gamesim_gui.ui.kit.theme import LIGHT

_TEXT = 13
_HEADING = 15
_QUESTION_SIZES = (16, 14, 12)
_TITLE_HEIGHT = 44
_STEP_HEIGHT = 38
_LINE_HEIGHT = 30
_ROW_TITLE_WIDTH = 96
_MOST_ACROSS = 17
_MOST_BANDS = 3
_LEAST_AXES = 100
_MORE_FOR_AXES = 80
"""The height reserved for the blank chart, above its minimum, before the game's picture gets any."""
_LEAST_PICTURE = 130
_PICTURE_HEIGHT = 220
_GRID_LINES = 10
_RULE = pen(LIGHT.muted, 0.8)


def worksheet_bytes(game: WordedModel, stream: int, question: str, picture: Figure) -> bytes:
    """Return the worksheet as a PDF, or raise InputError if the question leaves it no room."""
    return printed(game.title, partial(_write, game, stream, question, picture))


def _write(game: WordedModel, stream: int, question: str, picture: Figure, printout: Printout) -> None:
    blank = Results(Run.empty(game, 0), None, picks={CLASS_VIEW.key: "results"})
    guess = guess_of(blank)
    chart = class_page(game).build(blank).chart
    assert isinstance(chart, Bars)
    rules = game.settings.describe()
    options = _in_lines(guess.options)
    columns = GridColumns.of(game)
    bands = _bands(columns.titles[1:])
    rows = {"": 24, "Tally": 50 if len(bands) == 1 else 34, "Total": 26, "Share": 26}
    how = words.sentences(game.wording.by_hand, game.wording.class_advice)
    last_step = _STEP_HEIGHT + 2 * _LINE_HEIGHT
    steps: float = (
        3 * _STEP_HEIGHT + (len(options) + 1) * _LINE_HEIGHT + len(bands) * (sum(rows.values()) + 6)
    )
    steps += text_height(how, 12) + last_step
    room = printout.room - _TITLE_HEIGHT - text_height(rules, 12) - steps - _LEAST_AXES
    size = next((size for size in _QUESTION_SIZES if text_height(question, size) <= room), None)
    if size is None:
        raise InputError("The question is too long for a worksheet of one page. Shorten it, and save again.")

    title = printout.take(_TITLE_HEIGHT).adjusted(0, 0, 0, -12)
    printout.pencil.text(title, game.title, 24, LIGHT.ink, LEFT, bold=True)
    _write_blank(printout.pencil, title.adjusted(WIDTH / 2, 0, 0, 0), "Name")
    printout.text(question, size)
    printout.text(rules, 12, LIGHT.muted)
    height = min(_PICTURE_HEIGHT, room - text_height(question, size) - _MORE_FOR_AXES)
    if height >= _LEAST_PICTURE:
        printout.figure(picture, height * 1.5, height)

    _write_step(printout, "1. Predict.", f"{guess.question} Choose one.")
    for line in options:
        _write_options(printout.pencil, printout.take(_LINE_HEIGHT), line)
    _write_blank(printout.pencil, printout.take(_LINE_HEIGHT), "I think so because")
    source = f" from {game.stream_noun} {game.stream_names[stream]}" if len(game.rules) > 1 else ""
    task = f"Tally your {words.plural(game.noun)}{source}."
    _write_step(printout, "2. Play.", task)
    printout.text(how, 12)
    for band in bands:
        for name, height in rows.items():
            cells = [_start_of(name, title, columns) for title in band]
            _write_row(printout.pencil, printout.take(height), name or chart.x_title, cells, len(bands[0]))
        printout.take(6)
    _write_step(printout, "3. Chart.", "Choose a scale, and draw a bar for each result.")
    _write_axes(printout.pencil, printout.take(printout.room - last_step - 1), chart)
    _write_step(printout, "4. Explain.", game.wording.why)
    for _ in range(2):
        _write_blank(printout.pencil, printout.take(_LINE_HEIGHT), "")


def _start_of(row: str, title: str, columns: GridColumns) -> str:
    """Return what is printed in a cell of the tally: a column's title, a dash for no entry, or nothing."""
    if not row:
        return title
    counts_trials = columns.trials_noun and title.endswith(columns.trials_noun)
    return "–" if row == "Share" and counts_trials else ""


def _option_width(option: str) -> float:
    return text_width(option, _TEXT) + 36


def _in_lines(options: Sequence[str]) -> list[list[str]]:
    """Share the answers to tick among as many lines as they need."""
    lines: list[list[str]] = [[]]
    for option in options:
        if sum(map(_option_width, [*lines[-1], option])) > WIDTH:
            lines.append([])
        lines[-1].append(option)
    return lines


def _bands(titles: Sequence[str]) -> list[Sequence[str]]:
    """Split the tally's column titles into groups that each fit across the page.

    If there are too many for one page, return two groups of blank titles for the student to fill in.
    """
    if len(titles) > _MOST_BANDS * _MOST_ACROSS:
        return [[""] * _MOST_ACROSS] * 2
    across = math.ceil(len(titles) / math.ceil(len(titles) / _MOST_ACROSS))
    return [titles[first : first + across] for first in range(0, len(titles), across)]


def _write_step(printout: Printout, name: str, task: str) -> None:
    strip = printout.take(_STEP_HEIGHT).adjusted(0, 10, 0, 0)
    printout.pencil.text(strip, name, _HEADING, LIGHT.ink, LEFT, bold=True)
    rest = strip.adjusted(text_width(name, _HEADING, bold=True) + 8, 0, 0, 0)
    printout.pencil.fitted(rest, task, _HEADING, LIGHT.ink, LEFT)


def _write_blank(pencil: Pencil, strip: QRectF, prompt: str) -> None:
    """Write a prompt, and rule the rest of its line to be written on."""
    pencil.text(strip.translated(0, 5), prompt, _TEXT, LIGHT.ink, LEFT)
    y = strip.center().y() + 11
    pencil.line([(strip.left() + text_width(prompt, _TEXT) + 6, y), (strip.right(), y)], _RULE)


def _write_options(pencil: Pencil, strip: QRectF, options: Sequence[str]) -> None:
    x = strip.left()
    for option in options:
        pencil.box(around(x + 7, strip.center().y(), 13, 13), None, 2, _RULE)
        pencil.text(QRectF(x + 19, strip.top(), 0, strip.height()), option, _TEXT, LIGHT.ink, LEFT)
        x += _option_width(option)


def _write_row(pencil: Pencil, strip: QRectF, title: str, cells: Sequence[str], across: int) -> None:
    box = QRectF(strip.left(), strip.top(), _ROW_TITLE_WIDTH, strip.height())
    pencil.box(box, None, 0, _RULE)
    pencil.fitted(box.adjusted(6, 0, -4, 0), title, _TEXT, LIGHT.ink, LEFT)
    for text in cells:
        box = QRectF(box.right(), box.top(), (strip.width() - _ROW_TITLE_WIDTH) / across, box.height())
        pencil.box(box, None, 0, _RULE)
        pencil.fitted(box.adjusted(2, 0, -2, 0), text, _TEXT, LIGHT.ink, bold=True)


def _write_axes(pencil: Pencil, strip: QRectF, chart: Bars) -> None:
    """Draw the Class page's axes with no bars, and with a scale that is left to the student."""
    count = len(chart.labels)
    box = strip.adjusted(_ROW_TITLE_WIDTH, 8, 0, -_TEXT * 1.6)
    labels = BarLabels(chart.labels, chart.badges, box.width() / count, 0, _TEXT)
    box.adjust(0, 0, 0, -labels.height - 5)
    canvas = Canvas(pencil.painter, Area(box, Axes((-0.5, count - 0.5), (0, _GRID_LINES), [])))
    for line in range(1, _GRID_LINES + 1):
        y = canvas.area.y(line)
        canvas.line([(box.left() - 5, y), (box.right(), y)], pen(LIGHT.line, 0.6))
    corners = [(box.left(), box.top()), (box.left(), box.bottom()), (box.right(), box.bottom())]
    canvas.line(corners, pen(LIGHT.ink))
    labels.paint(canvas, box.bottom() + 5, LIGHT)
    canvas.text(around(box.left() - 12, box.bottom(), 0, 0), "0", _TEXT, LIGHT.ink)
    canvas.text(around(box.center().x(), strip.bottom() - _TEXT * 0.7, 0, 0), chart.x_title, _TEXT, LIGHT.ink)
    canvas.upright(box.left() - 60, box.center().y(), strip.height(), chart.y_title, _TEXT, LIGHT.ink)
