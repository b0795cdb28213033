"""The commands that judge other people's results: `check`, `fit` and `grade`."""
