"""Checks other people's results: text that is pasted, or a class's files."""
