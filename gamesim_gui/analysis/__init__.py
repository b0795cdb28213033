"""Statistics: rates, intervals, tests of fit, and studies of many runs."""
