"""A tab's pages at one moment, for the screen or for an export."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gamesim_gui.engine.run import Run
from gamesim_gui.report.game import Game
from gamesim_gui.report.page import Headline, Page, PageContent, Results
from gamesim_gui.report.pages.guess import guess_summary
from gamesim_gui.text.words import sentences


class Snapshot(NamedTuple):
    run: Run[Game]
    results: Results
    """With the exact odds, whether or not they are on show."""
    studied: Mapping[str, Any]
    layers: Mapping[str, Sequence[str]]
    show_exact: bool
    show_words: bool

    def with_answers(self, shown: bool) -> "Snapshot":
        return self._replace(show_exact=shown, show_words=shown)

    @property
    def shown(self) -> Results:
        return self.results if self.show_exact else replace(self.results, odds=None, hidden=True)

    @property
    def caption(self) -> str:
        return self.run.game.caption(self.run)

    @property
    def headline(self) -> Headline:
        """Until there is an answer to show, the question."""
        game = self.run.game
        if not self.show_words:
            return Headline(game.question, f"{game.size(self.run.trials)} so far." if self.run.total else "")
        said = game.headline(self.shown)
        return said._replace(
            answer=said.answer or game.question, detail=sentences(said.detail, guess_summary(self.shown))
        )

    def caption_for(self, page: Page, content: PageContent) -> str:
        """Under an exported chart. A lesson's page has its statistics in its note."""
        return sentences(content.note if page.of_lesson else "", self.caption)

    def content(self, page: Page) -> PageContent:
        asked = page.study and page.study(self.results)
        content = page.build(replace(self.shown, studied=self.studied.get(page.name) if asked else None))
        if not content.chart:
            return content
        chart = replace(content.chart, hidden=content.chart.hidden ^ set(self.layers.get(page.name, ())))
        return content._replace(chart=chart, note=content.note if self.show_words else "")
