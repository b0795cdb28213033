"""A topic is one button of the window. Its pages, or one page's options, are offered as a row of views."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamesim_gui.report.change import Change, Choose, InOrder, OpenPage
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Control, Picker
from gamesim_gui.report.page import Page


class TopicView(NamedTuple):
    title: str
    opening: Change


def views_of(pages: Iterable[Page]) -> dict[str, TopicView]:
    """Return the views of some pages in order, each under its page's name or a key such as `class/guess`."""
    views = {}
    for page in pages:
        if not page.views:
            views[page.name] = TopicView(page.title, OpenPage(page.name))
            continue
        for text, title in (page.views.options or {}).items():
            opening = InOrder([Choose(page.views, text), OpenPage(page.name)])
            views[f"{page.name}/{text}"] = TopicView(title, opening)
    return views


def _picks_a_view(page: Page, control: Control) -> bool:
    return bool(page.views and isinstance(control, Picker) and control.choice.key == page.views.key)


def present_view(page: Page, controls: Sequence[Control]) -> str:
    for control in controls:
        if isinstance(control, Picker) and _picks_a_view(page, control):
            return f"{page.name}/{control.text}"
    return page.name


def with_views(page: Page, pages: Sequence[Page], controls: Sequence[Control]) -> list[Control]:
    """Return a page's controls, led by one picker for the views of its topic among `pages`.

    That picker takes the place of any that the page has for its own views.
    """
    views = views_of(each for each in pages if each.button_title == page.button_title)
    titles = {key: view.title for key, view in views.items()}
    choice = Choice(page.button_title, "view", "View", str, options=titles, as_buttons=True)
    picker = Picker(choice, present_view(page, controls), on_pick=lambda key: views[key].opening)
    return [picker, *(each for each in controls if not _picks_a_view(page, each))]
