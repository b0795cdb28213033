"""The parts of a tab."""
