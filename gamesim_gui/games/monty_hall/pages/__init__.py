"""These pages of results belong to Monty Hall alone."""
