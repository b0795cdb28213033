"""A teacher may put a question of their own on a handout. It is kept with the rules that it is about."""

import json

from gamesim_gui.engine.settings import Trait
from gamesim_gui.report.change import Remember
from gamesim_gui.report.choices import Memories, Memory
from gamesim_gui.report.wording import WordedModel

_QUESTIONS = Memory[dict[str, str]]("handout", dict[str, str], {})


def _key(game: WordedModel) -> str:
    """Return a key for the rules. Prizes are part of them, but a person's own names and bets are not."""
    settings = game.settings
    own = settings.fields_with(Trait.REVALUES) & settings.fields_with(Trait.OWN)
    return json.dumps(settings.model_dump(mode="json", exclude=own, exclude_defaults=True), sort_keys=True)


def handout_question(game: WordedModel, memories: Memories) -> str:
    """Return the teacher's question for a game's present rules, or else the game's own."""
    return _QUESTIONS.value_in(memories).get(_key(game)) or game.wording.question


def remember_question(game: WordedModel, memories: Memories, typed: str) -> Remember[dict[str, str]]:
    """Return the change that keeps a typed question. An empty one brings back the game's own."""
    questions = {**_QUESTIONS.value_in(memories), _key(game): typed.strip()}
    if typed.strip() in ("", game.wording.question):
        del questions[_key(game)]
    return Remember(_QUESTIONS, questions)


def with_own_questions(game: WordedModel, own: Memories, opened: Memories) -> tuple[Memories, str]:
    """Merge the teacher's `own` handout questions into the memories of a run that was `opened`.

    The file's question replaces the teacher's only for the run's own rules. Return the merged memories, and a
    remark if a question was replaced.
    """
    key = _key(game)
    theirs = _QUESTIONS.value_in(opened)
    questions = theirs | _QUESTIONS.value_in(own)
    remark = ""
    if key in theirs and theirs[key] != questions[key]:
        remark = f"The file has its own handout question, in place of yours: “{questions[key]}”"
        questions[key] = theirs[key]
    return ({**opened, **_QUESTIONS.stored(questions)} if questions else opened), remark
