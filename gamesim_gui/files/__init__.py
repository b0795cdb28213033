"""This package reads and writes files, and does not use Qt."""
