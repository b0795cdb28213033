"""Reading a table that has a row for each student or group, by its columns.

`layout` finds the table's titles and its lines. `columns` gives each column one of the `meanings`, from the
words in its title (`titles`), and `column_doubts` names what is still unclear. `placing` then turns every
line into a row of the class's grid, or says why not. The window adds those rows to a class (`proposal`), and
`fit` tests their `totals`.
"""
