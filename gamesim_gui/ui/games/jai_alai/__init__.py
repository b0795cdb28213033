"""This package shows the jai-alai court."""
