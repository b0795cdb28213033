"""Every game has these pages."""
