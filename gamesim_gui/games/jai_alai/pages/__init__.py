"""These pages of results belong to jai-alai alone."""
