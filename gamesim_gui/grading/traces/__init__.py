"""Checking other programs' games of jai-alai, point by point.

`layout` learns a trace's wording, and `claims` turns its lines into what they say happened. `checker` sets
those against `replays` under the rules, `whole` looks at all the games together, and `mistakes` names the
bug.
"""
