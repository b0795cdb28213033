"""This package plays jai-alai under Spectacular Seven scoring and its relatives."""
