"""What each bar stands for, written under it: a number, some words, or a team's badge and name."""

import math
from collections.abc import Sequence

from gamesim_gui.ui.charts.plot import LINE, Canvas
from gamesim_gui.ui.kit.drawing import around, elided, pen, text_width
from gamesim_gui.ui.kit.theme import Paint, Theme, readable_on

_MOST_NAMED_BARS = 16
"""Labels that are words are shortened to fit up to this many bars. With more, some may be skipped."""
_NARROWEST_NAME = 4
"""A name is cut short only if it has a width of at least this many times the font's size."""
_BADGE = 1.7
"""A badge is this many times as tall as the size of its text."""


class BarLabels:
    """Lays out and draws the labels under a chart's bars.

    The bars stand `step` apart, and the labels take little more height than `room`.
    """

    def __init__(
        self, labels: Sequence[str], badges: Sequence[int], step: float, room: float, size: float
    ) -> None:
        self._size = size
        self._badges = {bar: team for bar, team in enumerate(badges) if team}
        self._badge_size = min(size * _BADGE, step * 0.95) if self._badges else 0
        self._rows = 1
        self._texts = dict(enumerate(labels))
        for bar, team in self._badges.items():
            self._texts[bar] = labels[bar].removeprefix(str(team)).strip()
        has_words = any(letter.isalpha() for letter in "".join(labels[:_MOST_NAMED_BARS]))
        if self._badges or (len(labels) <= _MOST_NAMED_BARS and (has_words or " " in "".join(labels))):
            self._shorten(step, room - self._badge_size)
        else:
            self._thin_out(labels, step)
        has_text = any(self._texts[bar] for bar in self._badges or self._texts)
        self.height = self._badge_size + has_text * self._rows * size * LINE
        self.bars = sorted(self._texts)
        """The bars that have a label."""

    def _shorten(self, step: float, room: float) -> None:
        """Fit every label, by taking turns between two rows if there is room, and by cutting it short."""
        size = self._size
        gap = size * 0.4
        whole = dict(self._texts)
        names = [self._texts[bar] for bar in self._badges or self._texts]
        if max(text_width(name, size) for name in names) > step - gap and room >= 2 * size * LINE:
            self._rows = 2
        for bar, text in whole.items():
            width = self._rows * step - gap
            if self._badges and bar not in self._badges:
                width = 2 * step - self._badge_size
            if bar == len(whole) - 1:
                width = min(width, step + 2 * size)
            self._texts[bar] = elided(text, width, size)
        is_too_narrow = self._rows * step < _NARROWEST_NAME * size
        if is_too_narrow and any(self._texts[bar] != text for bar, text in whole.items()):
            # Stumps of names say nothing, where the badges or the numbers alone still tell the bars apart.
            for bar, text in whole.items():
                number = text.partition(" ")[0]
                if bar in self._badges:
                    self._texts[bar] = ""
                elif number.isdecimal():
                    self._texts[bar] = number

    def _thin_out(self, labels: Sequence[str], step: float) -> None:
        """Keep every label, or every second, fifth and so on, so that no two touch."""
        size = self._size
        width = max(text_width(text, size) for text in (max(labels, key=len), labels[-1])) + size / 2
        stride = math.ceil(width / step)
        if stride > 1:
            least = (width + size / 2) / step
            stride = next((each for each in (2, 5, 10, 20, 25, 50) if each >= least), math.ceil(least))
        # The first and last labels are left out where they would hang off the chart.
        first = stride // 2 if stride > 8 and not labels[0].isdecimal() else 0
        overhang = max(first, math.ceil((width / 2 - size) / step - 0.6))
        self._texts = {bar: labels[bar] for bar in range(first, len(labels) - overhang, stride)}

    def paint(self, canvas: Canvas, top: float, theme: Theme) -> None:
        size = self._size
        middle = top + self._badge_size / 2
        for bar, team in self._badges.items():
            x = canvas.area.x(bar)
            shirt = Paint.SHIRTS[team - 1]
            number_size = min(size, self._badge_size * 0.7)
            canvas.disc(x, middle, self._badge_size / 2, shirt, pen(theme.muted))
            canvas.text(around(x, middle, 0, 0), str(team), number_size, readable_on(shirt), bold=True)
        for bar, text in self._texts.items():
            y = top + self._badge_size + (bar % self._rows + 0.5) * size * LINE
            if self._badges and bar not in self._badges:
                y = middle
            canvas.text(around(canvas.area.x(bar), y, 0, 0), text, size, theme.ink)
