"""The jai-alai court."""
