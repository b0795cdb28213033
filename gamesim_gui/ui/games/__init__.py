"""Each game's view, which says what is drawn and what a click on it does."""
