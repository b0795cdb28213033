"""Checking other programs' games of jai-alai, point by point."""
