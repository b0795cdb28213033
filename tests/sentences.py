"""Tests of the pages' sentences share these reference odds, and runs that are edited as saved files."""

import json

import numpy as np
from scipy import optimize, stats

from gamesim_gui import api
from tests.support import DATA

REFERENCE = json.loads((DATA / "exact.json").read_text())
PRIZES = np.array([100, 500, 1000, 0, 10000, 0, 1000, 500, 100])
BINS_FROM = {
    slot: np.array([REFERENCE["plinko"].get(f"{slot}>{bin_}", 0) for bin_ in range(1, 10)])
    for slot in "ABCDEFGHI"
}


def win_chances(command="jai-alai"):
    """Return the reference's chance of a win for each of eight teams."""
    orders = REFERENCE[command]
    return np.array([sum(orders[order] for order in orders if order[0] == team) for team in "12345678"])


def unevenness(amounts):
    """Return the share of a whole that would have to move for all its parts to be equal."""
    return np.abs(amounts / np.sum(amounts) - 1 / len(amounts)).sum() / 2


def robbins_z(trials, comparisons):
    """Return the z at which Robbins's normal mixture, with a prior of 20 trials, is significant at 1%."""

    def likelihood_ratio(z):
        return (20 / (20 + trials)) ** 0.5 * np.exp(z**2 / 2 * trials / (20 + trials))

    return optimize.brentq(lambda z: likelihood_ratio(z) - comparisons / 0.01, 0, 10)


def saved(result, folder):
    """Return a run as the JSON of its saved file."""
    result.save(folder / "run.gamesim", force=True)
    return json.loads((folder / "run.gamesim").read_text("utf-8"))


def reopened(result, folder, **fields):
    """Return a run as it opens once these fields are added to its saved file."""
    (folder / "edited.gamesim").write_text(json.dumps(saved(result, folder) | fields), "utf-8")
    return api.load(folder / "edited.gamesim")


def with_classes(settings, folder, stream="all", **classes):
    """Return a short run with some classes, each given as a list of its rows or a dict of its guesses."""
    rules = json.dumps(settings.model_dump(mode="json", exclude_defaults=True), sort_keys=True)
    records = {}
    for name, work in classes.items():
        rows = {stream: [[str(cell) for cell in row] for row in work]}
        records[name] = {"work": {rules: {"guesses": work} if isinstance(work, dict) else {"rows": rows}}}
    return reopened(api.simulate(settings, 10, seed=1), folder, classes=records)


def bayes_factor(hits, trials, chance):
    """Return the evidence against a chance that the manual describes, from SciPy's distributions."""
    under_priors = sum(
        stats.betabinom.pmf(hits, trials, size * chance, size * (1 - chance)) / (k * (k + 1))
        for k, size in enumerate(3 * 10 ** np.arange(10), 1)
    )
    return under_priors / stats.binom.pmf(hits, trials, chance)
