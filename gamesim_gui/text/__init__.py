"""This package reads numbers as people type them, and writes numbers and words for people to read."""
