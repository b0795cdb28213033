"""The Plinko board."""
