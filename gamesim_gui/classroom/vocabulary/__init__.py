"""What the words in a person's table or output mean. Grading uses these too.

`tokens` parts text into words and numbers, and `lexicon` has the words that suit every game. A game's own
are in the module of its name, as a subclass of `outcomes.Vocabulary`, which `catalogue` lists.
"""
