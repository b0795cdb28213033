"""The data files, random settings and small helpers that several tests share."""

from pathlib import Path

import numpy as np
from hypothesis import strategies as st
from scipy import stats

from gamesim_gui.analysis.fit import fit_partitions, main_outcomes
from gamesim_gui.api import JaiAlai, MontyHall, Plinko
from gamesim_gui.engine.run import Run, Tally, Track
from gamesim_gui.report.results import Results

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
LEGAL_TRACE = (DATA / "traces" / "legal.txt").read_text()
JACKPOT_BOARD = Plinko(
    walls=False,
    rows=16,
    prizes=[f"{x}x" for x in (1000, 130, 26, 9, 4, 2, *[0.2] * 5, 2, 4, 9, 26, 130, 1000)],
)

chances = st.sampled_from([0, 0.5, 1]) | st.floats(0.05, 0.95)
seeds = st.integers(0, 2**64 - 1)


def results_of(game, counts):
    """Return the results of a run with these counts of each stream's finest outcomes, and no exact odds."""
    padded = np.zeros((len(counts), game.rules[0].cells), counts.dtype)
    padded[:, : counts.shape[1]] = counts
    return Results(Run(game, 0, tuple(Track(Tally(int(row.sum()), row)) for row in padded)), None)


def figures(sheet, title):
    return next(list(column.values) for column in sheet.table.columns if column.title == title)


@st.composite
def jai_alai_settings(draw, most_teams=7, most_target=6, skilled=True):
    teams = draw(st.integers(3, most_teams))
    skills = st.lists(st.floats(0.2, 5), min_size=teams, max_size=teams)
    return JaiAlai(
        teams=teams,
        target=draw(st.integers(1, most_target)),
        double_from=draw(st.none() | st.integers(0, 12)),
        ties=draw(st.sampled_from(["highest", "playoff"])),
        skills=draw(st.just(()) | skills) if skilled else (),
    )


def plinko_settings(right=chances):
    return st.builds(
        Plinko, slots=st.integers(2, 12), rows=st.integers(1, 30), right=right, walls=st.booleans()
    )


@st.composite
def monty_hall_settings(draw, most_doors=20):
    doors, knowing = draw(st.just(3) | st.integers(3, most_doors)), draw(st.booleans())
    cars = draw(st.integers(1, doors - 1 - knowing))
    weights = st.lists(st.integers(0, 5), min_size=doors, max_size=doors).filter(any)
    return MontyHall(
        doors=doors,
        cars=cars,
        knowing=knowing,
        opens=draw(st.integers(1, doors - cars - 1 if knowing else doors - 2)),
        offer_on_car=draw(chances),
        offer_on_goat=draw(chances),
        host_bias=draw(chances) if doors == 3 and knowing else 0.5,
        car_weights=draw(st.just(()) | weights) if cars == 1 else (),
    )


any_settings = jai_alai_settings() | plinko_settings() | monty_hall_settings()

numberish = st.text("0123456789eE+-.,_ /%$;'=naif٣²") | st.text()


def drawn_results(game, odds, trials, seed):
    chances = odds[:, : game.rules[0].partitions[0]]
    return results_of(game, np.random.default_rng(seed).multinomial(trials, chances))


def wilson_coverage(trials, chance):
    holds = [
        low <= chance <= high
        for low, high in (
            stats.binomtest(hits, trials).proportion_ci(method="wilson") for hits in range(trials + 1)
        )
    ]
    return stats.binom.pmf(np.flatnonzero(holds), trials, chance).sum()


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def fit_run(run, odds):
    return fit_partitions(main_outcomes(run, odds))
