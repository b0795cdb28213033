"""Reading a table with titles. Each cell is read as `title: cell`, under its row's label."""

from collections.abc import Iterator
from typing import NamedTuple

from gamesim_gui.classroom.rows import is_summary
from gamesim_gui.classroom.vocabulary.lexicon import NO_RESULT, SET_ASIDE, Label
from gamesim_gui.classroom.vocabulary.outcomes import Outcome, Words
from gamesim_gui.classroom.vocabulary.tokens import Number, numbers_in, words_in
from gamesim_gui.grading.reader.cells import PrintedCell, PrintedTable
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.naming import LinePart, OutcomeKey, could_be_key, parts_of
from gamesim_gui.grading.reader.phrases import Phrase, phrases_of, quantities_of


class PrintedRow(NamedTuple):
    outcome: Outcome
    quantities: list[Quantity]


def read_table(table: PrintedTable, wider: Label, ledger: Ledger) -> Iterator[PrintedRow]:
    """Yield, for each row of a table, the outcome that it names and its numbers with their meanings."""
    are_prizes = tuple(each.value for each in table.heading.numbers) == ledger.vocabulary.prizes
    keys: dict[LinePart, LinePart] = {
        each: OutcomeKey.of(each, is_a_prize=are_prizes) for each in table.heading.numbers
    }
    columns = [Phrase([keys.get(token, token) for token in title]).label(ledger) for title in table.titles]
    for at in range(1, len(columns)):
        if columns[at] == Label(role="share") and columns[at - 1].role in ("hits", "plain"):
            columns[at] = Label(columns[at - 1].outcome, "share")  # as in `Big money, %`
    if wider.role == "theory" and ledger.quantities and columns[-1].role in ("share", "plain"):
        columns = [each._replace(role="theory") for each in columns]
    said = [words_in(title) for title in table.titles]
    key_columns = _key_columns(table, said, ledger)
    said[0] = said[0] if table.titles[0] else ["index"]  # numbers there that are not keys only count the rows
    for place, (line, cells) in enumerate(table.rows):
        is_a_total = place > 0 and is_summary(" ".join(words_in(cells[0]))) and not numbers_in(cells[0])
        row = Label()
        values: dict[int, list[LinePart]] = {}
        for at, cell in enumerate(cells):
            parts = _parts(said[at], cell, at in key_columns and not is_a_total, ledger)
            if numbers_in(parts):
                values[at] = parts
            elif parts:  # it labels the row. After the numbers, only an outcome counts: the rest is a comment
                outcome, role = Phrase(parts).label(ledger)
                row = Label(row.outcome.joined(outcome), row.role if values or role == "plain" else role)
        ledger.mentions.setdefault(row.outcome, line.number)
        row = Label(row.outcome.within(wider.outcome), "remark" if is_a_total else row.role)
        quantities: list[Quantity] = []
        for at, parts in values.items():
            phrases = phrases_of(parts, ledger.lexicon)
            quantities += quantities_of(phrases, line.number, _cell_label(row, columns[at]), ledger)
        yield PrintedRow(row.outcome, quantities)


def _key_columns(table: PrintedTable, said: list[list[str]], ledger: Ledger) -> set[int]:
    """Return the columns whose numbers name outcomes: `Win Place Show`, or else `Team`, or else the first."""
    lexicon = ledger.lexicon
    small = {}
    for at, title in enumerate(table.titles):
        keys = [key for _, row in table.rows if ">" not in row[at] for key in numbers_in(row[at])]
        is_a_label = numbers_in(title) or lexicon.label_nouns.intersection(said[at][-1:])
        are_small = all(could_be_key(key, ledger) for key in keys)
        if are_small and 0 < len(keys) <= len(table.rows) and not is_a_label:
            small[at] = [key.value for key in keys]
    with_nouns = (at for at in small if ledger.vocabulary.key_nouns.intersection(said[at]))
    titled = {at for at in with_nouns if len(said[at]) == 1 or lexicon.label(said[at]).role == "plain"}
    length = len(ledger.vocabulary.order_titles)
    order = [at for at in small if said[at]][:length]
    finishes = zip(*(small[at] for at in order), strict=False)
    if order and titled <= {order[0]} and all(len(set(finish)) == length for finish in finishes):
        return set(order)
    return titled or ({0} if 0 in small and lexicon.label(said[0]) == Label() else set())


def _parts(title: Words, cell: PrintedCell, is_a_key: bool, ledger: Ledger) -> list[LinePart]:
    """Return a cell's tokens, without any label, and with an `OutcomeKey` for a number that names one."""
    vocabulary = ledger.vocabulary
    number = cell[0] if len(cell) == 1 else None
    if not isinstance(number, Number):
        return parts_of(cell, ledger, numbers_in(cell) if is_a_key else ())
    if is_a_key:
        return [*vocabulary.key_nouns.intersection(title), OutcomeKey.of(number)]
    is_a_prize = list(title) == ["prize"] or (number.money and ledger.lexicon.label(title) == Label())
    if is_a_prize and number.value in vocabulary.prizes:
        return [OutcomeKey.of(number, is_a_prize=True)]
    if title and (title[-1] in ledger.lexicon.label_nouns or title[-1] in vocabulary.echoed_settings):
        return [*numbers_in(parts_of([*title, ":", number], ledger))]
    return [number]


def _cell_label(row: Label, column: Label) -> Label:
    """Return a cell's outcome and role. Its row may give the role, since `Wins` and `Games` can be rows."""
    is_row_first = row.role in NO_RESULT or (row.role != "plain" and not row.outcome.subject)
    takes_row = column.role == "plain" or (is_row_first and column.role not in SET_ASIDE)
    return Label(row.outcome.joined(column.outcome), row.role if takes_row else column.role)
