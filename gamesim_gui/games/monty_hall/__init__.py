"""This package plays the Monty Hall problem, under any host."""
