"""Reading and writing files, without Qt."""
