"""The middle of a tab: the game's view, its narration and its log."""
