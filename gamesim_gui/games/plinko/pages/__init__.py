"""These pages of results belong to Plinko alone."""
