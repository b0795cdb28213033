"""The controls around a page's chart, as plain data."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from gamesim_gui.report.change import Change, Choose
from gamesim_gui.report.choices import Choice


class Picker(NamedTuple):
    """A page's menu or text field: a choice, and the text now picked or typed for it."""

    choice: Choice[Any]
    text: str
    groups: Mapping[str, Sequence[str]] = {}
    """The only options that the menu lists, by group title. With no groups, it lists them all."""
    on_pick: Callable[[str], Change] | None = None
    """Turns the picked text into the change to make, in place of `Choose`."""
    in_footer: bool = False
    """True if the picker stands under the chart, beside the note that it bears on."""

    def change_for(self, text: str) -> Change:
        return self.on_pick(text) if self.on_pick else Choose(self.choice, text)


class Command(NamedTuple):
    """A button on a page, with the change that a click on it asks for."""

    title: str
    tip: str
    change: Change
    applies: bool = True
    """False if the window should leave the command out."""


Control: TypeAlias = Picker | Command
