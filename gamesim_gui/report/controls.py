"""The controls around a page's chart are described here as plain data."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from gamesim_gui.report.change import Change, Choose
from gamesim_gui.report.choices import Choice


class Picker(NamedTuple):
    """A picker is a page's menu or text field. It holds a choice, and the text now picked or typed for it."""

    choice: Choice[Any]
    text: str
    groups: Mapping[str, Sequence[str]] = {}
    """If there are any groups, the menu lists just these of its options, under these titles."""
    on_pick: Callable[[str], Change] | None = None
    """If this function is given, it turns the picked text into the change to make, in place of `Choose`."""
    in_footer: bool = False
    """If this is true, the picker stands under the chart, beside the note that it bears on."""

    def change_for(self, text: str) -> Change:
        """Return the change that picking or typing a text asks for."""
        return self.on_pick(text) if self.on_pick else Choose(self.choice, text)


class Command(NamedTuple):
    """A command is a button on a page, with the change that a click on it asks for."""

    title: str
    tip: str
    change: Change
    applies: bool = True
    """The window leaves out a command that does not apply."""


Control: TypeAlias = Picker | Command
