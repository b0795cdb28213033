"""Plinko, and the quincunx that it descends from."""
