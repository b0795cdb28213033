"""A run depends on the settings, the seed and the count alone, and is made of the trials that replay."""

from threading import Event

import numpy as np
import pytest
from hypothesis import given

from gamesim_gui.api import JaiAlai, MontyHall, Plinko
from gamesim_gui.engine.replay import narrate, replay
from gamesim_gui.engine.run import Run, Tally, Track
from gamesim_gui.engine.runner import extend, goals_after, grow
from gamesim_gui.engine.stopping import StoppedError
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.text.errors import InputError
from tests.support import any_settings, fit_run, seeds

SKILLS = (1, 1, 3, 1, 2, 1, 1, 0.5)
# Between them, these are played by every dealer: plainly, by whole and part books, and by leaps.
GAMES = {
    "jai-alai": JaiAlai(),
    "playoffs": JaiAlai(ties="playoff"),
    "skills and playoffs": JaiAlai(ties="playoff", skills=SKILLS),
    "plinko": Plinko(),
    "biased plinko": Plinko(slots=3, right=0.3),
    "long plinko": Plinko(slots=4, rows=37),
    "monty hall": MontyHall(),
    "ignorant host": MontyHall(knowing=False, offer_on_goat=0.7, car_weights=(5, 3, 2)),
    "many doors": MontyHall(doors=12, cars=3, opens=6, knowing=False),
}
BOUNDARIES = (2**10, 2**16, 2**22)


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return game_of(GAMES[request.param])


def first_stream(run, trials, threads=None):
    return extend(run, (trials, *run.trials[1:]), threads)


def cells_of(trials, size):
    return np.bincount([cell for trial in trials for cell in trial.cells], minlength=size)


def test_narrated_trials_add_up_to_the_tally_across_block_boundaries(game):
    run = Run.empty(game, 7)
    for boundary in BOUNDARIES:
        before = first_stream(run, boundary - 150)
        run = first_stream(before, boundary + 150)
        told = replay(game, 7, 0, range(boundary - 149, boundary + 151))
        assert np.array_equal(run.counts[0] - before.counts[0], cells_of(told, game.rules[0].cells))
    assert fit_run(run, game.exact()).p_value > 0.001


def test_trial_k_is_the_difference_between_the_tallies_of_k_and_one_fewer(game):
    for k in (1, 1025, 70_001):
        fewer, all_k = (first_stream(Run.empty(game, 3), trials).counts[0] for trials in (k - 1, k))
        assert np.array_equal(all_k - fewer, cells_of(replay(game, 3, 0, range(k, k + 1)), len(fewer)))


def test_the_trillionth_trial_is_the_one_that_a_run_would_count(game):
    empty, last = Run.empty(game, 3), 10**12
    nearly = empty.with_track(0, Track(Tally(last - 1, empty.counts[0])))
    counted = first_stream(nearly, last).counts[0]
    assert np.array_equal(counted, cells_of(replay(game, 3, 0, range(last, last + 1)), len(counted)))


def test_threads_and_pauses_never_change_a_result(game):
    whole, pieced = first_stream(Run.empty(game, 11), 300_000, threads=1), Run.empty(game, 11)
    for trials, threads in ((1, 1), (1023, 2), (65_537, 3), (65_538, 1), (300_000, 8)):
        pieced = first_stream(pieced, trials, threads)
    for ours, theirs in zip(
        *((*run.tracks[0].history, run.tracks[0].tally) for run in (whole, pieced)), strict=True
    ):
        assert ours.trials == theirs.trials
        assert np.array_equal(ours.counts, theirs.counts)


def test_each_checkpoint_is_the_run_of_that_size(game):
    history = first_stream(Run.empty(game, 5), 100_000).tracks[0].history
    assert [tally.trials for tally in history[:10]] == list(range(1, 11))
    for tally in history[::13]:
        assert np.array_equal(tally.counts, first_stream(Run.empty(game, 5), tally.trials).counts[0])


def test_a_run_stops_when_it_is_told_to(game):
    stop = Event()
    growth = grow(Run.empty(game, 1), [10**12] * len(game.rules), stop=stop)
    while next(growth).trials[0] < 2**17:
        pass
    stop.set()
    with pytest.raises(StoppedError):
        [next(growth) for _ in range(1000)]


def test_counts_pass_32_bits():
    game, start = game_of(MontyHall(doors=4)), 2**33
    counts = np.zeros(game.rules[0].cells, np.int64)
    counts[0] = start
    run = first_stream(Run(game, 1, (Track(Tally(start, counts)),)), start + 1000)
    assert run.counts.sum() == start + 1000


def test_a_run_cannot_pass_the_limit():
    with pytest.raises(InputError, match="at most 1,000,000,000,000"):
        goals_after([10**12 - 5], 6)


@given(any_settings, seeds)
def test_any_game_is_narrated_alike_in_bulk_and_one_by_one_and_counted_as_narrated(settings, seed):
    game = game_of(settings)
    told = replay(game, seed, 0, range(1, 21))
    assert "".join(narrate(game, seed, 0, range(1, 21))) == "".join(f"{trial.log}\n\n" for trial in told)
    counts = first_stream(Run.empty(game, seed), 20).counts[0]
    assert np.array_equal(counts, cells_of(told, len(counts)))


@given(any_settings)
def test_any_game_fits_its_exact_odds(settings):
    game = game_of(settings)
    fit = fit_run(first_stream(Run.empty(game, 1), 2**17), game.exact())
    assert fit.p_value is None or fit.p_value > 1e-4
