"""Monty Hall's pages of results."""
