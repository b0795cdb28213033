"""The pages show the present class, or else all classes, side by side or pooled."""

from gamesim_gui.analysis.measures import Measure
from gamesim_gui.analysis.rates import Estimates, Rate
from gamesim_gui.classroom.classes import FIRST_CLASS, ClassWork, record_of, work_of
from gamesim_gui.classroom.pooling import Pooled, pool
from gamesim_gui.classroom.rows import GridColumns, count_rows
from gamesim_gui.report.choices import SHARED, Choice
from gamesim_gui.report.results import Results
from gamesim_gui.text import words
from gamesim_gui.text.typed import match
from gamesim_gui.text.words import sentences

CLASS_TOPIC = "Class"
NO_VERDICT = "There is no verdict until that is put right."
ONE, SIDE_BY_SIDE, POOLED = "one", "side-by-side", "pooled"
ARRANGEMENTS = {ONE: "One class", SIDE_BY_SIDE: "All, side by side", POOLED: "All, pooled"}
CLASSES = Choice(SHARED, "classes", "Classes", str, ONE, options=ARRANGEMENTS)
CLASS_NAME = Choice(SHARED, "class-name", "Class", str)
"""The class whose results are shown, which by default is the one being taught.

The window draws its menu of classes for it.
"""


def chosen_class(results: Results) -> str:
    """Return the name of the class to show by itself, or raise InputError if a pick names no class."""
    names = list(results.classes) or [FIRST_CLASS]
    wanted = results.value(CLASS_NAME) or results.present_class or names[0]
    return wanted if wanted in names else match(wanted, names, "class")


def arrangement(results: Results) -> str:
    """Return how the classes are shown: `ONE`, `SIDE_BY_SIDE` or `POOLED`."""
    return results.value(CLASSES) if len(results.classes) > 1 and not results.hidden else ONE


def work_on_show(results: Results) -> dict[str, ClassWork]:
    """Return the work of each class on show under the run's rules, by the class's name."""
    names = [chosen_class(results)] if arrangement(results) == ONE else results.classes
    return {name: work_of(results.classes.get(name, {}), results.run.game) for name in names}


def rows_elsewhere(results: Results) -> str:
    """Say how to get back to the present class's rows for other rules, or return "" if it has none."""
    game = results.run.game
    played = record_of(results.classes, chosen_class(results), game.name)
    has_some = any(work.rows for key, work in played.work.items() if key != game.settings.rules_key)
    return "Your earlier results were for other rules. The menu above goes back to them." if has_some else ""


def row_in_doubt(results: Results, stream: int) -> str:
    """Name the row that keeps the totals on show from being judged, or return ""."""
    game = results.run.game
    works = work_on_show(results)
    for name, work in works.items():
        counted = count_rows(GridColumns.of(game), work.rows_of(game, stream))
        if counted.doubts:
            first = counted.doubts[0]
            others = counted.states.count("in doubt") - 1
            where = f"Row {first.row + 1}" if len(works) == 1 else f"In {name}, row {first.row + 1}"
            more = f"Also in doubt: {words.counted(others, 'more row')}." if others else ""
            return sentences(f"{where} {first.reason}.", more)
    return ""


def why_no_results(results: Results, pooled: Pooled, stream: int) -> str:
    if pooled.in_doubt:
        return sentences("See Our results.", row_in_doubt(results, stream), NO_VERDICT)
    if pooled.trials:
        return f"No group has such a result yet. {pooled.in_words}"
    return sentences("Type or paste the groups' counts under Our results first.", rows_elsewhere(results))


def whose(results: Results) -> str:
    """Name the classes on show, for the middle of a sentence. A teacher's only class is "the class"."""
    if len(results.classes) < 2:
        return "the class"
    return chosen_class(results) if arrangement(results) == ONE else "all classes"


def class_value(results: Results, measure: Measure) -> Estimates | None:
    """Return the class's own result, if it is one that a sample of some size can be set beside."""
    if isinstance(measure, Rate) and measure.given is not None:
        return None  # the class counted only the trials that met the condition, and a sample has all kinds
    game = results.run.game
    return pool(game, work_on_show(results).values(), measure.stream).value(measure, game.rules[0].cells)
