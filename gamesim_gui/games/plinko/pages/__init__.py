"""Plinko's own pages of results."""
