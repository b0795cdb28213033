"""The charts of `report.charts`, drawn with pyqtgraph."""
