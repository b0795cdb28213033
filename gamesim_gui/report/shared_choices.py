"""Shared choices: a pick made on one page holds on every page that has the choice."""

from collections.abc import Sequence

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.measures import Measure
from gamesim_gui.engine.model import Model
from gamesim_gui.report.choices import SHARED, Choice, Picks


def stream_choice(game: Model) -> Choice[int]:
    """Return the choice of which stream to chart, such as a Plinko slot. `Results.stream` is its value."""
    noun = game.stream_noun.capitalize()
    options = {name: f"{noun} {name}" for name in game.stream_names}
    return Choice(SHARED, game.stream_noun, noun, game.stream_names.index, options=options)


ANY_RATE = Choice(SHARED, "rate", "Result", str)
"""Stands for any game's `rate_choice`, among the choices that another depends on."""


def rate_choice(game: RatedModel) -> Choice[Measure]:
    """Return the choice of which rate or mean to follow. `Results.measure` is its value."""
    return Choice(
        SHARED, ANY_RATE.name, ANY_RATE.title, game.measures.find, depends_on=(stream_choice(game),)
    )


def stream_picks(game: Model, stream: int | None) -> Picks:
    """Return the picks that chart one stream. They are empty for None, and in a game of one stream."""
    if stream is None or not game.stream_noun:
        return {}
    return {stream_choice(game).key: game.stream_names[stream]}


def charted_stream(game: Model, trials: Sequence[int], picks: Picks) -> int:
    """Return the stream that was picked, or else the middle one, unless only others have had trials."""
    if name := stream_choice(game).text_in(picks):
        return game.stream(name)
    if trials[game.middle_stream] or not any(trials):
        return game.middle_stream
    return trials.index(max(trials))
