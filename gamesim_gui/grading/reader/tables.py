"""This module reads a table with titles. Each cell is read as `title: cell`, under its row's label."""

from collections.abc import Iterator

from gamesim_gui.analysis.class_rows import is_summary
from gamesim_gui.grading.reader.cells import Cell, Table
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.lexicon import SET_ASIDE, Label
from gamesim_gui.grading.reader.naming import Key, Part, could_be_key, parts_of
from gamesim_gui.grading.reader.phrases import Phrase, phrases_of, quantities_of
from gamesim_gui.grading.reader.tokens import Number, numbers_in, words_in
from gamesim_gui.report.vocabulary import Outcome, Words


def read_table(table: Table, wider: Outcome, ledger: Ledger) -> Iterator[tuple[Outcome, list[Quantity]]]:
    """Yield, for each row of a table, the outcome that it names and its numbers with their meanings."""
    columns = [_column_label(title, table, ledger) for title in table.titles]
    said = [words_in(title) for title in table.titles]
    key_columns = _key_columns(table, ledger)
    if not table.titles[0]:  # numbers there that are not keys only count the rows
        said[0] = ["index"]
    for place, (line, cells) in enumerate(table.rows):
        is_a_total = place > 0 and is_summary(" ".join(words_in(cells[0]))) and not numbers_in(cells[0])
        row = Label()
        values: dict[int, list[Part]] = {}
        for at, cell in enumerate(cells):
            parts = _parts(said[at], cell, at in key_columns and not is_a_total, ledger)
            if numbers_in(parts):
                values[at] = parts
            elif parts:  # it labels the row. After the numbers, only an outcome counts: the rest is a comment
                outcome, role = Phrase(parts).label(ledger)
                row = Label(row.outcome.joined(outcome), row.role if values or role == "plain" else role)
        ledger.mention(row, line.number)
        row = row.within(Label(wider))
        quantities: list[Quantity] = []
        for at, parts in values.items():
            label = _cell_label(row._replace(role="remark") if is_a_total else row, columns[at])
            number = parts[0]
            if isinstance(number, Number) and len(parts) == 1:
                quantities.append(Quantity(number, label.outcome, label.role_of(number)))
            else:
                quantities += quantities_of(phrases_of(parts, ledger.lexicon), line.number, label, ledger)
        yield row.outcome, quantities


def _column_label(title: Cell, table: Table, ledger: Ledger) -> Label:
    """Return the outcome and role that a column's title gives. A number in it names an outcome or a prize."""
    are_prizes = tuple(each.value for each in table.heading.numbers) == ledger.vocabulary.prizes
    parts = [Key.of(each, is_a_prize=are_prizes) if isinstance(each, Number) else each for each in title]
    return Phrase(list(parts)).label(ledger)


def _key_columns(table: Table, ledger: Ledger) -> set[int]:
    """Return the columns whose numbers name outcomes: an order of finish, those so titled, or the first."""
    nouns = ledger.vocabulary.key_nouns
    length = len(ledger.vocabulary.order_titles)
    said = [words_in(title) for title in table.titles]
    small = {at: keys for at in range(len(said)) if (keys := _small_numbers(table, at, ledger))}
    is_plain = {at: ledger.lexicon.label(said[at]).role == "plain" or len(said[at]) == 1 for at in small}
    titled = {at for at in small if nouns.intersection(said[at]) and is_plain[at]}
    order = [at for at in small if said[at]][:length]
    finishes = zip(*(small[at] for at in order), strict=False)
    if order and titled <= {order[0]} and all(len(set(finish)) == length for finish in finishes):
        return set(order)
    if titled:
        return titled
    return {0} if 0 in small and ledger.lexicon.label(said[0]) == Label() else set()


def _small_numbers(table: Table, at: int, ledger: Ledger) -> list[float]:
    """Return a column's numbers if they could all name outcomes, such as teams, or else an empty list."""
    title = table.titles[at]
    if numbers_in(title) or ledger.lexicon.label_nouns.intersection(words_in(title)[-1:]):
        return []
    cells = [numbers for _, row in table.rows if (numbers := numbers_in(row[at])) and ">" not in row[at]]
    are_small = all(len(numbers) == 1 and could_be_key(numbers[0], ledger) for numbers in cells)
    return [numbers[0].value for numbers in cells if are_small]


def _parts(title: Words, cell: Cell, is_a_key: bool, ledger: Ledger) -> list[Part]:
    """Return a cell's tokens, with a number that names an outcome or a prize wrapped in a `Key`.

    A number is dropped if the column's title shows it to be a label or a setting.
    """
    lexicon = ledger.lexicon
    vocabulary = ledger.vocabulary
    number = cell[0] if len(cell) == 1 else None
    if not isinstance(number, Number):
        return parts_of(cell, ledger, numbers_in(cell) if is_a_key else ())
    if is_a_key:
        return [*vocabulary.key_nouns.intersection(title), Key.of(number)]
    is_a_prize = list(title) == ["prize"] or (number.money and lexicon.label(title) == Label())
    if is_a_prize and number.value in vocabulary.prizes:
        return [Key.of(number, is_a_prize=True)]
    noun = "".join(title[-1:])
    if noun in lexicon.label_nouns or noun in vocabulary.echoed_settings:
        return [*numbers_in(parts_of([*title, ":", number], ledger))]
    return [number]


def _cell_label(row: Label, column: Label) -> Label:
    """Return a cell's outcome and role, from its row's label and its column's.

    Either may give the role, since some tables have `Wins` and `Games` as rows.
    """
    is_row_first = row.role in (*SET_ASIDE, "remark") or (row.role != "plain" and not row.outcome.subject)
    role = (
        row.role if column.role == "plain" or (is_row_first and column.role not in SET_ASIDE) else column.role
    )
    return Label(row.outcome.joined(column.outcome), role)
