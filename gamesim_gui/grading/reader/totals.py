"""Finding how many trials each result is out of: its own number, or else one that it shares."""

from collections.abc import Sequence

from gamesim_gui.classroom.vocabulary.doubts import EACH, LOSSES, SPLIT, TOTALS
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.classroom.vocabulary.tokens import Number
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.ledger import Ledger
from gamesim_gui.grading.reader.runs import PrintedRun
from gamesim_gui.grading.reading import PrintedResult
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError, LackError
from gamesim_gui.text.typed import read_cell_count

_MOST_MISSING = 0.05
"""Outcomes that a file omits are taken never to have happened. Above this joint chance, that is a guess."""
_NEGLIGIBLE_IN_SD = 0.02
_MOST_PER_CENTS = 110
"""Numbers that add up to at most this, far below the stated trials, may be per cents and not counts."""


def find_totals(run: PrintedRun, results: Sequence[PrintedResult], odds: Odds, ledger: Ledger) -> None:
    """Fill in each result's number of trials, or refuse it."""
    streams: dict[int, list[PrintedResult]] = {}
    try:
        for result in results:
            result.of = _own_total(result, run, ledger)
            if result.measure:
                streams.setdefault(result.measure.stream, []).append(result)
        for ours in streams.values():
            if lacking := [each for each in ours if each.of is None]:
                result = lacking[0]
                parts = len(lacking) if ledger.vocabulary.outcomes_have_own_trials else len(streams)
                rivals_sum = _sum_of_rivals(ours, odds)
                total = _stated_total(run, lacking, rivals_sum, parts, ledger)
                total = total or _unstated_total(ours, rivals_sum, odds, ledger)
                for result in lacking:
                    result.of = total or _implied_total(result, ledger)
    except InputError as error:
        ledger.refuse(result.numbers[0], error)


def _own_total(result: PrintedResult, run: PrintedRun, ledger: Ledger) -> int | None:
    """Return a result's trials from `3 of 10`, from trials printed for its outcome, or from its losses."""
    roles = run.quantities[result.outcome]
    stated = [each.of for role, each in roles.items() if each.of and role not in ("misses", "second")]
    stated += [each.number for each in roles.values() if each.role == "size" and each.number != result.count]
    second = roles.get("second") or (roles.get("plain") if "hits" in roles else None)
    if second and not second.of and {TOTALS.name, LOSSES.name}.isdisjoint(ledger.doubts.hints.read_as):
        ledger.doubts.guess(f"the first of the like numbers on line {second.number.line} is the result")
    if stated or not result.count or result.is_money:
        return _used(stated[0], ledger) if stated else None
    wins = read_cell_count(result.count.text)
    if "misses" in roles:
        return wins + _used(roles["misses"].number, ledger)
    if not second or result.share or run.sizes or result.outcome.keys:
        return None
    usual, other = (TOTALS, LOSSES) if second.number.value >= wins else (LOSSES, TOTALS)  # `stay 331 1000`
    return _used(second.number, ledger) + (wins if ledger.doubts.pick(usual, other) == LOSSES else 0)


def _used(number: Number, ledger: Ledger) -> int:
    ledger.mark([number], "used", "it gives the number of trials")
    return _trials(number)


def _trials(number: Number) -> int:
    """Return a number of trials, which unlike a count may be written as in `10k` or `2 million`."""
    return read_cell_count(f"{number.value:.15g}" if number.is_scaled else number.text)


def _sum_of_rivals(results: Sequence[PrintedResult], odds: Odds) -> int:
    """Return the sum of the counts of which every trial has exactly one, or 0 if there are none."""
    hits = {each.measure.name: each.count.value for each in results if each.count and each.measure}
    families = (hits.keys() & {rate.name for rate in rates} for _, rates in odds.rivals_among(hits))
    return int(max((sum(hits[name] for name in names) for names in families if len(names) > 1), default=0))


def _stated_total(
    run: PrintedRun, results: Sequence[PrintedResult], rivals_sum: int, parts: int, ledger: Ledger
) -> int:
    """Return the trials that a file states, or 0. They may be split into `parts`, one for each strategy."""
    own = results[0].measure and run.quantities.get(Outcome(results[0].measure.stream), {}).get("size")
    sizes = [each.number for each in (*run.sizes, own) if each and each.number.whole]
    counts = [each.count.value for each in results if each.count and not each.is_money]
    values = {_trials(size) for size in sizes}
    values = {value for value in values if value >= max(counts, default=0)} or values
    values = {value for value in values if any(each.agrees_with(value) for each in results)} or values
    values -= {value * parts for value in values if parts > 1}  # that is the size of all the parts
    if len(values) > 1:
        raise InputError(f"this may be out of {min(values):,} or {max(values):,}")
    total = max(values, default=0)
    ledger.mark((size for size in sizes if size.value == total), "used", "the number of trials")
    if total in (0, rivals_sum) or any(each.share for each in results):
        return total
    if 0 < rivals_sum <= _MOST_PER_CENTS < total / 2:
        ledger.doubts.guess("they are counts, and not per cents")
    if ledger.vocabulary.outcomes_have_own_trials and rivals_sum and total % rivals_sum == 0:
        ledger.doubts.guess(f"{total:,} is the size of one run, and not of several together")
    return total // parts if parts > 1 and ledger.doubts.pick(EACH, SPLIT) == SPLIT else total


def _unstated_total(results: Sequence[PrintedResult], rivals_sum: int, odds: Odds, ledger: Ledger) -> int:
    """Return the user's hint, the other results' trials or the sum of the counts, or 0 if shares imply it."""
    lacking = [each for each in results if each.of is None]
    if all(each.count and each.share for each in lacking):
        totals = filter(None, [rivals_sum, ledger.doubts.hints.trials])
        return next((total for total in totals if all(each.agrees_with(total) for each in lacking)), 0)
    others = {each.of for each in results if each.of}
    if given := ledger.doubts.hints.trials:
        ledger.doubts.assume(f"It gives no total, and {given:,} was assumed.")
        return given
    if len(others) == 1:
        return others.pop()
    if not rivals_sum:
        raise LackError(f"no number of {words.plural(odds.game.noun)} was found for this", "trials")
    read = {each.measure.name for each in lacking if each.measure}
    missing = [rate for _, rates in odds.rivals_among(read) for rate in rates if rate.name not in read]
    if sum(map(odds.exact, missing)) > _MOST_MISSING:
        ledger.doubts.guess(f"outcomes with no row, such as {missing[0].name}, never happened")
    if missing or ledger.vocabulary.outcomes_have_own_trials:
        ledger.largest_unproved = max(ledger.largest_unproved, *(each.numbers[0].value for each in lacking))
        trials = words.counted(rivals_sum, odds.game.noun)
        ledger.doubts.assume(f"It gives no total, so the counts were taken to come from the same {trials}.")
    return rivals_sum


def _implied_total(result: PrintedResult, ledger: Ledger) -> int:
    """Return the roundest number of trials that agrees with a result's printed count and share."""
    if not (result.count and result.share and result.share.value):
        raise LackError("a share of 0 does not show the number of trials", "trials")
    if result.share.step * result.count.value**0.5 > _NEGLIGIBLE_IN_SD:
        ledger.doubts.guess("the numbers of trials are the roundest that give the shares")
    candidates = [int(round(result.count.value / result.share.value, digits)) for digits in range(-12, 1)]
    return next((each for each in candidates if each and result.agrees_with(each)), candidates[-1])
