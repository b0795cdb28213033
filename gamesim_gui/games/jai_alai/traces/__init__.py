"""This package checks other programs' games of jai-alai, point by point."""
