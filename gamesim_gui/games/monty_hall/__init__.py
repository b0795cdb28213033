"""The Monty Hall problem, under any host."""
