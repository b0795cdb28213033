"""Plays, counts and judges any game of chance. Knows no game, and no Qt."""
