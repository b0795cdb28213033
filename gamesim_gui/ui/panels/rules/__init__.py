"""The left of a tab: the preset, the settings and the seed."""
