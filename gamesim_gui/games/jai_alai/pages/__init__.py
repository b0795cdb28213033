"""Jai-alai's own pages of results."""
