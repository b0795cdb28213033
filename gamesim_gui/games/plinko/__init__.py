"""This package plays Plinko, and the quincunx that Plinko descends from."""
