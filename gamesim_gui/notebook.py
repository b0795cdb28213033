"""A page of results for Python, with a short repr, HTML for a notebook, and a chart to save.

Only drawing needs Qt.
"""

from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path

from gamesim_gui.files.disk import IMAGE_SUFFIXES, write_whole
from gamesim_gui.report.charts import Chart
from gamesim_gui.report.page import PageContent
from gamesim_gui.report.tables import Table
from gamesim_gui.system_libraries import require_libraries
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.words import counted


@dataclass(frozen=True, repr=False)
class ResultPage:
    chart: Chart | None
    table: Table | None
    note: str
    caption: str

    @classmethod
    def of(cls, content: PageContent, caption: str) -> "ResultPage":
        return cls(content.chart, content.table, content.words, caption)

    def save_chart(self, path: str | PathLike[str]) -> None:
        """Save the chart as .png, .svg or .pdf, whichever the path ends in."""
        path = Path(path)
        if path.suffix.lower() not in IMAGE_SUFFIXES:
            raise InputError(f"{path.name!r} must end in {', '.join(IMAGE_SUFFIXES)}")
        write_whole(path, self._drawn(path.suffix.lower()))

    def _drawn(self, suffix: str) -> bytes:
        if self.chart is None:
            raise InputError(f"there is no chart to draw. {self.note}")
        require_libraries(x11=False)
        from gamesim_gui.ui.export.figures import chart_figure, figure_bytes, start_headless

        start_headless()
        return figure_bytes(chart_figure(self.chart, self.caption), suffix)

    def chart_html(self) -> str:
        """Return the chart as an HTML image, or "" if there is none or this computer cannot draw."""
        with suppress(OSError):
            if self.chart:
                image = b64encode(self._drawn(".png")).decode()
                return (
                    f'<img src="data:image/png;base64,{image}" width="680" alt="{escape(self.chart.title)}">'
                )
        return ""

    def __repr__(self) -> str:
        rows = f", with a table of {counted(self.table.rows, 'row')}" if self.table else ""
        return f"<Page: {self.chart.title if self.chart else self.note}{rows}>"

    def _repr_html_(self) -> str:
        return (
            f"{self.chart_html()}<p>{escape(self.note)}</p>{self.table._repr_html_() if self.table else ''}"
        )
