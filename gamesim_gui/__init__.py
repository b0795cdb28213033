"""Three games of chance to watch, run and check. The Python API is `gamesim_gui.api`."""

__version__ = "1.4.0"
