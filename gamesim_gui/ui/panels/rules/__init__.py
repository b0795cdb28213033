"""This package is the left of a tab: the preset, the settings and the seed."""
