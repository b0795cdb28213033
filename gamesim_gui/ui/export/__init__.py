"""Turning charts and the games' views into files."""
