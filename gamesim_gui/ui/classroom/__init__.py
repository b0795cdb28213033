"""The window's side of classes: the roster, each tab's changes to it, imports of tables, and handouts."""
