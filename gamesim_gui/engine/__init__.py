"""The engine holds settings, a run and its tally, and one trial's steps. It knows no game and no page."""
