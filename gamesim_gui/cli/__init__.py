"""The `gamesim` command. It imports Qt only to open the window or draw a chart."""
