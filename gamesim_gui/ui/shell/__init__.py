"""The application, its window, menus and tabs."""
