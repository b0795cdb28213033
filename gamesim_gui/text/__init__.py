"""Numbers as people type them, and numbers and words as people read them."""
