"""Draws the engine's chart descriptions with pyqtgraph."""
