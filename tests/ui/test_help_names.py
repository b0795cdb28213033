"""Whatever the guide and the F1 help put in bold is something that the window has."""

import re

import pytest
from PySide6.QtGui import QAction

from gamesim_gui.engine.presets import presets
from gamesim_gui.games import GAMES
from tests.support import ROOT

PAGES = [
    *(ROOT / "docs" / f"{name}.md" for name in ("guide", "classes", "grading")),
    *sorted((ROOT / "resources").glob("*.md")),
]
SOURCE = "".join(path.read_text("utf-8") for path in (ROOT / "gamesim_gui").rglob("*.py"))


def plain(title):
    """Return a title as the docs write it, without its mnemonic or its dots."""
    return re.sub(r"&|…", "", title)


def paths_in(title, menu, menus):
    """Yield the way to each entry of a menu, and of the menus in it."""
    submenus = {each.title(): each for each in menus}
    for action in menu.actions():
        path = f"{title} ▸ {plain(action.text())}"
        yield path
        if action.text() in submenus:
            yield from paths_in(path, submenus[action.text()], menus)


@pytest.fixture
def names(user):
    """Return every path through the real menus and pages, with every preset and key."""
    found = set()
    for game in GAMES:
        tab = user.open_tab(game)
        found |= {preset.title for preset in presets(game).values()}
        found |= {
            f"Show ▸ {each.text().partition(' (')[0]}"
            for each in (tab.game_panel.live_odds, *tab.game_panel.view.options.values())
        }
        for page in tab.model.pages.offered:
            views = page.views.options.values() if page.views else [page.title]
            found |= {f"{page.button_title} ▸ {view}" for view in views}
        for menu in user.window.menus.all:
            found |= set(paths_in(plain(menu.title()), menu, user.window.menus.all))
    keys = {key.toString() for action in user.window.findChildren(QAction) for key in action.shortcuts()}
    put_together_in_code = {"Use slot", "+1", "+10", "+1,000"}
    return found | keys | put_together_in_code


def test_every_name_in_bold_exists(names):
    steps = {step for name in names for step in name.split(" ▸ ")}
    for page in PAGES:
        for name in re.findall(r"\*\*(.+?)\*\*", " ".join(page.read_text("utf-8").split())):
            # A button that comes and goes is known by its text in the source.
            is_a_button = "▸" not in name and re.search(f'"&?{re.escape(name)}[…:]?"', SOURCE)
            assert name in names | steps or is_a_button, f"{page.name} names {name}"
