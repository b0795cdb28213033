"""A snapshot freezes a tab's pages at one moment, for the screen or for an export."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gamesim_gui.analysis.studies import Finding
from gamesim_gui.engine.run import Run
from gamesim_gui.report.game import Game, caption_of
from gamesim_gui.report.page import Headline, Page, PageContent
from gamesim_gui.report.pages.guess import guess_summary
from gamesim_gui.report.results import Results
from gamesim_gui.text.words import sentences


class Snapshot(NamedTuple):
    run: Run[Game]
    results: Results
    """These results have the exact odds, whether or not those are on show."""
    findings: Mapping[str, Finding[Any]]
    layers: Mapping[str, Sequence[str]]
    show_answers: bool

    def with_answers(self, shown: bool) -> "Snapshot":
        return self._replace(show_answers=shown)

    @property
    def public_results(self) -> Results:
        """These are the results that a class may see, without the exact odds if those are hidden."""
        return self.results if self.show_answers else replace(self.results, odds=None, hidden=True)

    @property
    def caption(self) -> str:
        return caption_of(self.run)

    def question(self, content: PageContent) -> str:
        return content.question or self.run.game.wording.question

    def headline(self, content: PageContent) -> Headline:
        """Return the words to put over a page, which ask its question until there is an answer to show."""
        game = self.run.game
        if not self.show_answers:
            so_far = f"{game.size(self.run.trials)} so far." if self.run.total else ""
            return Headline(self.question(content), sentences(so_far, "The answers are hidden."))
        said = content.headline
        if not (content.question or any(said)):
            said = game.report.headline(self.results)
            said = said._replace(detail=sentences(guess_summary(self.results), said.detail))
        return said._replace(answer=said.answer or self.question(content))

    def caption_for(self, page: Page, content: PageContent) -> str:
        """Return the words to put under a page's exported chart, which for a lesson include its findings."""
        findings = (*content.headline, content.note) if page.of_lesson else ()
        return sentences(*findings, self.caption)

    def content(self, page: Page) -> PageContent:
        """Build a page as the window shows it, with its controls and without what is hidden."""
        needs_study = page.study is not None and page.study(self.results) is not None
        results = replace(self.public_results, finding=self.findings.get(page.name) if needs_study else None)
        content = page.build(results)
        if content.controls is None:
            content = content._replace(controls=[results.picker(choice) for choice in page.choices])
        if not self.show_answers:
            content = content._replace(headline=Headline(""))
        if not content.chart:
            return content
        chart = replace(content.chart, hidden=content.chart.hidden ^ set(self.layers.get(page.name, ())))
        return content._replace(chart=chart, note=content.note if self.show_answers else "")
