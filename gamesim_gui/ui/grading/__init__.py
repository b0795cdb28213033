"""The dialog that checks other people's results: pasted text, or a class's files."""
