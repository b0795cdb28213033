"""Reads other people's results, and judges them.

Each number in a file becomes a figure: the outcome that its words name, and its role, such as wins, losses, a
total or a share. In a table the words are its column's title and its row's label (`tables`); elsewhere they
are those around the number (`prose`). Figures are gathered into tallies, and a new tally starts when one
repeats (`tallies`). A tally is read as counts out of totals, noting each doubt (`readings`), and is tested
under every fair reading (`verdicts`). Only the game's `Vocabulary` knows its outcomes.
"""
