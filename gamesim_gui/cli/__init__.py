"""The terminal. Imports Qt only to open the window or draw a chart."""
