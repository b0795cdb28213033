"""The pages show the present class, or else all classes, side by side or pooled."""

from gamesim_gui.analysis.classes import FIRST_CLASS, ClassWork, record_of, work_of
from gamesim_gui.analysis.pooling import Pooled
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import CLASS_NAME, CLASSES, ONE
from gamesim_gui.text.names import match
from gamesim_gui.text.words import sentences

CLASS_TOPIC = "Class"


def chosen_class(results: Results) -> str:
    """Return the name of the class to show by itself, or raise InputError if a pick names no class."""
    names = list(results.classes) or [FIRST_CLASS]
    wanted = results.value(CLASS_NAME) or results.present_class or names[0]
    return wanted if wanted in names else match(wanted, names, "class")


def arrangement(results: Results) -> str:
    """Return how the classes are shown: `ONE`, `SIDE_BY_SIDE` or `POOLED`."""
    return results.value(CLASSES) if len(results.classes) > 1 else ONE


def work_on_show(results: Results) -> dict[str, ClassWork]:
    """Return the work of each class on show under the run's rules, by the class's name."""
    names = [chosen_class(results)] if arrangement(results) == ONE else results.classes
    return {name: work_of(results.classes.get(name, {}), results.run.game) for name in names}


def has_class_work(results: Results) -> bool:
    """Say whether any class on show has guesses or rows under the run's rules."""
    return not all(work.is_empty for work in work_on_show(results).values())


def rows_elsewhere(results: Results) -> str:
    """Say how to get back to the present class's rows for other rules, or return "" if it has none."""
    game = results.run.game
    played = record_of(results.classes, chosen_class(results), game.name)
    has_some = any(work.rows for key, work in played.work.items() if key != game.settings.rules_key)
    return "Your earlier results were for other rules. The menu above goes back to them." if has_some else ""


def why_no_results(results: Results, pooled: Pooled) -> str:
    """Say why a view of the class's results has nothing to show."""
    if pooled.in_doubt:
        return "Something under Our results is in doubt. There is no verdict until that is put right."
    if pooled.trials:
        return f"No group has such a result yet. {pooled.tally}"
    return sentences("Type or paste the groups' counts under Our results first.", rows_elsewhere(results))


def whose(results: Results) -> str:
    """Name the classes on show, for the middle of a sentence. A teacher's only class is "the class"."""
    if len(results.classes) < 2:
        return "the class"
    return chosen_class(results) if arrangement(results) == ONE else "all classes"
