"""Tables with titles. A number's words are its column's title and its row's label."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamesim_gui.analysis.class_rows import is_summary
from gamesim_gui.grading.figures import (
    INDEX_NOUNS,
    LOSSES,
    SIZE_NOUNS,
    TOTAL_WORDS,
    WINS,
    Figure,
    Namer,
    Role,
)
from gamesim_gui.grading.tokens import Line, Number, numbers_in, tokens_of, words_in
from gamesim_gui.report.vocabulary import Outcome, Vocabulary
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted

_YES, _NO = frozenset(["yes", "true", "y", "w"]), frozenset(["no", "false", "n", "l"])
_VERDICTS = _YES | _NO | WINS | LOSSES
_LONGEST_GAP = 5
"""How many lines with no counts may part a table's rows."""


class TitledTable(NamedTuple):
    titles: list[str]
    rows: list[tuple[Line, list[str]]]


def _number(cell: str) -> Number | None:
    """If that is all that it holds, but for a bar or a share in brackets."""
    tokens = [token for token in tokens_of(cell.partition(" (")[0]) if token not in ("*", "=", "#")]
    return tokens[0] if len(tokens) == 1 and isinstance(tokens[0], Number) else None


def _splits(line: Line) -> Iterator[list[str]]:
    """The ways in which it may fall into cells, the likeliest first."""
    text = line.text.strip()
    if line.cells is not None:
        yield line.cells
    elif not re.search(r"[:=]|[^\W\d][.!]$", text):
        yield from (re.split(gap, text) for gap in (r", ", r"\s\s+", r"\s+", r"\s+(?=[\d$])"))


def _is_heading_row(cells: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Titles are words, or else the bins, teams or prizes in order."""
    numbers = [number for number in map(_number, cells) if number]
    values = tuple(number.value for number in numbers)
    in_order = (
        len(values) > 2
        and values[0] in (0, 1)
        and values == tuple(range(int(values[0]), int(values[0]) + len(values)))
    )
    prizes = len(values) > 2 and (values == vocabulary.prizes or all(number.money for number in numbers))
    own_slot = vocabulary.subject(words_in(tokens_of(cells[0]))) if cells else ""
    return len(cells) > 1 and (
        not numbers or bool(vocabulary.numbered and (in_order or prizes) and not own_slot)
    )


def _as_row(line: Line, width: int, vocabulary: Vocabulary) -> list[str] | None:
    for cells in _splits(line):
        parted = line.cells is not None
        filled = any(_number(cell) or cell.casefold() in _VERDICTS for cell in cells)
        spaced_prose = not parted and any(
            cell.casefold() in vocabulary.key_nouns | SIZE_NOUNS for cell in cells[: width > 2]
        )
        in_words = not parted and any(re.match(r"[\d$]\S* [^\W\d]", cell) for cell in cells[1:])
        if filled and not (spaced_prose or in_words) and (len(cells) == width or (parted and len(cells) > 1)):
            return cells + [""] * (width - len(cells))
    return None


def _is_sentence(title: str, vocabulary: Vocabulary) -> bool:
    tokens = tokens_of(title)
    counted = any(number.whole for number in numbers_in(tokens)) and words_in(tokens)
    return bool(counted and not vocabulary.key_nouns.intersection(words_in(tokens)))


def _may_be_titles(head: Line, cells: Sequence[str], vocabulary: Vocabulary) -> bool:
    if head.cells is None and any(_is_sentence(cell, vocabulary) for cell in cells):
        return False
    one_trial = (
        len(cells) == 2
        and cells[1].casefold() in _VERDICTS
        and vocabulary.subject(words_in(tokens_of(cells[0])))
    )
    return _is_heading_row(cells, vocabulary) and not one_trial


def table_at(lines: Sequence[Line], start: int, namer: Namer) -> TitledTable | None:
    """If that line is a row of titles. The first column may lack one."""
    head = lines[start]
    if ":" in head.text:
        return None
    splits = [cells for cells in _splits(head) if _may_be_titles(head, cells, namer.vocabulary)]
    for titles in (*splits, *(["", *cells] for cells in splits)):
        rows = list(_rows_under(lines, start, len(titles), namer))
        # A row of words above a row of numbers is the real row of titles.
        if rows and [any(map(_number, cells)) for _, cells in rows[:2]] != [False, True]:
            return TitledTable(titles, rows)
    return None


def _rows_under(
    lines: Sequence[Line], start: int, width: int, namer: Namer
) -> Iterator[tuple[Line, list[str]]]:
    parted, has_numbers = lines[start].cells is not None, False
    for at in range(start + 1, len(lines)):
        line, begun = lines[at], at > start + 1
        cells = _as_row(line, width, namer.vocabulary) if (line.cells is not None) == parted else None
        if not cells or (has_numbers and not any(map(_number, cells))):
            lacks_count = parted and _names_outcome((line.cells or [line.text])[0].rstrip(","), namer)
            if begun and (lacks_count or _goes_on_after(lines, at, start, width, namer)):
                raise InputError(f"line {line.number}: {quoted(line.text.strip())} has no count")
            return
        if len(cells) > width:
            if begun:
                raise InputError(
                    f"line {line.number}: it has more cells than there are titles. Write 1,234 as 1234"
                )
            return
        has_numbers |= any(map(_number, cells))
        yield line, cells


def _goes_on_after(lines: Sequence[Line], at: int, start: int, width: int, namer: Namer) -> bool:
    """Say whether a table has more rows after a line that is not one. Without titles, they would be lost."""
    if width < 3 or any(
        len(cells) == width and _is_heading_row(cells, namer.vocabulary)
        for cells in _splits(lines[at])
        if all(cells)
    ):
        return False
    for line in lines[at + 1 : at + 1 + _LONGEST_GAP]:
        if (line.cells is None) == (lines[start].cells is None) and (
            cells := _as_row(line, width, namer.vocabulary)
        ):
            return all(map(_number, cells[-2:])) and not _is_heading_row(cells, namer.vocabulary)
        if len(line.cells or line.text.split()) >= width:
            break
    return False


def _names_outcome(cell: str, namer: Namer) -> bool:
    tokens = tokens_of(cell)
    return bool(namer.own_name(tokens) or (len(tokens) == 1 and namer.vocabulary.subject(words_in(tokens))))


class _Column(NamedTuple):
    at: int
    words: list[str]
    outcome: Outcome
    role: Role


def table_figures(table: TitledTable, namer: Namer) -> Iterator[Figure]:
    labels, values = _columns(table, namer)
    in_titles = any(column.outcome.keys or column.outcome.prize is not None for column in values)
    if (
        not values
        and len(table.rows) > 3
        and len({tuple(cells[each.at] for each in labels[-2:]) for _, cells in table.rows}) == len(table.rows)
        and len(labels) < 2
    ):
        raise InputError(f"line {table.rows[0][0].number}: no column of this table holds counts")
    titled = in_titles or any(column.outcome.subject for column in values)
    for line, cells in table.rows:
        outcome, words, name = _row_label(cells, labels, namer, in_titles)
        is_a_name = titled and outcome == Outcome() and not any(is_summary(cells[each.at]) for each in labels)
        is_a_mean = set(words) & {"mean", "average"} and not namer.vocabulary.money_words
        if is_a_name and TOTAL_WORDS.union(["mean", "average"]).intersection(words):
            words, name = [], cells[labels[0].at]
        elif TOTAL_WORDS.intersection(words) or (is_a_mean and outcome == Outcome()):
            if (
                not titled
                and values
                and set(words) & TOTAL_WORDS
                and (total := _number(cells[values[0].at]))
                and total.whole
            ):
                yield Figure(line.number, Outcome(), "size", total, ["total"])
            continue
        if (
            outcome == Outcome()
            and not titled
            and namer.role(words) in ("plain", "hits")
            and not any(column.role in ("mean", "sum") for column in values)
        ):
            if line.cells is None and len(words) > 1:
                continue  # a remark that happens to have as many words
            raise InputError(f"line {line.number}: {quoted(line.text.strip())} names no outcome of this game")
        if not values:
            yield Figure(line.number, outcome, "trial", Number("1", 1), row="")
        for column in values:
            merged = Outcome(
                outcome.subject or column.outcome.subject,
                outcome.keys + column.outcome.keys,
                column.outcome.prize if outcome.prize is None else outcome.prize,
                outcome.name,
            )
            if outcome.subject and column.outcome.subject:
                merged = merged._replace(
                    subject=namer.vocabulary.subject([*column.words, *words]) or outcome.subject
                )
            if column.role == "trial":
                won = cells[column.at].casefold() in _YES | WINS | {"1"}
                yield Figure(line.number, merged, "trial", Number("", float(won)), row="")
            elif number := _number(cells[column.at]):
                said = [*column.words, *words]
                role = (
                    "of"
                    if column.role == "of"
                    else namer.role(column.words if column.role in ("size", "aside") else said, number)
                )
                yield Figure(
                    line.number,
                    merged,
                    "share" if column.role == "share" else role,
                    number,
                    column.words,
                    name,
                )
            elif cells[column.at] and column.role in ("hits", "plain", "of", "size", "misses"):
                raise InputError(f"line {line.number}: {quoted(cells[column.at])} is not a count")
            elif column.role == "hits" and _has_trials_for(column, values, cells):
                raise InputError(
                    f"line {line.number}: it has trials but no wins, which may mean 0 or missing"
                )


def _has_trials_for(wins: _Column, values: Sequence[_Column], cells: Sequence[str]) -> bool:
    return any(
        cells[other.at] and other.role in ("size", "of") and other.outcome == wins.outcome for other in values
    )


def _columns(table: TitledTable, namer: Namer) -> tuple[list[_Column], list[_Column]]:
    """Those that say what a row is about, and those that hold its figures."""
    vocabulary, labels, values = namer.vocabulary, [], []
    titles = [tokens_of(title) for title in table.titles]
    said = [words_in(title) for title in titles]
    numbered_titles = vocabulary.numbered and sum(bool(numbers_in(title)) for title in titles) > 1
    keyed = [
        bool(vocabulary.key_nouns.intersection(words))
        and not numbers_in(title)
        and namer.role([word for word in words if word != "winner"]) == "plain"
        for words, title in zip(said, titles, strict=True)
    ]
    order = [said.index([title]) for title in vocabulary.order_titles if [title] in said]
    ordered = len(order) == len(vocabulary.order_titles) > 0 and (not any(keyed) or ["trifecta"] in said)
    for at, words in enumerate(said):
        cells = [
            row[at]
            for _, row in table.rows
            if row[at] and not TOTAL_WORDS.intersection(words_in(tokens_of(row[0])))
        ]
        numbers = [number for number in map(_number, cells) if number]
        role, subject = (
            "of" if words in (["of"], ["out", "of"]) else namer.role(words),
            vocabulary.subject(words),
        )
        keys = numbers_in(titles[at]) if numbered_titles else []
        by_prize = bool(keys and vocabulary.prizes) and (
            keys[0].money or [n.value for t in titles for n in numbers_in(t)] == list(vocabulary.prizes)
        )
        outcome = (
            Outcome(subject, prize=keys[0].value)
            if by_prize and role != "hits"
            else Outcome(subject, tuple(int(key.value) for key in keys if key.whole))
        )
        column = _Column(at, words, outcome, role)
        yes_no = {cell.casefold() for cell in cells}
        if not cells or (role == "aside" and numbers):
            continue
        if ordered and at in order:
            labels.append(column._replace(outcome=Outcome(), words=["team"], role="of"))
        elif yes_no <= _VERDICTS or (yes_no <= {"0", "1"} and len(cells) > 9 and not vocabulary.numbered):
            values.append(column._replace(role="trial"))
        elif (
            2 * len(numbers) < len(cells)
            or keyed[at]
            or (set(words) <= INDEX_NOUNS | {"no", "number"} and words)
            or (words == ["prize"] and not any(keyed))
        ):
            labels.append(column)
        elif not (labels or values or any(keyed) or subject or keys) and role == "plain":
            labels.append(column._replace(words=[*words, *sorted(vocabulary.key_nouns - {"slot"})[:1]]))
        else:
            numeric = (
                column._replace(role="share")
                if role != "size" and namer.role(words, max(numbers, key=lambda n: n.value)) == "share"
                else column
            )
            values.append(numeric)
    labels = [column for column in labels if not ordered or column.at in order]
    labels.sort(key=lambda column: order.index(column.at) if ordered and column.at in order else -1)
    return _with_trials(labels, values)


def _with_trials(labels: list[_Column], values: list[_Column]) -> tuple[list[_Column], list[_Column]]:
    """Columns of yes and no hold single trials, unless they only label the counts beside them."""
    trials = [column for column in values if column.role == "trial"]
    if not trials:
        return labels, values
    others = [column for column in values if column.role != "trial"]
    if any(
        column.role in ("hits", "size", "of") and not set(column.words) & {"car", "winning"}
        for column in others
    ):
        return labels + trials, others
    results = [column for column in trials if not column.outcome.subject or WINS.intersection(column.words)]
    if len(results) == 1 < len(trials):
        return labels + [column for column in trials if column not in results], results
    return labels, [column for column in trials if column.outcome.subject] or trials[-1:]


def _row_label(
    cells: Sequence[str], labels: Sequence[_Column], namer: Namer, in_titles: bool
) -> tuple[Outcome, list[str], str]:
    """The row's outcome, its words, and whose it is. With `in_titles`, the columns have the outcomes'
    numbers.
    """
    vocabulary, words, keys, prize, names = namer.vocabulary, [], [], None, []
    own = namer.own_name([token for column in labels for token in tokens_of(cells[column.at])])
    for column in labels:
        cell, tokens = cells[column.at], tokens_of(cells[column.at])
        said, numbers = words_in(tokens), numbers_in(tokens)
        own = own or namer.own_name(tokens)
        if column.role == "trial":
            words += [*column.words, "no" if cell.casefold() in _NO | {"0"} else cell.casefold()]
            continue
        nouns = {*said, *column.words}
        personal = (
            nouns & INDEX_NOUNS - {"name"}
            and not set(said) & vocabulary.key_nouns
            and not set(column.words) & vocabulary.key_nouns
        )
        if ">" in tokens and not own:
            return Outcome(), [], ""
        if numbers and vocabulary.numbered and not personal and (not in_titles or "slot" in nouns):
            if vocabulary.prizes and (numbers[0].money or "prize" in nouns):
                prize = numbers[0].value
            else:
                keys += [int(number.value) for number in numbers if number.whole]
        elif personal or (not vocabulary.subject(said) and namer.role(said) == "plain"):
            names.append(cell)
        words += said if not personal or set(said) & TOTAL_WORDS else []
    if own:
        return Outcome(name=own), [], ""
    return Outcome(vocabulary.subject(words), tuple(keys), None if keys else prize), words, " ".join(names)
