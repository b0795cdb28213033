"""The game that docs/add-a-game.md builds, taken from that very page."""

import re
import sys
from types import ModuleType

from gamesim_gui.games import GAMES
from tests.support import ROOT

PAGE = (ROOT / "docs" / "add-a-game.md").read_text("utf-8")
CODE, PAGE_CODE, REPORT_CODE = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
((NAME, TARGET),) = re.findall(r'^    "(\w+)": "(.*)",$', PAGE, re.MULTILINE)


def add_the_game(monkeypatch, with_page=True):
    module = ModuleType(TARGET.partition(":")[0])
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(PAGE_CODE + CODE + REPORT_CODE if with_page else CODE, vars(module))
    monkeypatch.setitem(GAMES, NAME, TARGET)
