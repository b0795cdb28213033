"""The doubling experiment: 5 fresh disks through each slot, then 10, 20 and so on.

Its rounds are consecutive ranges of an ordinary run, so they are read from the run's checkpoints.
"""

from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.engine.arrays import Counts, Floats
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.run import Run
from gamesim_gui.games.plinko.pages.slots import NO_PRIZES
from gamesim_gui.games.plinko.rates import PlinkoRates
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import Line, Lines
from gamesim_gui.report.game import Experiment
from gamesim_gui.report.page import Choice, Command, PageContent, Results, stream_choice
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words
from gamesim_gui.text.typed import MAX_TRIALS
from gamesim_gui.text.words import sentences

FIRST_ROUND = 5
ROUND_ENDS = tuple(end for rounds in range(1, 40) if (end := FIRST_ROUND * (2**rounds - 1)) <= MAX_TRIALS)
MEASURE = Choice("measure", "Chart", {"winnings": "Average prize", "big-money": "Big-money rate"}, "winnings")


class Rounds(NamedTuple):
    """Arrays have a row for each round, and a column for each slot that has had disks."""

    slots: list[int]
    disks: Counts
    big_money: Counts
    won: Floats


def _trials(limit: int) -> int:
    return max((end for rounds, end in enumerate(ROUND_ENDS) if FIRST_ROUND << rounds < limit), default=0)


def rounds_of(rates: PlinkoRates, run: Run[Model]) -> Rounds:
    slots = [slot for slot, disks in enumerate(run.trials) if disks]
    ends = [end for end in ROUND_ENDS if end <= min((run.trials[slot] for slot in slots), default=0)]
    totals = np.zeros((len(ends) + 1, len(slots), rates.settings.bins), np.int64)
    for column, slot in enumerate(slots):
        at = dict(run.tracks[slot].history)
        for row, end in enumerate(ends, 1):
            totals[row, column] = at[end]
    counts = np.diff(totals, axis=0)
    won = counts @ (rates.prizes if len(rates.prizes) else np.zeros(rates.settings.bins))
    return Rounds(slots, np.diff([0, *ends]), counts[:, :, rates.big_bins].sum(axis=2), won)


def _json(run: Run[Model]) -> dict[str, Any]:
    rates = PlinkoRates(run.game.settings)
    rounds = rounds_of(rates, run)
    names = [rates.slots[slot] for slot in rounds.slots]
    return {
        "rounds": [
            {
                "disks": disks,
                "big_money": dict(zip(names, hits, strict=True)),
                "won": {
                    name: int(sum_) if sum_.is_integer() else sum_
                    for name, sum_ in zip(names, won, strict=True)
                },
            }
            for disks, hits, won in zip(
                rounds.disks.tolist(), rounds.big_money.tolist(), rounds.won.tolist(), strict=True
            )
        ]
    }


EXPERIMENT = Experiment(
    "doubling",
    "Drop 5 fresh disks through each slot, then 10, 20 and so on, while the number is below a maximum.",
    default_limit=2**20,
    least_limit=FIRST_ROUND + 1,
    trials=_trials,
    json=_json,
)


def doubling_page(rates: PlinkoRates, results: Results) -> PageContent:
    if not len(rates.prizes):
        return PageContent(None, note=NO_PRIZES)
    rounds = rounds_of(rates, results.run)
    controls = _controls(results)
    if not len(rounds.disks):
        note = f"Each round drops twice as many fresh disks through each slot. The first has {FIRST_ROUND}."
        return PageContent(None, note=note, controls=controls)
    winnings, names = results.chosen(MEASURE) == "winnings", [rates.slots[slot] for slot in rounds.slots]
    x = rounds.disks.astype(np.float64)
    estimates = (rounds.won if winnings else rounds.big_money) / x[:, None]
    chosen = rounds.slots.index(results.stream) if results.stream in rounds.slots else 0
    lines = [
        Line("Other slots", x, estimates[:, at], colour=7, tag=name, faint=True)
        for at, name in enumerate(names)
        if at != chosen
    ]
    if results.odds is not None:
        exact = (results.odds @ rates.prizes if winnings else rates.big_money.exact(results.odds))[
            rounds.slots[chosen]
        ]
        lines.append(Line(f"Exact for {names[chosen]}", x, np.full(len(x), exact), "dashed"))
    lines += [
        Line(f"Slot {names[chosen]}", x, estimates[:, chosen], colour=0, tag=names[chosen]),
        Line("", x, estimates[:, chosen], "dots", 0),
    ]
    chart = Lines(
        title="The doubling experiment: each round's estimate",
        x_title="Fresh disks through each slot in the round",
        y_title=rates.mean_title if winnings else "Share that hit the big money",
        unit=rates.settings.unit if winnings else "share",
        lines=lines,
        log_x=True,
        x_marks=rounds.disks.tolist(),
    )
    won = "{}×" if rates.settings.multipliers else "${}"

    def slot_column(column: int) -> Column:
        values = np.column_stack([rounds.big_money[:, column], rounds.won[:, column]]).ravel()
        return Column(
            names[column],
            values,
            shown=lambda row: (won if row % 2 else "{}").format(
                f"{values[row]:,.{int(rates.settings.multipliers and row % 2)}f}"
            ),
            brief=lambda row: (won if row % 2 else "{}").format(words.compact(values[row])),
        )

    columns = [Column("Disks", rounds.disks.repeat(2)), Column("Result", ["Hits", "Won"] * len(x))]
    return PageContent(
        chart,
        Table([*columns, *map(slot_column, range(len(names)))], grows=True),
        _answers(rates, results, rounds),
        controls,
    )


def _controls(results: Results) -> list[Choice | Command]:
    done, end = min(results.run.trials), _trials(EXPERIMENT.default_limit)
    following = next((each for each in ROUND_ENDS if each > done), 0)
    return [
        Command(
            "Next round",
            "Add to this run, up to the end of the next round",
            Change(run_to=following),
            following > 0,
        ),
        Command("To the end", "Every round of under 2^20 disks a slot", Change(run_to=end), done < end),
        results.shown(stream_choice(results.run.game)),
        results.shown(MEASURE),
    ]


def _answers(rates: PlinkoRates, results: Results, rounds: Rounds) -> str:
    """Of the finished rounds alone, as the table is: the run may have gone further."""
    (hits, disks), paid = np.zeros((2, len(rates.slots)), np.int64), np.full(len(rates.slots), np.nan)
    hits[rounds.slots], disks[rounds.slots] = rounds.big_money.sum(axis=0), rounds.disks.sum()
    paid[rounds.slots] = rounds.won[-1]
    big = Estimates(rates.big_money, hits, disks, rates.big_money.exact(results.odds))
    chances = ", ".join(f"{rates.slots[slot]} {big.percent(slot)}" for slot in rounds.slots)
    last = theory = ""
    if len(rounds.slots) > 1:
        best = rates.best_slots(paid)
        result = f"{words.listed(best)} {words.agreeing(len(best), 'paid', 'tied for')} the most"
        last = f"In the last round, of {rounds.disks[-1]:,} disks a slot, {result}."
    if results.odds is not None and len(rates.slots) > 1:
        truly = rates.best_slots(results.odds @ rates.prizes)
        theory = f"Theory's best {words.agreeing(len(truly), 'slot is', 'slots are')} {words.listed(truly)}."
    return sentences(last, f"Big-money hits, over all rounds: {chances}.", theory, big.misses())
