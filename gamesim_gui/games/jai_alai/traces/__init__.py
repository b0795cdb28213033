"""Checks other programs' games, point by point."""
