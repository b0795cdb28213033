"""What rules look like, and the drivers that play them: on given choices, or on every choice."""
