"""This package shows Monty Hall's doors."""
