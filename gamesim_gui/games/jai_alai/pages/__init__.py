"""Jai-alai's pages of results."""
