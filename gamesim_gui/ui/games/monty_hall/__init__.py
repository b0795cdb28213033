"""Monty Hall's doors."""
