"""This package holds the parts of a tab."""
