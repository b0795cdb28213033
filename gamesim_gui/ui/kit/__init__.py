"""This package holds the theme, small widgets and drawing calls."""
