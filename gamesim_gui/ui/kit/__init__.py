"""The theme, small widgets and drawing calls."""
