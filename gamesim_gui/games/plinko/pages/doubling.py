"""The page on the rounds of the doubling experiment."""

from functools import partial

import numpy as np

from gamesim_gui.games.plinko.doubling import EXPERIMENT, FIRST_ROUND, ROUND_ENDS, Rounds, rounds_of
from gamesim_gui.games.plinko.measures import PlinkoRates
from gamesim_gui.games.plinko.pages.slots import NO_PRIZES
from gamesim_gui.report.change import RunTo
from gamesim_gui.report.charts import Hue, Line, Lines
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Command, Control
from gamesim_gui.report.page import Headline, Page, PageContent, Shows
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words

_PAGE = EXPERIMENT.name
_QUESTION = "What happens when each round has twice as many disks?"
_MEASURE = Choice(
    _PAGE,
    "measure",
    "Chart",
    str,
    "winnings",
    options={"winnings": "Average prize", "big-money": "Big-money rate"},
)


def doubling_page(rates: PlinkoRates, slot: Choice[int]) -> Page:
    return Page(
        _PAGE,
        "Doubling",
        partial(_content, rates, slot),
        (_MEASURE, slot),
        show_table=True,
        shows=Shows.OWN,
        applies=bool(rates.settings.bin_prizes),
    )


def _content(rates: PlinkoRates, slot_choice: Choice[int], results: Results) -> PageContent:
    if not len(rates.prizes):
        return PageContent(None, note=NO_PRIZES, question=_QUESTION)
    rounds = rounds_of(rates, results.run)
    controls = _controls(slot_choice, results)
    each_slot = " from each slot" if rates.settings.walls else ""
    if not len(rounds.disks):
        note = f"The first round drops {FIRST_ROUND} disks{each_slot}, and each round after it twice as many."
        return PageContent(None, note=note, controls=controls, question=_QUESTION)
    winnings = results.value(_MEASURE) == "winnings"
    names = [rates.slots[slot] for slot in rounds.slots]
    x = rounds.disks.astype(np.float64)
    estimates = (rounds.won if winnings else rounds.big_money) / x[:, None]
    chosen = rounds.slots.index(results.stream) if results.stream in rounds.slots else 0
    lines = [
        Line("Other slots", x, estimates[:, at], colour=Hue.SIMULATED, tag=name, faint=True)
        for at, name in enumerate(names)
        if at != chosen
    ]
    if results.odds is not None:
        by_slot = results.odds @ rates.prizes if winnings else rates.big_money.exact(results.odds)
        exact = by_slot[rounds.slots[chosen]]
        lines.append(Line(f"Exact{rates.from_slot(names[chosen])}", x, np.full(len(x), exact), "dashed"))
    lines += [
        Line(
            f"Simulated{rates.from_slot(names[chosen])}",
            x,
            estimates[:, chosen],
            colour=Hue.SIMULATED,
            tag=names[chosen] if each_slot else "",
        ),
        Line("", x, estimates[:, chosen], "dots", Hue.SIMULATED),
    ]
    chart = Lines(
        title="The doubling experiment: each round's estimate",
        x_title=f"Fresh disks{each_slot} in the round",
        y_title=rates.mean_title if winnings else "Share that hit the big money",
        unit=rates.settings.unit if winnings else "share",
        lines=lines,
        log_x=True,
        x_marks=rounds.disks.tolist(),
    )
    headline = _headline(rates, results, rounds)
    note, misses = _big_money_words(rates, results, rounds)
    table = _table(rates, rounds)
    return PageContent(chart, table, note, controls, headline=headline, question=_QUESTION, method=misses)


def _table(rates: PlinkoRates, rounds: Rounds) -> Table:
    """Make a table with a column for each slot, and two rows for each round: its hits and its winnings."""
    is_multiplied = rates.settings.multipliers

    def with_unit(row: int, number: str) -> str:
        if row % 2 == 0:
            return number
        return f"{number}×" if is_multiplied else f"${number}"

    def slot_column(column: int) -> Column:
        values = np.column_stack([rounds.big_money[:, column], rounds.won[:, column]]).ravel()
        return Column(
            rates.slots[rounds.slots[column]] if rates.settings.walls else "Total",
            values,
            write=lambda row: with_unit(row, f"{values[row]:,.{int(is_multiplied and row % 2)}f}"),
            brief=lambda row: with_unit(row, words.compact(values[row])),
        )

    columns = [Column("Disks", rounds.disks.repeat(2)), Column("Result", ["Hits", "Won"] * len(rounds.disks))]
    return Table([*columns, *map(slot_column, range(len(rounds.slots)))], grows=True)


def _controls(slot_choice: Choice[int], results: Results) -> list[Control]:
    done = min(results.run.trials)
    end = EXPERIMENT.trials(EXPERIMENT.default_limit)
    following = next((each for each in ROUND_ENDS if each > done), 0)
    return [
        Command(
            "Next round",
            "Add to this run, up to the end of the next round",
            RunTo(following),
            following > 0,
        ),
        Command("To the end", "Every round of under 2^20 disks", RunTo(end), done < end),
        results.picker(slot_choice),
        results.picker(_MEASURE),
    ]


def _headline(rates: PlinkoRates, results: Results, rounds: Rounds) -> Headline:
    """Say which slot paid most in the last finished round, or with one slot, what it paid."""
    last = f"In the last round, of {rounds.disks[-1]:,} disks"
    unit = rates.settings.unit
    if len(rounds.slots) == 1:
        slot = rounds.slots[0]
        paid = words.figure(rounds.won[-1, 0] / rounds.disks[-1], unit, 0.01)
        worth = "" if results.odds is None else words.figure(results.odds[slot] @ rates.prizes, unit)
        return Headline(f"{last}, the average was {paid}.", exact=f"In theory: {worth}." if worth else "")
    won = np.full(len(rates.slots), np.nan)
    won[rounds.slots] = rounds.won[-1]
    best = rates.best_slots(won)
    answer = f"{last} a slot, {words.listed(best)} {words.agreeing(len(best), 'paid', 'tied for')} the most."
    if results.odds is None:
        return Headline(answer)
    truly = rates.best_slots(results.odds @ rates.prizes)
    return Headline(
        answer, exact=f"In theory, {words.listed(truly)} {words.agreeing(len(truly), 'pays', 'pay')} most."
    )


def _big_money_words(rates: PlinkoRates, results: Results, rounds: Rounds) -> tuple[str, str]:
    """Give each slot's rate of big money over just the finished rounds, and say how many intervals miss."""
    hits, disks = np.zeros((2, len(rates.slots)), np.int64)
    hits[rounds.slots] = rounds.big_money.sum(axis=0)
    disks[rounds.slots] = rounds.disks.sum()
    big = rates.big_money.estimates(hits, disks, results.odds)
    chances = ", ".join(f"{rates.slots[slot]} {big.text(slot)}" for slot in rounds.slots)
    return (
        f"Big-money hits, over all rounds: {chances if rates.settings.walls else big.text(0)}.",
        big.misses(),
    )
