"""The window and everything in it."""

import PySide6.QtWidgets  # noqa: F401 (loaded before pyqtgraph, which would otherwise prefer PyQt)
