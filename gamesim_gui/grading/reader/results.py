"""Finding each outcome's result in a run: its count or its share, and what that measures."""

from collections.abc import Iterator, Mapping

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.classroom.vocabulary.lexicon import Role
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.runs import PrintedRun
from gamesim_gui.grading.reading import PrintedResult, as_fraction
from gamesim_gui.text.errors import InputError


def results_of(run: PrintedRun, ledger: Ledger) -> Iterator[PrintedResult]:
    """Yield each outcome's result in one run of a student's program, and note any that makes no sense."""
    shares = [roles["share"].number for roles in run.quantities.values() if "share" in roles]
    are_per_cents = any(each.value > 1 and not each.percent for each in shares)
    prizes = {outcome.prize for outcome in run.quantities} - {None}
    names_only_the_top_prize = prizes == {max(ledger.vocabulary.prizes, default=None)}
    for outcome, roles in run.quantities.items():
        # A stream alone stands for its big money, or for its winnings.
        measured = Outcome(outcome.stream) if outcome.prize and names_only_the_top_prize else outcome
        for result in _results(outcome, roles, are_per_cents, ledger):
            result.has_own_trials = any(each.of for each in roles.values())
            try:
                result.measure = _measure(measured, result.is_money, ledger)
                if not result.measure:
                    continue
            except InputError as error:
                ledger.refuse(result.numbers[0], error)
            yield result


def _results(
    outcome: Outcome, roles: Mapping[Role, Quantity], are_per_cents: bool, ledger: Ledger
) -> Iterator[PrintedResult]:
    """Yield an outcome's result in money, and then its result as a count or a share, if it has them."""
    numbers = {role: quantity.number for role, quantity in roles.items()}
    total, mean, share = numbers.get("sum"), numbers.get("mean"), numbers.get("share")
    count = numbers.get("hits") or numbers.get("plain")
    # Beside a prize, a sum may be what that prize alone paid, and not all the winnings.
    is_one_prizes = total and count and outcome.prize and total.value == outcome.prize * count.value
    if not is_one_prizes and (printed := [each for each in (total, mean) if each]):
        yield PrintedResult(outcome, printed, total, mean, is_money=True)
    # `44 disks` is a count beside a bin, but a number of trials beside a strategy, a slot or a mean.
    is_an_event = outcome.is_numbered or (outcome.subject and not ledger.vocabulary.outcomes_have_own_trials)
    if not count and is_an_event and not mean:
        count = numbers.get("size")
    if count and not share and not count.whole and count.value <= 100 and not outcome.name:
        ledger.doubts.guess(f"{count.text} is a per cent")
        count, share, are_per_cents = None, count, True
    if printed := [each for each in (count, share) if each]:
        yield PrintedResult(outcome, printed, count, share and as_fraction(share, are_per_cents))


def _measure(outcome: Outcome, is_money: bool, ledger: Ledger) -> Rate | Mean | None:
    """Return the rate or the mean that an outcome's result is of, or None if it is of neither."""
    vocabulary = ledger.vocabulary
    if outcome.name:
        named = vocabulary.game.measures.find(outcome.name)
        return named if isinstance(named, Mean) or (isinstance(named, Rate) and not is_money) else None
    if outcome.stream is None:
        outcome = outcome._replace(stream=ledger.doubts.usual_stream(vocabulary.game))
    return vocabulary.mean(outcome) if is_money else vocabulary.rate(outcome, ledger.doubts.pick)
