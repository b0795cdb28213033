"""This package is all that a tab holds and does, with no widgets."""
