"""This package draws the charts of `report.charts` with pyqtgraph."""
