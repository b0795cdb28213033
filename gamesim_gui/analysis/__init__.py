"""This package holds the statistics: rates, intervals, tests of fit, and studies of many runs."""
