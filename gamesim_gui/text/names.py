"""Matching names as people type them."""

from collections.abc import Sequence

from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted


def match(name: str, names: Sequence[str], kind: str) -> str:
    """Return the one of `names` that is meant, in any letter case. Raise InputError if none is."""
    wanted = " ".join(name.split()).casefold()
    for known in names:
        if known.casefold() == wanted:
            return known
    some = ", ".join(names) if len(names) <= 26 else f"{', '.join(names[:4])}, … {names[-1]}"
    raise InputError(f"there is no {kind} {quoted(name)}; choose from {some}")
