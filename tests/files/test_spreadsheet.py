import csv
import io

import numpy as np

from gamesim_gui.files.spreadsheet import table_text
from gamesim_gui.report.tables import Column, Table

TABLE = Table(
    [
        Column("Name", ["7-2-3", "33/2048", "=1+1", "@me", "a,b"]),
        Column("Value", np.array([1, 0.25, -3, np.nan, 1e12])),
    ]
)


def test_text_stays_text_and_numbers_stay_numbers():
    assert list(csv.reader(io.StringIO(table_text(TABLE)))) == [
        ["Name", "Value"],
        ['="7-2-3"', "1"],
        ['="33/2048"', "0.25"],
        ["'=1+1", "-3"],
        ["'@me", ""],
        ["a,b", "1000000000000"],
    ]


def test_copied_rows_are_tabbed_and_in_the_order_asked():
    assert table_text(TABLE, [2, 0], "\t") == 'Name\tValue\n\'=1+1\t-3\n="7-2-3"\t1\n'
