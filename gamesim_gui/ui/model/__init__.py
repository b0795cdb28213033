"""All that a tab holds and does, with no widgets."""
