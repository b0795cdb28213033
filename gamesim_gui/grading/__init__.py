"""Reads other people's counts, and judges them."""
