"""Settings, a run and its tally, and one trial's steps. The engine knows no game and no page."""
