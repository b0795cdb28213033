"""Reads a table that has a row for each student or group, by its columns.

`layout` finds the table's titles and its lines. `columns` says what each column means, from the words of its
title (`titles`), and names each doubt. `placing` then turns every line into a row of the class's grid, or
says why not. The window adds those rows to a class, and `fit` tests their totals (`totals`).
"""
