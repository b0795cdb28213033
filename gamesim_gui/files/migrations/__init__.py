"""Conversions of what earlier releases saved. Nothing outside this folder knows an old format."""
