"""This package has the application, its window, its menus and its tabs."""
