"""Reading a table that has a row for each student or group, by its columns.

`layout` finds the table's titles and its lines. `columns` gives each column one of the `meanings`, from the
words in its title (`titles`), and names what is still unclear. `placing` then turns every line into a row of
the class's grid, or says why not. `proposal` is the way in, for the window and for grading.
"""
