"""Which classes the pages show: the present one, or all of them, side by side or pooled."""

from gamesim_gui.analysis.classes import FIRST_CLASS, ClassWork, work_of
from gamesim_gui.report.page import Choice, Results
from gamesim_gui.text.names import match

CLASS_NAME = Choice("class-name", "Class", read=str)
ONE, SIDE_BY_SIDE, POOLED = "one", "side-by-side", "pooled"
CLASSES = Choice(
    "classes", "Classes", {ONE: "One class", SIDE_BY_SIDE: "All, side by side", POOLED: "All, pooled"}, ONE
)


def present_class(results: Results) -> str:
    names, wanted = list(results.classes) or [FIRST_CLASS], results.picked.get(CLASS_NAME.name, "")
    return wanted if wanted in names else match(wanted or names[0], names, "class")


def arrangement(results: Results) -> str:
    return results.chosen(CLASSES) if len(results.classes) > 1 else ONE


def shown_work(results: Results) -> dict[str, ClassWork]:
    """Return the work of each class on show under the run's rules, by the class's name."""
    names = [present_class(results)] if arrangement(results) == ONE else results.classes
    return {name: work_of(results.classes.get(name, {}), results.run.game) for name in names}


def has_class_work(results: Results) -> bool:
    return not all(work.is_empty for work in shown_work(results).values())


def whose(results: Results) -> str:
    """Name those on show, for the middle of a sentence. A teacher's only class needs no name."""
    if len(results.classes) < 2:
        return "the class"
    return present_class(results) if arrangement(results) == ONE else "all classes"
