"""This package shows the Plinko board."""
