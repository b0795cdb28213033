"""Each game's view: what it draws, and what a click on it does."""
