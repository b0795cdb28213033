"""Reading other people's results, and judging them.

There are three ways in (`ways_in`): a `clean_table` of records, a `class_table` with a row for each student,
and a program's output (`reader`). Each gives a reading, which is tallies of `counts`. `examiner` tests those
(`series`, `testing`) or refuses them, with `remedies`. `verdicts` puts the outcome in words, with the help of
`diagnosis` and `power`. `submissions` does that for each file, and `students` for each student, whose
marks `gradebook` writes up.

Only a game's `Vocabulary` knows its words and its usual mistakes.
"""
