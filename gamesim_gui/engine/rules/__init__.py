"""This package defines how rules are written, and plays them on given choices or on every possible one."""
