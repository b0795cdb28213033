"""Reads one tally as counts, each out of a number of trials."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.grading.doubts import Doubts
from gamesim_gui.grading.figures import TOTAL_WORDS, Figure
from gamesim_gui.grading.tallies import FileTally
from gamesim_gui.report.vocabulary import Outcome, Vocabulary
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted


@dataclass(frozen=True)
class Count:
    measure: Rate | Mean
    hits: float
    """For a mean, the sum."""
    of: int
    line: int
    slack: float = 0
    """How far `hits` may be out, because it comes from a rounded figure."""


@dataclass
class _Draft:
    """A count, while its total is still to be found."""

    measure: Rate | Mean
    line: int
    hits: float | None = None
    of: int | None = None
    share: tuple[float, float] | None = None
    """Or a mean, with how far rounding may have moved it."""

    def agrees_with(self, total: int) -> bool:
        return bool(
            total
            and self.share
            and self.hits is not None
            and abs(self.hits / total - self.share[0]) <= 2 * self.share[1] + 1e-12
        )


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"line {line}: {error}") from None


def _count(figure: Figure) -> int:
    with _at(figure.line):
        return figure.number.as_count()


def counts_of(tally: FileTally, first_number: int, vocabulary: Vocabulary, doubts: Doubts) -> list[Count]:
    figures, totals = dict(tally.figures), list(tally.totals)
    stream_totals = {}
    if any(outcome.keys or outcome.prize is not None for outcome in figures):
        for outcome, roles in tally.figures.items():
            if (
                outcome == Outcome(outcome.subject)
                and outcome.subject in vocabulary.game.stream_names
                and set(roles) == {"size"}
            ):
                stream_totals[vocabulary.game.stream(outcome.subject)] = figures.pop(outcome)["size"]
    drafts = list(_drafts(figures, first_number, vocabulary, doubts))
    if any(
        isinstance(draft.measure, Rate) and draft.measure.name in vocabulary.game.listed_rates.names
        for draft in drafts[:1] + drafts[-1:] + drafts[len(drafts) // 2 :][:1]
    ):
        drafts = [draft for draft in drafts if isinstance(draft.measure, Rate)]  # the bins decide the mean
    wholes = _whole_families(drafts, vocabulary.game)
    counts = []
    for stream in sorted({draft.measure.stream for draft in drafts}):
        ours = [draft for draft in drafts if draft.measure.stream == stream]
        stated = [stream_totals[stream]] if stream in stream_totals else totals
        if len(wholes) > 1:
            stated = [total for total in stated if total.number.value != sum(wholes.values())]
        _find_totals(ours, stated, tally, wholes.get(stream), vocabulary, doubts)
        counts += [_finished(draft) for draft in ours]
    if any(count.slack >= 1 and isinstance(count.measure, Rate) for count in counts):
        doubts.assume("Rounded shares were tested at their most favourable value.")
    return counts


def _drafts(
    figures: Mapping[Outcome, Mapping[str, Figure]], first: int, vocabulary: Vocabulary, doubts: Doubts
) -> Iterator[_Draft]:
    game, stream = vocabulary.game, doubts.hints.stream
    in_percent = any(roles["share"].number.value > 1 for roles in figures.values() if "share" in roles)
    pairs = [_counts_in(roles) for roles in figures.values()]
    overrun = any(len(pair) > 1 and pair[1].number.value < pair[0].number.value for pair in pairs)
    for (outcome, roles), pair in zip(figures.items(), pairs, strict=True):
        outcome, line = (
            outcome._replace(keys=tuple(key + 1 - first for key in outcome.keys)),
            min(each.line for each in roles.values()),
        )
        by_money = "mean" in roles or "sum" in roles
        of = (
            _count(roles["of"])
            if "of" in roles
            else _count(roles["size"])
            if "size" in roles and (by_money or "share" in roles or roles["size"] not in pair)
            else None
        )
        # Money beside a bin is only its prize.
        if by_money and not (
            outcome.keys
            and pair
            and len(outcome.keys) == 1
            and (outcome.subject or stream is not None or len(game.rules) == 1)
        ):
            with _at(line):
                mean = vocabulary.mean(outcome, stream)
            if mean:
                yield _mean_draft(mean, line, roles, of)
        pair = [
            figure
            for figure in pair
            if not (figure.role == "size" and (by_money or "share" in roles) and not outcome.keys)
        ]
        if not (pair or {"share", "trial"} & roles.keys() or ("misses" in roles and of)):
            continue
        with _at(line):
            if outcome.name and outcome.name not in game.rates:
                raise InputError(f"{outcome.name} is not an outcome of this game")
            draft = _Draft(
                game.rates[outcome.name] if outcome.name else vocabulary.rate(outcome, stream, doubts.pick),
                line,
            )
        if "trial" in roles and not pair:
            draft.hits, draft.of = (
                roles["trial"].number.value,
                None
                if outcome.keys or outcome.name or outcome.prize is not None
                else int(roles["trials"].number.value),
            )
        elif pair:
            draft.hits, draft.of = (
                _count(pair[0]),
                None if pair[0].role == "size" and "of" not in roles else of,
            )
        if "misses" in roles:
            misses = _count(roles["misses"])
            draft.hits = (of or 0) - misses if draft.hits is None else draft.hits
            draft.of = of or int(draft.hits) + misses
        elif len(pair) > 1 and draft.of is None and not (outcome.keys and "hits" in roles):
            losses = doubts.pick(*(("losses", "totals") if overrun else ("totals", "losses"))) == "losses"
            draft.of = _count(pair[1]) + _count(pair[0]) * losses
        elif len(pair) > 1 and not (outcome.keys or outcome.name or pair[1].number.value == draft.of):
            raise InputError(
                f"line {pair[1].line}: it is not clear what {pair[1].number.text} counts. Give it a line that"
                " names its outcome"
            )
        elif len(pair) > 1:
            doubts.assume(f"The numbers under {quoted(' '.join(pair[1].words))} were passed over.")
        if share := roles.get("share"):
            scale = (
                100
                if share.number.percent
                or (in_percent and share.number.step >= 1e-3)
                or share.number.value > 1
                else 1
            )
            draft.share = share.number.value / scale, share.number.step / scale / 2
            draft.of = draft.of or (of if not pair else None)
        yield draft


def _counts_in(roles: Mapping[str, Figure]) -> list[Figure]:
    """The likeliest to be the count comes first. With no other, a number of trials is the count."""
    found = [roles[role] for role in ("hits", "plain", "extra") if role in roles]
    found = found[:1] + [figure for figure in found[1:] if figure.number.whole]
    return found or ([roles["size"]] if "size" in roles and "misses" not in roles else [])


def _mean_draft(mean: Mean, line: int, roles: Mapping[str, Figure], of: int | None) -> _Draft:
    if "mean" in roles:
        return _Draft(mean, line, None, of, (roles["mean"].number.value, roles["mean"].number.step / 2))
    return _Draft(mean, line, roles["sum"].number.value, of)


def rival_families(game: RatedModel, names: Collection[str]) -> Iterator[list[Rate]]:
    """Of the families that have any of these rates: one stream's rates, if no two can happen together."""
    for family in game.families:
        for stream in {rate.stream for rate in family if rate.name in names}:
            rates = [rate for rate in family if rate.stream == stream]
            if game.are_rivals(rates):
                yield rates


def _whole_families(drafts: Sequence[_Draft], game: RatedModel) -> dict[int, int]:
    """By stream: the sum of counts that are rivals, of which every trial has exactly one."""
    hits = {
        draft.measure.name: int(draft.hits)
        for draft in drafts
        if draft.hits is not None and isinstance(draft.measure, Rate)
    }
    sums: dict[int, int] = {}
    for rates in rival_families(game, hits):
        if sum(rate.name in hits for rate in rates) > 1:
            sums.setdefault(rates[0].stream, sum(hits.get(rate.name, 0) for rate in rates))
    return sums


def _find_totals(
    drafts: Sequence[_Draft],
    stated: Sequence[Figure],
    tally: FileTally,
    whole: int | None,
    vocabulary: Vocabulary,
    doubts: Doubts,
) -> None:
    """From the file, from `--trials`, from a count's share or its neighbour, or else from the sum."""
    if not (lacking := [draft for draft in drafts if draft.of is None]):
        return
    added = sum(draft.hits or 0 for draft in drafts)
    stated = [
        each
        for each in stated
        if not (set(each.words) <= TOTAL_WORDS | {"grand"} and each.number.value == added)
    ]
    shared = [draft for draft in lacking if draft.share and draft.hits is not None]
    if stated:
        for draft in lacking:
            draft.of = _stated_total(draft, stated, tally, whole)
        implied = [_implied_total(draft) for draft in shared]
        total = lacking[0].of or 0
        if (
            not vocabulary.rivals_share_trials
            and len(lacking) > 1
            and len({draft.of for draft in lacking}) == 1
            and total != whole
        ):
            if (
                len(shared) == len(lacking)
                and not all(draft.agrees_with(total) for draft in shared)
                and math.isclose(sum(implied), total, rel_tol=0.01)
            ):
                for draft, of in zip(shared, implied, strict=True):
                    draft.of = of
            elif (
                not any(draft.share for draft in lacking)
                and not any({"each", "per"} & set(each.words) for each in stated)
                and doubts.pick("each", "split") == "split"
            ):
                for draft in lacking:
                    draft.of = total // len(lacking)
        return
    noun, beside = vocabulary.game.noun, {draft.of for draft in drafts if draft.of}
    confirmed = bool(whole and shared and all(draft.agrees_with(whole) for draft in shared))
    for draft in lacking:
        if (
            draft in shared
            and not confirmed
            and _implied_total(draft)
            and not (vocabulary.rivals_share_trials and whole)
        ):
            draft.of = (
                doubts.hints.trials if draft.agrees_with(doubts.hints.trials or 0) else _implied_total(draft)
            )
            doubts.assume(f"The numbers of {words.plural(noun)} were worked out from the shares.")
        elif doubts.hints.trials and not confirmed:
            draft.of = doubts.hints.trials
        elif len(beside) == 1:
            draft.of = min(beside)
        elif whole is not None:
            draft.of = whole
            if not confirmed and not vocabulary.rivals_share_trials:
                doubts.assume(
                    "It gives no total, so the counts were taken to come from the same"
                    f" {words.counted(whole, noun)}. If they did not, add --trials N."
                )
                for stray in tally.strays[:3]:
                    if stray.number.value > max(each.hits or 0 for each in drafts):
                        doubts.doubt_total(whole, _count(stray), f"as line {stray.line} may mean")
        else:
            raise InputError(
                f"line {draft.line}: this needs its number of {words.plural(noun)}. Add --trials N, or a line"
                f" like '{words.plural(noun).capitalize()}: 1000'"
            )


def _stated_total(draft: _Draft, stated: Sequence[Figure], tally: FileTally, whole: int | None) -> int:
    on_line = [each for each in stated if each.line == draft.line]
    confirmed = [each for each in stated if each.number.value == whole or draft.agrees_with(_count(each))]
    among = [each for each in stated if tally.first_line < each.line < tally.last_line]
    possible = [
        each for each in stated if isinstance(draft.measure, Mean) or each.number.value >= (draft.hits or 0)
    ] or stated
    if on_line or confirmed:
        return _count((on_line or confirmed)[0])
    if among:
        leading = stated[0].line < tally.first_line
        near = [each for each in stated if (each.line < draft.line) == leading] or stated
        return _count(near[-1] if leading else near[0])
    if len({each.number.value for each in possible}) > 1:
        lines = words.listed(sorted({each.line for each in possible})[:4])
        raise InputError(
            f"line {possible[0].line}: there are different totals, on lines {lines}. Keep the one that the"
            " counts are out of"
        )
    return _count(possible[0])


def _implied_total(draft: _Draft) -> int:
    """The roundest that gives this count its share."""
    assert draft.share and draft.hits is not None  # noqa: PT018
    total = draft.hits / draft.share[0] if draft.share[0] else 0
    candidates = (int(round(total, -digits)) for digits in range(12, -1, -1))
    return next(
        (
            each
            for each in candidates
            if each and abs(draft.hits / each - draft.share[0]) <= draft.share[1] + 1e-12
        ),
        round(total),
    )


def _finished(draft: _Draft) -> Count:
    assert draft.of is not None
    if draft.hits is None:
        assert draft.share
        hits = draft.share[0] * draft.of
        count = Count(
            draft.measure,
            round(hits) if isinstance(draft.measure, Rate) else hits,
            draft.of,
            draft.line,
            draft.share[1] * draft.of,
        )
    else:
        count = Count(draft.measure, draft.hits, draft.of, draft.line)
    if isinstance(count.measure, Rate) and not 0 <= count.hits <= count.of:
        raise InputError(
            f"line {count.line}: {count.hits:,.0f} is more than its {words.counted(count.of, 'trial')}"
        )
    return replace(count, hits=int(count.hits)) if isinstance(count.measure, Rate) else count
