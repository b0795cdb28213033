"""A teacher's classes, without Qt.

`classes` has the records, which `store` keeps between launches. `rows` reads a class's grid as counts,
`pooling` adds those up, and `pages` shows them. `tables` fills the grid from a table with titles, by the
words that `vocabulary` knows. The window's side is in `ui.classroom`.
"""
