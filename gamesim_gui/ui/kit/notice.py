"""The window's messages, and the strip that shows them."""

from collections.abc import Callable
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QFrame

from gamesim_gui.ui.kit.observable import Observable
from gamesim_gui.ui.kit.text_block import Paragraph, TextBlock
from gamesim_gui.ui.kit.theme import GAP, TEXT, Appearance
from gamesim_gui.ui.kit.widgets import announce, button, row, set_role, timer

_MENTION_MS = 5000


class Message(NamedTuple):
    text: str
    action: tuple[str, Callable[[], object]] | None = None
    """The title of the message's button and the function that it calls, or None for no button."""
    alarm: bool = False
    fleeting: bool = False
    """True if the message disappears by itself after a short time."""
    is_progress: bool = False


class Messages(Observable[Message | None]):
    """The latest message for the user, or None once it is dismissed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, None)

    def say(self, text: str, action: tuple[str, Callable[[], object]] | None = None) -> None:
        self.set(Message(text, action))

    def complain(self, text: str) -> None:
        self.set(Message(text, alarm=True))

    def mention(self, text: str) -> None:
        """Show a message that disappears by itself after a short time."""
        self.set(Message(text, fleeting=True))

    def show_progress(self, text: str, stop: tuple[str, Callable[[], object]]) -> None:
        """Show how far some work has got, with a button that stops it."""
        self.set(Message(text, stop, is_progress=True))

    def clear(self) -> None:
        self.set(None)

    def clear_alarm(self) -> None:
        if self.value and self.value.alarm:
            self.clear()


class Notice(QFrame):
    """A strip that shows the latest message, and hides while there is none."""

    def __init__(
        self, messages: Messages, appearance: Appearance, lines: float = 2, dismissible: bool = True
    ) -> None:
        super().__init__()
        self._messages = messages
        self._shows_progress = False
        self.message = Paragraph(TEXT)
        self._text = TextBlock(appearance, lines, self.message, centred=True)
        self.action = button("", self._act, role="small")
        dismiss = button("×", messages.clear, "Dismiss this message", "small")
        dismiss.setAccessibleName("Dismiss")
        self.setLayout(row((self._text, 1), self.action, dismiss, gap=4))
        self.setContentsMargins(GAP, 0, GAP, 0)
        dismiss.setVisible(dismissible)
        self._fade = timer(self, _MENTION_MS, messages.clear, once=True)
        messages.changed.connect(self.catch_up)
        self.hide()

    @Slot()
    def catch_up(self) -> None:
        self._fade.stop()
        if message := self._messages.value:
            set_role(self, "alarm" if message.alarm else "notice")
            # Progress is rewritten several times a second, and is read out only the first time.
            if not (message.is_progress and self._shows_progress):
                announce(self, message.text)
            self._text.say(message.text)
            self.setToolTip(f"<qt>{escape(message.text)}</qt>")  # a long one is in small type
            self.action.setText(message.action[0] if message.action else "")
            self.action.setVisible(bool(message.action))
            if message.fleeting:
                self._fade.start()
        self._shows_progress = bool(message and message.is_progress)
        self.setVisible(bool(message))

    def _act(self) -> None:
        if (message := self._messages.value) and message.action:
            message.action[1]()
