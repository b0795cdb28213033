"""The pages of one topic are offered as a row of views."""

from collections.abc import Sequence

from gamesim_gui.report.change import Change, Choose, InOrder, OpenPage
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Control, Picker
from gamesim_gui.report.page import Page


def with_views(page: Page, pages: Sequence[Page], controls: Sequence[Control]) -> list[Control]:
    """Return a page's controls, led by one picker for the views of its topic among `pages`.

    That picker takes the place of any that the page has for its own views.
    """
    titles: dict[str, str] = {}
    changes: dict[str, Change] = {}
    for each in pages:
        if each.button_title != page.button_title:
            continue
        if not each.views:
            titles[each.name] = each.title
            changes[each.name] = OpenPage(each.name)
            continue
        for text, title in (each.views.options or {}).items():
            titles[f"{each.name}/{text}"] = title
            changes[f"{each.name}/{text}"] = InOrder([Choose(each.views, text), OpenPage(each.name)])

    present = page.name
    others: list[Control] = []
    for control in controls:
        if page.views and isinstance(control, Picker) and control.choice.key == page.views.key:
            present = f"{page.name}/{control.text}"
        else:
            others.append(control)
    choice = Choice(page.button_title, "view", "View", str, options=titles, as_buttons=True)
    return [Picker(choice, present, on_pick=changes.__getitem__), *others]
