"""Reading what a program printed. Every number is accounted for, or there is no verdict.

The way in is `read`, which takes these steps.

1. `lines` turns the text into words and numbers.
2. `recognisers` hands each line to `logs`, to `tables`, or to `labelled_lines` and `lists`. They give
   quantities: numbers, each with an outcome and a role. `naming` picks out the numbers that only name things,
   and `phrases` finds each other number's words. `classroom.vocabulary` says what those words mean.
3. `numbering` makes outcomes count from 1. `runs` gathers the quantities into runs of the program and finds
   each outcome's count, and `totals` finds the trials that it is out of.
4. `leftovers` confirms every other number by arithmetic, sets it aside for a stated reason, or refuses it.
   A few numbers that look like no result, such as that of a course, are set aside with no other reason.

Each step marks its numbers in the `ledger`. In `Team 3: 160 wins (16%), seed 7`, the 3 is used as a key, 160
is used as a count, 16% is confirmed, and 7 is set aside. A step that is unsure notes a guess in the ledger's
`doubts`. Results that fit bear a guess out, and others get no verdict.
"""
