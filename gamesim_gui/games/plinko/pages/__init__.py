"""Plinko's pages of results."""
