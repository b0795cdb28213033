"""This package turns charts and the games' views into files."""
