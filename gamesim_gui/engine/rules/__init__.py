"""This package says what rules look like, and has the drivers that play given choices or every choice."""
