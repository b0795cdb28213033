"""Reading other people's results, and judging them, without Qt.

`hand_ins` finds each student's files. There are three `ways_in` to a file: a `clean_table` of records, the
`class_totals` of a table with a row for each student, and a program's output (`reader`). Each gives a
`reading`, which `examiner` tests (`series`, `testing`) or refuses. `verdicts` puts the outcome in words, with
the help of `diagnosis` and `power`. `submissions` does that for each file, and `students` for each student,
whose marks `gradebook` writes up.

Each game's usual mistakes are in `games`, and its words are in `classroom.vocabulary`. `traces` checks
jai-alai point by point.
"""
