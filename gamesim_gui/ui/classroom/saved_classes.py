"""The questions that are asked before classes go into a saved run, or come out of one."""

from collections.abc import Callable
from functools import partial

from gamesim_gui.files.saved_run import SavedFile
from gamesim_gui.text import words
from gamesim_gui.text.typed import quoted
from gamesim_gui.ui.classroom.editor import ClassEditor
from gamesim_gui.ui.kit.prompts import Question


def including_classes(saved: SavedFile, save: Callable[[SavedFile], None]) -> Question | None:
    """Return the question of whether to `save` a run with its classes, or None if they have no rows."""
    if not any(work.rows for record in saved.played.values() for work in record.work.values()):
        return None
    text = (
        f"Include the results of {words.some(list(saved.played))}?\n\n"
        "Whoever gets the file would see every student's name and row."
    )
    answers = {
        "&Leave out": partial(save, saved._replace(classes={})),
        "&Include": partial(save, saved),
    }
    return Question(text, answers, default="&Leave out")


def adding_classes(editor: ClassEditor, saved: SavedFile, source: str) -> Question:
    """Return the question of whether to add the classes of a file whose name is `source`."""
    add = partial(editor.open_classes, saved, source)
    holds = f"The file {quoted(source)} has results from {words.some(list(saved.played))}."
    names = [editor.namesake(name) for name in saved.played]
    taken = [name for name in names if editor.has_results(name)]
    if not taken:
        joined = [name for name in names if editor.roster.classes.get(name)]
        joining = f" They will join your own {words.some(joined)}." if joined else ""
        return Question(
            f"{holds}\n\nAdd them to your classes?{joining}", {"&Add": partial(add, "both")}, "&Add"
        )
    text = (
        f"{holds}\n\nYou already have {words.some(taken)}. Keep your {saved.run.game.title} results, replace"
        " them with the file's, or keep both?"
    )
    if len(taken) < len(saved.played):
        text += " The file's other classes are added in each case."
    answers = {
        "Keep &mine": partial(add, "mine"),
        "&Replace": partial(add, "theirs"),
        "Keep &both": partial(add, "both"),
    }
    return Question(text, answers, default="Keep &mine")
