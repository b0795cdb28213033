"""Pages, tables and charts as plain data, which each interface only renders."""
