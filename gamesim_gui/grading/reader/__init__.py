"""Reads what a program printed, on one rule: every number is accounted for, or there is no verdict.

1. `lines` and `tokens` turn the text into words and numbers.
2. `recognisers` hands each line to `logs`, `tables` or `labelled_lines`, which also reads `lists`. They give
   figures: numbers, each with the outcome and the role that its words name. `naming` and `phrases` find a
   number's words, and `lexicon` says what those mean.
3. `runs` gathers the figures into runs of the program. `results` finds each outcome's count in a run, and
   `totals` the trials that it is out of.
4. `leftovers` confirms every other number by arithmetic, sets it aside for a stated reason, or refuses it.

Each step marks the numbers that it deals with in the `ledger`, and `reading` joins the steps.
"""
