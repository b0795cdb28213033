"""The pages under Class: the guess, the class's own results, its groups and its test."""
