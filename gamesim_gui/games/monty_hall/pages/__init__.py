"""Monty Hall's own pages of results."""
