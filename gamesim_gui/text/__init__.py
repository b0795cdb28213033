"""Numbers as people type them, and numbers and words as they read them."""
