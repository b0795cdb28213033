"""This package holds the window's dialogs."""
