"""Pages, tables and charts as plain data."""
