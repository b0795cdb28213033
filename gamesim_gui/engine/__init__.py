"""Settings, a run and its tally, and one trial's steps. Knows no game and no page."""
