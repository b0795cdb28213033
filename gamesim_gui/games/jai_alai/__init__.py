"""Jai-alai, under Spectacular Seven scoring and its relatives."""
