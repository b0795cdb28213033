"""The one grid that everything is typed and pasted in. It behaves as a spreadsheet does."""
